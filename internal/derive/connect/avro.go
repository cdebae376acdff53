package connect

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// AvroFault is a topic whose records Debezium gives a name that Avro does not allow.
type AvroFault struct {
	Topic   *inventory.Name
	Segment string
}

var avroSegment = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)

// AvroFaults returns the first topic for each illegal segment. Debezium names a table's schemas after its topic.
func AvroFaults(c *inventory.Connector) []AvroFault {
	if _, isDebezium := debeziumDatabase(c.Settings); !isDebezium || !sendsNamesToAvro(c.Settings) {
		return nil
	}
	var faults []AvroFault
	seen := map[string]bool{}
	for _, capture := range capturesOf(c) {
		if capture.refused || capture.Topic.Unknown != "" {
			continue
		}
		segments := strings.Split(capture.unrouted, ".")
		i := slices.IndexFunc(segments, func(segment string) bool { return !seen[segment] && !avroSegment().MatchString(segment) })
		if i >= 0 {
			seen[segments[i]] = true
			faults = append(faults, AvroFault{capture.Topic.Name(), segments[i]})
		}
	}
	return faults
}

// sendsNamesToAvro reports whether an Avro converter gets the schemas' names as Debezium first makes them.
// A converter that only the worker sets is not seen.
func sendsNamesToAvro(settings inventory.Settings) bool {
	mode := settings.Text("schema.name.adjustment.mode")
	// Before topic.prefix, in Debezium 1, names were adjusted by default.
	if isDefault := mode == "" && settings.Text("topic.prefix") != ""; !isDefault && !strings.EqualFold(mode, "none") {
		return false
	}
	for _, alias := range settings.Get("transforms").Split(",") {
		class := settings.Text("transforms." + alias.Text + ".type")
		if strings.Contains(class, "SetSchemaMetadata") || strings.Contains(class, "Logical") {
			return false
		}
	}
	return slices.ContainsFunc([]string{"key.converter", "value.converter"}, func(key string) bool {
		return strings.Contains(settings.Text(key), "Avro") && !strings.EqualFold(settings.Text(key+".scrub.invalid.names"), "true")
	})
}
