package connect

import (
	"cmp"
	"strings"
	"unicode/utf16"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

// database is how one of Debezium's connectors differs from the others.
type database struct {
	// unit starts the keys that list what to capture.
	unit string
	// strategy is the naming strategy that the connector has by default.
	strategy string
	// upperCase marks a database that keeps unquoted names in upper case.
	upperCase bool
	// several marks a connector that puts each of database.names in its topics.
	several bool
	// hasSchemaChanges marks a connector that writes schema changes to the topic that is named by its prefix.
	hasSchemaChanges bool
}

func debeziumDatabase(settings inventory.Settings) (database, bool) {
	const byDatabase, bySchema = "io.debezium.schema.DefaultTopicNamingStrategy", "io.debezium.schema.SchemaTopicNamingStrategy"
	if class := inventory.ConnectorClass(settings); strings.Contains(class, ".") && !strings.HasPrefix(class, "io.debezium.") {
		return database{}, false
	}
	switch inventory.ConnectorAlias(settings) {
	case "mysql", "mariadb":
		return database{unit: "table", strategy: byDatabase, hasSchemaChanges: true}, true
	case "mongodb":
		return database{unit: "collection", strategy: byDatabase}, true
	case "postgres":
		return database{unit: "table", strategy: bySchema}, true
	case "sqlserver":
		return database{unit: "table", strategy: bySchema, several: true, hasSchemaChanges: true}, true
	case "oracle", "db2":
		return database{unit: "table", strategy: bySchema, upperCase: true, hasSchemaChanges: true}, true
	}
	return database{}, false
}

func debeziumPrefix(settings inventory.Settings) inventory.Value {
	return firstOf(settings, "topic.prefix", "database.server.name", "mongodb.name")
}

func (d database) hasOwnStrategy(settings inventory.Settings) bool {
	strategy := settings.Text("topic.naming.strategy")
	return strategy != "" && strategy != d.strategy
}

func (d database) captures(settings inventory.Settings) []Capture {
	prefix := debeziumPrefix(settings)
	listed := firstOf(settings, d.unit+".include.list", d.unit+".whitelist")
	if !prefix.IsSet() {
		return nil
	}
	delimiter := cmp.Or(settings.Text("topic.delimiter"), ".")
	var databases inventory.Value
	if d.several {
		databases = settings.Get("database.names")
	}
	switch reason := whyUnresolved(prefix.Text, delimiter, databases.Text); {
	case reason != "":
		return []Capture{unknownCapture(prefix, reason)}
	case d.hasOwnStrategy(settings):
		return []Capture{unknownCapture(prefix, "the connector's topic.naming.strategy decides the names of its topics")}
	case spelling.HasIllegal(settings.Text("topic.prefix")):
		const detail = "which does not replace illegal characters in topic.prefix"
		return []Capture{{Topic: Route{Value: prefix}.becomes(prefix.Text, "Debezium", detail, prefix, ""), refused: true}}
	}
	var captures []Capture
	for _, entry := range listed.Split(",") {
		table, reason := spelledOut(entry)
		if d.upperCase {
			table.Text = strings.ToUpper(table.Text)
		}
		schema, name, qualified := strings.Cut(table.Text, ".")
		// Only a collection's own name is likely to contain a dot.
		if reason == "" && (!qualified || d.unit == "table" && strings.Contains(name, ".")) {
			reason = "Debezium expects a name of two parts here, so it is not known which " + d.unit + " this selects"
		}
		if reason != "" {
			captures = append(captures, unknownCapture(entry, reason))
			continue
		}
		if databases.Text == "" {
			captures = append(captures, debeziumCapture(table, prefix.Text+delimiter+schema+delimiter+name))
		}
		for _, in := range databases.Split(",") {
			wanted := strings.Join([]string{prefix.Text, in.Text, schema, name}, delimiter)
			captures = append(captures, debeziumCapture(table.WithText(in.Text+"."+table.Text), wanted))
		}
	}
	return captures
}

// debeziumCapture makes a name legal as Debezium does, one UTF-16 unit at a time.
func debeziumCapture(table inventory.Value, wanted string) Capture {
	var legal []byte
	for _, unit := range utf16.Encode([]rune(wanted)) {
		if !topic.IsLegalRune(rune(unit)) {
			unit = '_'
		}
		legal = append(legal, byte(unit))
	}
	detail := ""
	if len(legal) > topic.MaxLength {
		legal = legal[:topic.MaxLength]
		detail = "which shortens a name to 249 characters"
	} else if string(legal) != wanted {
		detail = `which replaces each illegal character with "_"`
	}
	return Capture{Table: table, Topic: Route{Value: table}.becomes(string(legal), "Debezium", detail, table, "")}
}
