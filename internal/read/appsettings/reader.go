package appsettings

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// Reader returns the reader of an application's own keys. It must come after the readers of
// known formats, as it leaves their files alone. The files are those in other syntaxes than theirs.
func Reader(files format.Files) format.Reader {
	return format.Reader{
		Name: "settings", Files: files, Keywords: Keywords, Wants: wants,
		Text: readText, Document: readDocuments, Properties: readProperties,
	}
}

// settingsWords are in the path of a JSON file that is settings. Most JSON is data.
var settingsWords = []string{"conf", "setting", "kafka", "topic", "env", "application", "default.json", "production.json"}

// otherFolders contain examples of settings, translations or output.
var otherFolders = setOf("i18n l10n locale locales lang translations dashboards grafana crds mocks __mocks__ target obj dist .github")

func wants(in *format.Input) bool {
	text := in.File.Text
	if !MayHaveNames(text) || in.Found && !mayBeSettings(in) {
		return false
	}
	return MentionsKafka(text) || MentionsKafka(path.Base(in.Name)) || !strings.Contains(text, "apiVersion") && isKafkaModuleSettings(in)
}

// mainWords are in the name of a module's main settings, or of those for its messages.
var mainWords = strings.Fields("conf setting app default dev prod stag topic messag event broker stream queue consumer producer")

func isKafkaModuleSettings(in *format.Input) bool {
	return few.ContainsAny(strings.ToLower(path.Base(in.Name)), mainWords...) && DependsOnKafka(in.Place)
}

func mayBeSettings(in *format.Input) bool {
	base := path.Base(in.Name)
	if inventory.IsTestPath(in.Entry) || otherFolders.hasAny(strings.Split(in.Entry, "/")) {
		return false
	}
	nearPath := strings.ToLower(path.Base(path.Dir(in.Entry)) + "/" + base)
	return !few.ContainsAny(base, "messages", "schema", "environment-variables") &&
		(path.Ext(base) != ".json" || few.ContainsAny(nearPath, settingsWords...))
}

func readText(in *format.Input) bool {
	// Flat keys may be the properties of a client or a connector, whose readers come first.
	isOfferedAsProperties := !in.Found || path.Ext(in.Name) == ".cfg"
	if isOfferedAsProperties && path.Ext(in.Name) != ".toml" && !hasSections(in.File) {
		return false
	}
	config, err := parseAs(in.Name, in.File)
	if err != nil {
		return false // It is for some other program.
	}
	return record(config.Settings, withIncludes(config, in.File, in.Place), nil, in)
}

func hasSections(file *inventory.File) bool {
	for line := range lines(file) {
		if line.Text[0] == '[' || strings.HasSuffix(line.Text, "{") || strings.HasSuffix(line.Text, `"`) {
			return true
		}
	}
	return false
}

func readProperties(settings inventory.Settings, in *format.Input) bool {
	return !isKnownFormat(in) && wants(in) && record(settings, New(settings), nil, in)
}

// readDocuments reads the whole file at its last document, when all other readers have seen it.
func readDocuments(root *tree.Node, in *format.Input) bool {
	if root != in.Documents[len(in.Documents)-1] || isKnownFormat(in) || !wants(in) || !in.Found && isListOfNames(in.File) {
		return false
	}
	found := false
	budget := &Budget{}
	for _, document := range in.Documents {
		if isSettingsDocument(document) {
			settings := append(Flatten(document), keysAsNames(document, "")...)
			found = record(withKind(settings, document.String("kind")), New(settings), budget, in) || found
		}
	}
	return found
}

// keysAsNames finds maps such as "topics: {orders: {partitions: 3}}", and returns their keys as the items of a list.
func keysAsNames(node *tree.Node, key string) (items inventory.Settings) {
	if len(key) > maxKeyBytes {
		return nil
	}
	isTopics := strings.HasSuffix(key, "opics")
	for _, pair := range node.Entries() {
		if isTopics && isNamelessTopic(pair.Value) {
			items = append(items, inventory.Setting{Key: pair.Key.WithText(itemKey(key, len(items))), Value: pair.Key})
		} else if pair.Value.Is(tree.Map) {
			items = append(items, keysAsNames(pair.Value, joinKey(key, pair.Key.Text))...)
		}
	}
	return items
}

func isNamelessTopic(node *tree.Node) bool {
	hasKey := func(parts ...string) bool {
		return slices.ContainsFunc(node.Entries(), func(pair tree.Pair) bool { return few.ContainsAny(ID(pair.Key.Text), parts...) })
	}
	return hasKey("partitions") && !hasKey("name", "topic")
}

func isKnownFormat(in *format.Input) bool {
	return len(in.Connectors)+len(in.MirrorConfigs)+len(in.Unreadable) > 0 ||
		slices.ContainsFunc(in.Unchecked, func(entry inventory.Unchecked) bool { return entry.Declares }) ||
		slices.ContainsFunc(in.Names, func(n inventory.Name) bool {
			return n.Kind != inventory.Group && n.Role != inventory.Derived && n.Evidence == inventory.Certain
		})
}

func isListOfNames(file *inventory.File) bool {
	return list.LooksLikeJSON(file.Text) && list.Read(file, "", &inventory.Inventory{}) == nil
}

// isSettingsDocument leaves out what describes other things, and the formats that have readers of their own.
func isSettingsDocument(root *tree.Node) bool {
	for _, key := range []string{"openapi", "swagger", "asyncapi", "panels", "jobs", "connector.class", "topicvet"} {
		if root.Get(key) != nil {
			return false
		}
	}
	isCompose := slices.ContainsFunc(root.Get("services").Entries(), func(service tree.Pair) bool {
		return service.Value.Get("environment") != nil
	})
	if isCompose || root.Get("apiVersion") == nil || root.Get("kind") == nil {
		return !isCompose
	}
	// Only a custom resource has keys of its own. Those of Kafka's operators are known.
	group := root.APIGroup()
	return strings.Contains(group, ".") && !strings.HasSuffix(group, "k8s.io") && !strings.HasSuffix(group, "openshift.io") &&
		!slices.Contains([]string{format.StrimziGroup, format.IBMGroup, format.ConfluentGroup, "monitoring.coreos.com"}, group)
}

// withKind leaves only a resource's spec. Its kind becomes a key, as that may be all that says Kafka.
func withKind(settings inventory.Settings, kind string) (spec inventory.Settings) {
	if kind == "" || settings.Text("apiVersion") == "" {
		return settings
	}
	for _, setting := range settings.Under("spec.") {
		setting.Key.Text = strings.ReplaceAll(kind, "Topic", "") + "." + setting.Key.Text
		spec = append(spec, setting)
	}
	return spec
}

// frameworkKeys start keys that a framework defines. Its own reader knows which of them name topics.
var frameworkKeys = strings.Fields("spring. mp. % quarkus. management. springwolf. springdoc. resilience4j. log4j logger.")

func record(settings inventory.Settings, config *Config, budget *Budget, in *format.Input) bool {
	if len(settings.Under("spring.kafka.")) > 0 {
		return false // Spring's reader has taken the application's own keys.
	}
	own := slices.DeleteFunc(slices.Clone(settings), func(setting inventory.Setting) bool {
		key := setting.Key.Text
		isFrameworkKey := slices.ContainsFunc(frameworkKeys, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
		return isFrameworkKey && few.ContainsAny(key, Keywords...) || strings.HasPrefix(key, "logging.")
	})
	if base := path.Base(in.Name); strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "kafka") && FlagsOf(in) == 0 {
		for i := range own {
			own[i].Key.Text = "kafka." + own[i].Key.Text
		}
		config = config.Over(New(own))
	}
	return Search{
		Settings: own, Config: config, Flags: FlagsOf(in), Budget: budget,
		UsesKafka: sync.OnceValue(func() bool { return MentionsKafka(path.Base(in.Name)) || isKafkaModuleSettings(in) }),
	}.Record(in.Inventory)
}

// FlagsOf returns the flags of a file's likely names, which mark those in a Helm chart's values.
func FlagsOf(in *format.Input) inventory.Flags {
	if in.Tree == nil || in.Name != in.File.Path {
		return 0
	}
	if _, err := fs.Stat(in.Tree, in.Beside("Chart.yaml").Entry); err == nil || strings.Contains(path.Base(in.Name), "values") {
		return inventory.TemplateInput
	}
	return 0
}
