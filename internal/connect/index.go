package connect

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// maxDataStreamTopic is how much of a topic's name Confluent's sink keeps for a data stream.
const maxDataStreamTopic = 100

// indexStore follows the Elasticsearch and OpenSearch sinks, which mend a name
// sooner than fail on it.
func indexStore(settings inventory.Settings) store {
	if firstOf(settings, "topic.to.external.resource.mapping", "topic.to.existing.resource.mapping", "topic.index.map").IsSet() {
		return nil
	}
	kind := settings.Text("data.stream.type")
	if kind != "" && !strings.EqualFold(kind, "none") && settings.Text("data.stream.dataset") != "" {
		return func(routed Route) Destination {
			name := strings.ToLower(routed.Text)
			return indexNamed(routed, "data stream for", name[:min(len(name), maxDataStreamTopic)])
		}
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
