package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func avroExample(prefix string) string {
	return connectorFile("PostgresConnector", "topic.prefix="+prefix, "table.include.list=public.vans",
		"value.converter=io.confluent.connect.avro.AvroConverter")
}

var avroName = Rule{
	ID:       "avro-name",
	Severity: Warning,
	Remedy:   Workaround,
	Summary:  "A topic's segments make an illegal Avro name.",
	What: "Reports a Debezium topic with a segment that starts with a digit or contains a hyphen, if the connector sets an " +
		"Avro converter and nothing adjusts the names of its schemas.",
	Why: "Debezium names a table's schemas after its topic. The topic is legal, but Avro allows only letters, digits and " +
		"underscores, and no digit at the start. Depending on Avro's version, the connector or a consumer fails.",
	Fix:  "Set schema.name.adjustment.mode to avro. The topic keeps its name.",
	Bad:  avroExample("depot-db"),
	Want: `warning at connector.properties:3:20 on "public.vans"`,
	Good: avroExample("depot"),
	CheckAll: func(r *Reporter) {
		for _, c := range r.Connectors {
			for _, fault := range connect.AvroFaults(c) {
				r.Report(fault.Topic, func() Description {
					return Description{
						Message: fmt.Sprintf("the records of %s get an illegal Avro name, because of %s",
							glyph.Quote(fault.Topic.Text), glyph.Quote(fault.Segment)),
						Help: `Each part of an Avro name may contain only letters, digits and "_", and may not start with a digit. ` +
							"Set schema.name.adjustment.mode to avro. The topic keeps its name.",
					}
				})
			}
		}
	},
}
