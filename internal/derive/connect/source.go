package connect

import (
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Capture is a table that a source connector lists, and the topic that it fills.
type Capture struct {
	// Table is the qualified name, without a regex's escapes.
	Table inventory.Value
	// unrouted is the connector's own name for the topic, before any transform.
	unrouted string
	Topic    Route
	// refused is set when the connector will not start, so no router runs.
	refused bool
}

// capturesOf returns what a Debezium or JDBC source connector lists.
func capturesOf(c *inventory.Connector) []Capture {
	var captures []Capture
	if inventory.ConnectorAlias(c.Settings) == "jdbcsource" {
		captures = jdbcCaptures(c.Settings)
	} else if database, ok := debeziumDatabase(c.Settings); ok {
		captures = database.captures(c.Settings)
	}
	if len(captures) == 0 {
		return nil
	}
	chain := readRouters(c.Settings)
	for i, capture := range captures {
		if !capture.refused {
			captures[i].unrouted = capture.Topic.Text
			captures[i].Topic = chain.follow(capture.Topic)
		}
	}
	return captures
}

func unknownCapture(value inventory.Value, reason string) Capture {
	return Capture{Topic: Route{Value: value, Unknown: reason}}
}

// Merge is a table that ends in the topic of an earlier one.
type Merge struct {
	Capture
	Earlier Capture
	// ByRouter is set when the two have topics of their own until a router acts.
	ByRouter bool
}

// Merges returns the tables that share a topic, and do not seem meant to.
func Merges(c *inventory.Connector) []Merge {
	captures := capturesOf(c)
	if len(captures) < 2 {
		return nil
	}
	var merges []Merge
	chain := readRouters(c.Settings)
	unrouted, routed := map[string]Capture{}, map[string]Capture{}
	for _, capture := range captures {
		if capture.Topic.Unknown != "" {
			continue
		}
		if earlier, seen := unrouted[capture.unrouted]; seen {
			if !mayBeOneTable(earlier.Table.Text, capture.Table.Text) {
				merges = append(merges, Merge{capture, earlier, false})
			}
			continue
		}
		unrouted[capture.unrouted] = capture
		if earlier, seen := routed[capture.Topic.Text]; !seen {
			routed[capture.Topic.Text] = capture
		} else if losesSchema(earlier, capture) && !chain.meansToMerge(lastPart(capture.Table.Text)) {
			merges = append(merges, Merge{capture, earlier, true})
		}
	}
	return merges
}

// mayBeOneTable allows for case, and for one name being more fully qualified.
func mayBeOneTable(a, b string) bool {
	a, b = "."+strings.ToLower(a), "."+strings.ToLower(b)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// losesSchema reports whether the topic is named for two tables that differ only
// in their schema. Schemas that differ only in a number are shards of one.
func losesSchema(a, b Capture) bool {
	withoutDigits := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "") }
	table := lastPart(a.Table.Text)
	return table == lastPart(b.Table.Text) && strings.Contains(a.Topic.Text, table) &&
		withoutDigits(a.Table.Text) != withoutDigits(b.Table.Text)
}

const isRegex = "it is a regex, and the database decides which tables it selects"

var literalPiece = lazy.Regexp(`\\Q(.*?)\\E|\\([^A-Za-z0-9])|\[([^\\^\[\]])\]|([^\\^$|?*+()\[\]{}]+)`)

// spelledOut returns the one name that a regex spells, or says why there is
// none. A bare dot counts as a dot, which is what its writer means.
func spelledOut(entry inventory.Value) (name inventory.Value, reason string) {
	if reason := inventory.PatternPlaceholderReason(entry.Text); reason != "" {
		return entry, reason
	}
	regex := strings.TrimPrefix(entry.Text, "^")
	if !strings.HasSuffix(regex, `\$`) {
		regex = strings.TrimSuffix(regex, "$")
	}
	if literalPiece().ReplaceAllString(regex, "") != "" {
		return entry, isRegex
	}
	text := literalPiece().ReplaceAllString(regex, "$1$2$3$4")
	if strings.Contains("."+text+".", "..") {
		return entry, isRegex // These dots can only be wildcards.
	}
	return entry.WithText(text), ""
}

// jdbcCaptures follows Confluent's and Aiven's JDBC sources, which put the
// prefix before the bare table name and rewrite nothing.
func jdbcCaptures(settings inventory.Settings) []Capture {
	const tool = "the JDBC source"
	prefix, listed := firstOf(settings, "topic.prefix"), firstOf(settings, "table.whitelist")
	switch {
	case whyUnresolved(prefix.Text) != "":
		return []Capture{unknownCapture(prefix, whyUnresolved(prefix.Text))}
	case firstOf(settings, "query", "query.masked").IsSet():
		if !prefix.IsSet() {
			return nil
		}
		return []Capture{{Topic: Route{Value: prefix}.becomes(prefix.Text, tool, "as the topic of its query", prefix, "")}}
	case whyUnresolved(listed.Text) != "":
		return []Capture{unknownCapture(listed, whyUnresolved(listed.Text))}
	}
	var captures []Capture
	add := func(table inventory.Value, name string) {
		prefixed := Route{Value: table}.becomes(prefix.Text+name, tool, "which adds topic.prefix", prefix, prefix.Text)
		captures = append(captures, Capture{Table: table, Topic: prefixed})
	}
	for _, entry := range listed.Split(",") {
		parts := splitIdentifier(entry.Text)
		add(entry.WithText(strings.Join(parts, ".")), parts[len(parts)-1])
	}
	for _, entry := range settings.Get("table.include.list").Split(",") {
		if table, reason := spelledOut(entry); reason != "" {
			captures = append(captures, unknownCapture(entry, reason))
		} else {
			add(table, lastPart(table.Text))
		}
	}
	return captures
}
