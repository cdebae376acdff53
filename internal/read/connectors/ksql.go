package connectors

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const (
	ksqlIDKey      = "ksql.service.id"
	ksqlIDVariable = "KSQL_KSQL_SERVICE_ID"
)

// ksqlServer reads a ksqlDB server's properties or environment.
var ksqlServer = format.Reader{
	Name:     "ksqlDB server",
	Keywords: []string{ksqlIDKey, ksqlIDVariable},
	Properties: func(settings inventory.Settings, in *format.Input) bool {
		return addKSQLTopic(settings.Get(ksqlIDKey), settings.Text("ksql.queries.file") != "", in)
	},
	Document: func(root *tree.Node, in *format.Input) (found bool) {
		eachEnvironment(root, in, func(variables inventory.Settings) {
			found = addKSQLTopic(variables.Get(ksqlIDVariable), variables.Text("KSQL_KSQL_QUERIES_FILE") != "", in) || found
		})
		return found
	},
}

// addKSQLTopic adds the command topic. A headless server takes no commands, and stores only its settings.
func addKSQLTopic(id inventory.Value, isHeadless bool, in *format.Input) bool {
	id = id.Trim()
	if id.Text == "" {
		return false
	}
	suffix, detail := "_command_topic", "as its command topic"
	if isHeadless {
		suffix = "_configs"
		detail = "as the config topic of a headless server"
	}
	in.AddWritten(inventory.Name{
		Value: id.WithText("_confluent-ksql-" + id.Text + suffix), Role: inventory.Derived, Access: inventory.ReadWrite,
		Facts: &inventory.Facts{Cause: &inventory.Cause{From: id, Tool: "ksqlDB", Detail: detail}},
	})
	return true
}
