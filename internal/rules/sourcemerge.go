package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const debeziumClass = "io.debezium.connector.postgresql.PostgresConnector"

var sourceMerge = Rule{
	ID:            "source-merge",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "A source connector sends two tables to one topic.",
	What: "Reports two tables that get the same topic name. A router that merges tables on purpose is not reported. A " +
		"router that only drops the schemas of two tables with the same name gets a warning.",
	Why: `Debezium writes "_" for each character that a topic name may not have, and the JDBC source omits the schema. The ` +
		"rows of the two tables then share keys and a schema subject.",
	Fix: "Rename a table, or capture it with another connector and prefix. If a router is the cause, keep the schema in " +
		"its replacement.",
	Bad:  connectorFile(debeziumClass, "topic.prefix=shop", "table.include.list=public.order lines,public.order_lines"),
	Want: `error at connector.properties:3:39 on "public.order_lines"`,
	Good: connectorFile(debeziumClass, "topic.prefix=shop", "table.include.list=public.orders,public.order_lines"),
	CheckAll: func(r *Reporter) {
		for _, c := range r.Connectors {
			for _, merge := range connect.Merges(c) {
				finding := Finding{Subject: merge.Topic.Name().Subject(), Detail: merge.Table.Text, Describe: func() Description {
					return describeTableMerge(merge)
				}}
				if merge.ByRouter {
					finding.Severity = Warning
				}
				r.Add(finding)
			}
		}
	},
}

func describeTableMerge(merge connect.Merge) Description {
	remedy := "A router cannot separate them, because it sees only one name. Rename a table, " +
		"or capture it with another connector and prefix."
	if merge.ByRouter {
		remedy = "Keep the schema in the router's replacement, unless they are meant to share a topic."
	}
	return Description{
		Message: fmt.Sprintf("the tables %s and %s both go to the topic %s",
			glyph.Quote(merge.Earlier.Table.Text), glyph.Quote(merge.Table.Text), glyph.Quote(merge.Topic.Text)),
		Help:    "Rows with the same key overwrite each other, and the two schemas conflict. " + remedy,
		Related: []inventory.Subject{inventory.TextSubject(merge.Earlier.Table)},
	}
}
