package read

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Heavy readers need large libraries. The build tag "light" leaves them out, so
// that the page's first engine is a small download. Their files are described
// here, as that engine must know when to fetch the full one.
var heavyFiles = []format.Files{
	helmCharts, codeFiles, terraformFiles, terraformOutput, kustomizationFiles, settingsFiles, envFiles, settingsText,
	scriptFiles, makeFiles, dockerFiles, sqlFiles, embeddedCommands, otherResources,
}

var (
	// helmCharts is what shows that there is a chart, or values for a well-known one. Its reader wants all YAML files.
	helmCharts = format.Files{
		Names: []string{"Chart.yaml"},
		Recognise: func(text string) bool {
			return strings.Contains(text, "provisioning:") && strings.Contains(text, "topics:")
		},
	}
	codeFiles = format.Files{
		Names:    strings.Fields("*.java *.kt *.scala *.go *.py *.cs *.js *.mjs *.cjs *.jsx *.ts *.mts *.cts *.tsx"),
		Comments: usualComments,
	}
	terraformFiles = format.Files{
		Names:     []string{"*.tf", "*.tf.json", "*.tofu"},
		Recognise: func(start string) bool { return strings.Contains(start, "{") && terraformBlock().MatchString(start) },
		Comments:  usualComments,
	}
	terraformBlock     = lazy.Regexp(`(?m)^(resource +"\w+" +"[\w-]+"|(variable|module|provider) +"[\w-]+"|locals|terraform) *\{`)
	kustomizationFiles = format.Files{Names: []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, Comments: usualComments}
	// otherResources are those of further operators, templates, and users with ACLs. A login alone gives no finding.
	otherResources = format.Files{Recognise: func(text string) bool {
		isCommon := strings.Contains(text, format.StrimziGroup) || strings.Contains(text, format.ConfluentGroup)
		return few.ContainsAny(text, "KafkaUser", "KafkaPrincipal", "kafkaTopics", "aiven", "openshift") ||
			otherKindLine().MatchString(text) || !isCommon && strings.Contains(text, "KafkaTopic")
	}}
	otherKindLine = lazy.Regexp(`kind"?: *["']?(Topic|Template)\b`)
	// terraformOutput is that of terraform show -json.
	terraformOutput = format.Files{Recognise: func(text string) bool { return strings.Contains(text, `"root_module"`) }}
)

// NeedsFullBuild reports whether a file may be for a reader that this build leaves out.
func NeedsFullBuild(name, text string) bool {
	if len(heavyReaders) > 0 {
		return false
	}
	hasSyntax := strings.ContainsAny(text, " \t:=!{\"") // A plain list has none, and is spared the searches.
	return slices.ContainsFunc(heavyFiles, func(files format.Files) bool {
		return files.HasName(name) || hasSyntax && files.Recognise != nil && files.Recognise(text)
	})
}
