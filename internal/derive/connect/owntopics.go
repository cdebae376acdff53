package connect

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// addSinkGroup adds the group of a sink's consumers. Connect ignores a bare group.id in a connector's config.
func addSinkGroup(c *inventory.Connector, made *inventory.Inventory) {
	name := c.Name.Trim()
	if name.Text == "" || whyUnresolved(name.Text) != "" || c.Settings.Text(GroupOverrideKey) != "" {
		return
	}
	group := Route{Value: name}.becomes("connect-"+name.Text, wellknown.Connect, "as the group of a sink", name, "").Name()
	group.Kind = inventory.Group
	group.Access = inventory.Read
	made.Add(*group)
}

// GroupOverrideKey is the setting that replaces a sink's group.
const GroupOverrideKey = "consumer.override.group.id"

// ownTopics returns the topics that Debezium writes besides those of its tables, after the connector's routers.
// Only --strict expects a declaration of the topic for schema changes, unless the connector sets include.schema.changes.
func ownTopics(settings inventory.Settings) []Route {
	database, isDebezium := debeziumDatabase(settings)
	prefix := debeziumPrefix(settings)
	// The tables' topics report a prefix or a strategy that cannot be followed.
	if !isDebezium || !prefix.IsSet() || spelling.HasIllegal(prefix.Text) || database.hasOwnStrategy(settings) {
		return nil
	}
	var topics []Route
	chain := readRouters(settings).withoutOutbox()
	add := func(name, detail string) {
		route := Route{Value: prefix}.becomes(name, "Debezium", detail, prefix, "")
		route.Unknown = whyUnresolved(name)
		topics = append(topics, chain.follow(route))
	}
	delimiter := cmp.Or(settings.Text("topic.delimiter"), ".")
	interval := settings.Text("heartbeat.interval.ms")
	milliseconds, _ := strconv.Atoi(interval) // A placeholder is there to set an interval.
	if milliseconds > 0 || whyUnresolved(interval) != "" {
		start := cmp.Or(firstOf(settings, "topic.heartbeat.prefix", "heartbeat.topics.prefix").Text, "__debezium-heartbeat")
		add(cmp.Or(settings.Text("topic.heartbeat.name"), start+delimiter+prefix.Text), "as its heartbeat topic")
	}
	if strings.EqualFold(settings.Text("provide.transaction.metadata"), "true") {
		name := prefix.Text + delimiter + cmp.Or(settings.Text("topic.transaction"), "transaction")
		if old := settings.Text("transaction.topic"); old != "" && settings.Text("topic.prefix") == "" {
			name = strings.ReplaceAll(old, "${database.server.name}", prefix.Text)
		}
		add(name, "as its transaction topic")
	}
	if database.hasSchemaChanges && !strings.EqualFold(settings.Text("include.schema.changes"), "false") {
		add(prefix.Text, "as its topic for schema changes")
		topics[len(topics)-1].Cause.IsIncidental = settings.Text("include.schema.changes") == ""
	}
	return topics
}

// createsTopics reports whether Connect creates a source's topics before it writes to them.
func createsTopics(settings inventory.Settings) bool {
	return settings.Text("topic.creation.default.partitions") != "" || settings.Text("topic.creation.default.replication.factor") != ""
}
