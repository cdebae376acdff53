// Package variables reads the environment variables that name topics and groups, in containers,
// Compose services, ConfigMaps and .env files. It never records any other variable.
package variables

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// Readers returns this package's readers. The files are those that are named like .env.
func Readers(files format.Files) []format.Reader {
	return []format.Reader{
		{Name: ".env", Files: files, Keywords: appsettings.Keywords, Text: readEnvFile},
		{Name: "environment variables", Keywords: appsettings.Keywords, Wants: wantsDocuments, Document: readDocument},
	}
}

func isWanted(in *format.Input) bool {
	text := in.File.Text
	// A bundle of rendered manifests may be far larger than any settings.
	isData := len(text) > appsettings.MaxBytes && !few.ContainsAny(text, " containers:", `"containers":`)
	return !isData && appsettings.MentionsNames(text) && (!in.Found || !inventory.IsTestPath(in.Entry))
}

func readEnvFile(in *format.Input) bool {
	if !isWanted(in) {
		return false
	}
	variables, _ := appsettings.ParseEnv(in.File) // It passes over what it does not understand.
	return appsettings.Search{
		Settings: variables, Config: appsettings.New(variables),
		UsesKafka: sync.OnceValue(func() bool {
			return appsettings.MentionsKafka(path.Base(in.Name)) || appsettings.DependsOnKafka(in.Place)
		}),
	}.Record(in.Inventory)
}

func wantsDocuments(in *format.Input) bool {
	text := in.File.Text
	mayHaveVariables := strings.Contains(text, "env") || strings.Contains(text, "Env") || strings.Contains(text, "ConfigMap")
	return mayHaveVariables && appsettings.MentionsKafka(text) && isWanted(in)
}

// readDocument reads the whole file at its first document, as a workload may take its variables from another.
func readDocument(root *tree.Node, in *format.Input) bool {
	if root != in.Documents[0] || !wantsDocuments(in) {
		return false
	}
	r := reading{Input: in, configMaps: map[string]inventory.Settings{}, referenced: map[string]bool{}}
	var resources []*tree.Node
	var parameters inventory.Settings
	for _, document := range in.Documents {
		if document.String("kind") == "Template" {
			parameters = append(parameters, document.Get("parameters").Variables()...)
			resources = append(resources, document.Get("objects").Items()...)
		} else {
			resources = append(resources, document)
		}
	}
	r.parameters = appsettings.New(parameters)
	for _, resource := range resources {
		if resource.String("kind") == "ConfigMap" {
			r.configMaps[resource.String("metadata", "name")] = resource.Get("data").Settings()
		}
	}
	for _, resource := range resources {
		r.readResource(resource)
	}
	for _, resource := range resources {
		if resource.String("kind") == "ConfigMap" && !r.referenced[resource.String("metadata", "name")] {
			r.record(resource.Get("data").Settings(), nil)
		}
	}
	return r.found
}

// A reading is one file of YAML or JSON.
type reading struct {
	*format.Input
	// configMaps are those of the file, by name.
	configMaps map[string]inventory.Settings
	referenced map[string]bool
	// parameters fill in placeholders: an OpenShift Template's own, or the .env file beside a Compose file.
	parameters *appsettings.Config
	// filled counts the variables that were taken from elsewhere.
	filled int
	budget appsettings.Budget
	found  bool
}

// maxFilled keeps the work linear when many containers share large ConfigMaps.
const maxFilled = 100_000

func (r *reading) readResource(resource *tree.Node) {
	services := resource.Get("services").Entries()
	switch kind := resource.String("kind"); {
	case kind == "ConfigMap", kind == "Secret", kind == "CustomResourceDefinition":
	case kind != "":
		r.search(resource, inventory.NewApplication(inventory.WorkloadApplication, resource.Scalar("metadata", "name")))
	case slices.ContainsFunc(services, func(service tree.Pair) bool { return service.Value.Get("environment") != nil }):
		if file, err := r.Beside(".env").Open(); err == nil && len(file.Text) <= appsettings.MaxBytes {
			parameters, _ := appsettings.ParseEnv(file)
			r.parameters = appsettings.New(parameters)
		}
		for _, service := range services {
			r.record(service.Value.Get("environment").Variables(), inventory.NewApplication(inventory.ComposeApplication, service.Key))
		}
	case resource.Get("jobs") == nil: // A CI job's variables are for its tests.
		r.search(resource, nil)
	}
}

var environmentKeys = []string{"env", "envs", "environment", "envVars", "extraEnv", "extraEnvs", "extraEnvVars"}

// search finds containers by their shape, as every kind of workload and chart keeps them somewhere else.
func (r *reading) search(node *tree.Node, application *inventory.Application) {
	var variables inventory.Settings
	for _, source := range node.Get("envFrom").Items() {
		variables = append(variables, r.fromConfigMap(cmp.Or(source.Scalar("configMapRef", "name"), source.Scalar("configmap")))...)
	}
	for _, pair := range node.Entries() {
		if slices.Contains(environmentKeys, pair.Key.Text) {
			variables = append(variables, r.variablesOf(pair.Value)...)
		} else {
			r.search(pair.Value, application)
		}
	}
	for _, item := range node.Items() {
		r.search(item, application)
	}
	r.record(variables, application)
}

func (r *reading) fromConfigMap(reference inventory.Value) inventory.Settings {
	name := reference.Text
	if r.filled > maxFilled && len(r.configMaps[name]) > 0 {
		r.Skip(reference, "the containers of this file take more than the limit of 100,000 variables from ConfigMaps")
		return nil // The ConfigMap is then read on its own.
	}
	r.referenced[name] = true
	r.filled += len(r.configMaps[name])
	return r.configMaps[name]
}

// variablesOf keeps a variable whose value is elsewhere, as its name may be what points at Kafka.
func (r *reading) variablesOf(environment *tree.Node) inventory.Settings {
	variables := environment.Variables()
	for _, item := range environment.Items() {
		if item.Get("valueFrom") != nil {
			variables = append(variables, inventory.Setting{Key: item.Scalar("name")})
		}
	}
	return variables
}

func (r *reading) record(variables inventory.Settings, application *inventory.Application) {
	variables = variables.Effective()
	if !slices.ContainsFunc(variables, func(variable inventory.Setting) bool { return hasKeyword(variable.Key.Text) }) {
		return
	}
	search := appsettings.Search{
		Settings: variables, Config: appsettings.New(variables).Under(r.parameters), Flags: appsettings.FlagsOf(r.Input), Budget: &r.budget,
		UsesKafka: func() bool { return true }, // The file points at Kafka, and these variables at nothing else.
	}
	r.Within(application, func() { r.found = search.Record(r.Inventory) || r.found })
}

func hasKeyword(name string) bool {
	return slices.ContainsFunc(appsettings.Keywords, func(keyword string) bool { return strings.Contains(name, keyword) })
}
