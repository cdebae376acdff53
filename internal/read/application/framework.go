package application

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// These bound the work, as a file is read once for each profile.
const (
	maxProfiles = 256
	maxSettings = 200_000
)

// framework is a way of configuring an application, in YAML or in properties,
// with profiles and placeholders.
type framework struct {
	name     string
	keywords []string
	wants    func(*format.Input) bool
	// owns reports whether a top-level key shows that the file is the framework's.
	owns   func(key string) bool
	claims func(*inventory.File) bool
	// id spells a key as the framework matches it.
	id func(key string) string
	// sort files a document's entries under their profiles.
	sort func(document, profiles)
	// read finds the names of one profile, and reports whether it uses Kafka.
	read func(*view) bool
}

// profiles holds a file's entries by profile. Those under "" always apply.
type profiles map[string][]entry

func (f framework) reader() format.Reader {
	return format.Reader{
		Name: f.name, Plans: true, Keywords: f.keywords, Wants: f.wants,
		Document: f.document, Properties: f.properties, Claims: f.claims,
	}
}

// document reads the whole file at its first document, as each builds on others.
func (f framework) document(root *tree.Node, in *format.Input) bool {
	if len(in.Documents) == 0 || root != in.Documents[0] {
		return false
	}
	owned := slices.ContainsFunc(in.Documents, func(document *tree.Node) bool {
		return slices.ContainsFunc(document.Entries(), func(pair tree.Pair) bool { return f.owns(pair.Key.Text) })
	})
	return (owned || isNamedForApplication(in.File)) && f.readFile(fromYAML(in.Documents), in)
}

func (f framework) properties(settings inventory.Settings, in *format.Input) bool {
	owned := slices.ContainsFunc(settings, func(s inventory.Setting) bool { return f.owns(s.Key.Text) })
	return (owned || isNamedForApplication(in.File)) && f.readFile(fromProperties(settings), in)
}

func (f framework) readFile(documents []document, in *format.Input) bool {
	if countSettings(documents) > maxSettings {
		ours := few.ContainsAny(strings.ToLower(in.File.Text), "kafka", "topic", "destination", "messaging")
		if ours {
			in.Broken(in.File.Span(0, 0), "it has more than the limit of "+prose.Number(maxSettings)+" settings")
		}
		return ours
	}
	inheritedDocuments := baseDocuments(in)
	own, base := f.profiles(documents), f.profiles(inheritedDocuments)
	if len(own)-1 > maxProfiles { // The defaults are no profile.
		in.Broken(in.File.Span(0, 0), fmt.Sprintf("it has more than the limit of %d profiles", maxProfiles))
		return true
	}
	out := &output{Input: in, listed: map[mention]bool{}}
	out.statesStreamsID = slices.ContainsFunc(slices.Concat(documents, inheritedDocuments), statesStreamsID)
	// What the base file yields alone is listed when that file is read.
	discarded := &format.Input{Context: format.Context{Inventory: &inventory.Inventory{}}, File: in.File, Place: in.Place}
	inherited := &output{Input: discarded, listed: out.listed, statesStreamsID: out.statesStreamsID}
	defaults := base[""]
	f.read(newView(inherited, f.id, base, defaults))
	if profile := profileOfFile(in.File.Path); profile != "" && base[profile] != nil {
		defaults = slices.Concat(defaults, base[profile])
		f.read(newView(inherited, f.id, base, defaults))
	}

	usesKafka := false
	for _, profile := range slices.Sorted(maps.Keys(own)) {
		layers := [][]entry{defaults, own[""]}
		if profile != "" {
			layers = append(layers, own[profile])
		}
		usesKafka = f.read(newView(out, f.id, own, layers...)) || usesKafka
	}
	return usesKafka
}

func (f framework) profiles(documents []document) profiles {
	sorted := profiles{"": nil}
	for _, d := range documents {
		f.sort(d, sorted)
	}
	return sorted
}

// isNamedForApplication leaves out the manifests that share the name.
func isNamedForApplication(file *inventory.File) bool {
	stem := configStem(file.Path)
	return stem != "" && stem != "bootstrap" && !few.ContainsAny("\n"+file.Text, "\napiVersion:", "\ntopicvet:", "\nconnector.class")
}

// configStem returns "application" for application.yml or application-dev.yml,
// and "" for a file that no framework loads by its name.
func configStem(file string) string {
	name := path.Base(file)
	if endsWithAny(name, ".yml", ".yaml", ".properties") {
		for _, stem := range []string{"application", "bootstrap", "microprofile-config"} {
			if rest, ok := strings.CutPrefix(name, stem); ok && startsWithAny(rest, ".", "-") {
				return stem
			}
		}
	}
	return ""
}

// baseDocuments returns what a profile's file builds on, weakest first.
func baseDocuments(in *format.Input) []document {
	if profileOfFile(in.File.Path) == "" {
		return nil
	}
	return documentsBeside(in, configStem(in.File.Path))
}

// documentsBeside returns the documents of the files that have a name, in any syntax.
func documentsBeside(in *format.Input, stem string) []document {
	var documents []document
	for _, extension := range []string{".yaml", ".yml", ".properties"} {
		if file, err := in.Beside(stem + extension).Open(); err == nil {
			documents = append(documents, parse(file)...)
		}
	}
	return documents
}

// parse returns nothing for a broken file.
func parse(file *inventory.File) []document {
	if strings.HasSuffix(file.Path, ".properties") {
		if settings, err := properties.ParseForNames(file); err == nil {
			return fromProperties(settings)
		}
	} else if roots, err := tree.ParseYAML(file); err == nil {
		return fromYAML(roots)
	}
	return nil
}
