package connect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// maxNamespace is how much of a data stream's last part Confluent's sink keeps.
const maxNamespace = 100

// indexStore follows the Elasticsearch and OpenSearch sinks, which change an
// unsuitable name instead of failing.
func indexStore(settings inventory.Settings) store {
	if firstOf(settings, "topic.to.external.resource.mapping", "topic.to.existing.resource.mapping", "topic.index.map").IsSet() {
		return nil
	}
	kind := settings.Text("data.stream.type")
	if kind != "" && !strings.EqualFold(kind, "none") && settings.Text("data.stream.dataset") != "" {
		return dataStreamStore(cmp.Or(settings.Text("data.stream.namespace"), topicVariable))
	}
	prefixed := strings.EqualFold(settings.Text("data.stream.enabled"), "true") && settings.Text("data.stream.prefix") != ""
	return func(routed Route) Destination {
		name := strings.ToLower(routed.Text)
		if startsBadly(name) {
			name = name[1:]
		}
		if prefixed {
			return indexNamed(routed, "data stream for", name)
		}
		d := indexNamed(routed, "index", name)
		if name == "" || startsBadly(name) {
			d.Fault = Refused
		}
		return d
	}
}

// refusesRouters reports whether a sink is Confluent's for Elasticsearch, and tracks offsets by
// each record's topic. It then throws on a topic that it was not assigned.
func refusesRouters(settings inventory.Settings) bool {
	class := inventory.ConnectorClass(settings)
	isConfluents := strings.HasPrefix(class, "io.confluent.") || !strings.Contains(class, ".")
	flush := settings.Text("flush.synchronously")
	return isConfluents && inventory.ConnectorAlias(settings) == "elasticsearchsink" && (flush == "" || strings.EqualFold(flush, "false"))
}

// addsTimestamp reports whether the last transform that may rename a topic is a TimestampRouter for every record.
func addsTimestamp(settings inventory.Settings) bool {
	for _, alias := range slices.Backward(settings.Get("transforms").Split(",")) {
		own := settings.Under("transforms." + alias.Text + ".")
		if class := own.Text("type"); !keepsTopic(class, own, settings) {
			format := cmp.Or(own.Text("topic.format"), "${timestamp}")
			return lastPart(class) == "TimestampRouter" && own.Text("predicate") == "" && strings.Contains(format, "${timestamp}")
		}
	}
	return false
}

func dataStreamStore(format string) store {
	return formatted(format, func(routed Route) Destination {
		name := strings.ReplaceAll(format, topicVariable, strings.ToLower(routed.Text))
		d := Destination{Routed: routed, Noun: "data stream for", Name: name[:min(len(name), maxNamespace)]}
		if d.Name != strings.ReplaceAll(format, topicVariable, routed.Text) {
			d.Fault = Respelled
		}
		return d
	})
}

func startsBadly(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "-")
}

func indexNamed(routed Route, noun, name string) Destination {
	d := Destination{Routed: routed, Noun: noun, Name: name}
	if name != routed.Text {
		d.Fault = Respelled
	}
	return d
}
