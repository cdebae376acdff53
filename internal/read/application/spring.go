package application

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var spring = framework{
	name: "Spring",
	// The other readers' files are parsed in any case, and may hold an application's own keys.
	keywords: slices.Concat([]string{"spring"}, microProfile.keywords, clientKeywords),
	owns:     func(key string) bool { return key == "spring" || strings.HasPrefix(key, "spring.") },
	wants: func(in *format.Input) bool {
		return isNamedForApplication(in.File) || format.MayHaveKey(in.File.Text, "spring")
	},
	claims: func(file *inventory.File) bool { return springKafka().MatchString(file.Text) },
	id:     relaxed,
	sort:   sortSpring,
	read:   readSpring,
}

var springKafka = lazy.Regexp(`(?m)^spring\.(cloud\.stream\.)?kafka[.:]|^spring(\.[\w.]+)?:(?s:.*)^\s+kafka[.:]`)

// springByName reads a file such as application-dev.yml that holds only the
// application's own keys. Its keywords are common, so it goes by the file's name
// before it parses anything.
var springByName = format.Reader{
	Name:     spring.name,
	Plans:    true,
	Keywords: []string{"topic", "Topic", "TOPIC"},
	Text: func(in *format.Input) bool {
		if !isNamedForApplication(in.File) || few.ContainsAny(in.File.Text, spring.keywords...) {
			return false
		}
		documents := parse(in.File)
		return documents != nil && spring.readFile(documents, in)
	},
}

func sortSpring(d document, into profiles) {
	profile := ""
	for _, e := range d {
		if id := withoutIndex(relaxed(e.key)); id == "spring.profiles" || strings.HasPrefix(id, "spring.config.activate.") {
			profile += e.value.Text + ","
		}
	}
	into[profile] = append(into[profile], d...)
}

// readSpring reads Cloud Stream, spring.kafka and, if Kafka is configured, the application's own keys. Those give likely
// names. A producer's topic is not split at commas, as Spring does not split it.
func readSpring(v *view) bool {
	if bound := readBindings(v); !bound && !slices.ContainsFunc(v.entries, configuresKafka) {
		return false
	}
	for _, e := range v.entries {
		switch {
		case !strings.HasPrefix(e.id, "spring.") || !strings.Contains(e.id, ".kafka."):
		case isApplicationIDKey(e.id):
			v.useApplicationID(v.resolve(e.value))
		case endsWithAny(e.id, ".groupid", ".group.id"):
			v.use(inventory.Group, v.resolve(e.value))
		case strings.HasSuffix(e.id, ".consumer.dlqname"), e.id == "spring.kafka.template.defaulttopic":
			v.produce(v.resolveUntrimmed(e.value))
		}
	}
	if streamsUsesApplicationName(v) {
		v.useApplicationID(v.get("spring.application.name"))
	}
	readOwnKeys(v)
	v.nameApplication(v.get("spring.application.name"))
	return true
}

func isApplicationIDKey(id string) bool {
	return strings.Contains(id, "kafka") && endsWithAny(id, ".applicationid", ".application.id")
}

func statesStreamsID(d document) bool {
	return slices.ContainsFunc(d, func(e entry) bool {
		return endsWithAny(e.key, "id", "Id", "ID", "id]") && isApplicationIDKey(relaxed(e.key))
	})
}

// streamsUsesApplicationName reports whether Kafka Streams is configured and no profile gives it an id.
// Cloud Stream's binder takes the name only if there is a single function.
func streamsUsesApplicationName(v *view) bool {
	functions := v.get("spring.cloud.function.definition", stream+"function.definition").Text
	if !v.has("spring.kafka.streams.") && (!v.has(stream+"kafka.streams.") || strings.Contains(functions, ";")) {
		return false
	}
	return !v.statesStreamsID
}

func configuresKafka(e entry) bool {
	return !startsWithAny(e.id, "logging.", "management.") && strings.Contains(e.id, "kafka")
}
