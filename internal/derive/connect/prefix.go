package connect

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// TablePrefix returns the text that a source connector puts before the name of each
// table to make its topic. It returns "" if the connector has none.
func TablePrefix(c *inventory.Connector) string {
	prefix := firstOf(c.Settings, "topic.prefix", "database.server.name").Text
	if prefix == "" || IsSink(c.Settings) {
		return ""
	}
	if strings.Contains(inventory.ConnectorClass(c.Settings), "debezium") {
		return prefix + "."
	}
	return prefix
}
