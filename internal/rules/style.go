package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

var uppercase = Rule{
	ID:       "uppercase",
	Severity: Warning,
	Summary:  "Upper case invites a second topic by mistake.",
	Why: "Names are case-sensitive, and every client must get the case right. One that does not reads nothing, or " +
		"auto-creates a twin. Elasticsearch indexes, Kubernetes resources and many databases cannot keep the case.",
	Bad:    "OrderEvents",
	Good:   "order-events",
	Traits: hasUpper,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		r.reportRenaming(n, func() Description {
			joiner := '-'
			if strings.Contains(n.Text, "_") && !strings.Contains(n.Text, "-") {
				joiner = '_'
			}
			lower := spelling.Lower(n.Text, joiner)
			if len(lower) > moveLimit {
				lower = strings.ToLower(n.Text)
			}
			return Description{
				Message:    glyph.Quote(n.Text) + " has upper case",
				Help:       "Names are case-sensitive: a client that gets the case wrong uses another topic.",
				Suggestion: lower,
				Marks:      marksWhere(n.Text, unicode.IsUpper),
			}
		})
	},
}

// startsWith makes the check of a name's first characters.
func startsWith(prefix, what, help string) func(*inventory.Name, *Reporter) {
	return func(n *inventory.Name, r *Reporter) {
		if !strings.HasPrefix(n.Text, prefix) || prefix == "_" && strings.HasPrefix(n.Text, "__") {
			return
		}
		r.reportRenaming(n, func() Description {
			return Description{
				Message:    glyph.Quote(n.Text) + " starts with " + what,
				Help:       help,
				Suggestion: strings.TrimLeftFunc(n.Text, spelling.IsSeparator),
				Marks:      mark(0, len(prefix)),
			}
		})
	}
}

var leadingHyphen = Rule{
	ID:       "leading-hyphen",
	Severity: Warning,
	Summary:  "A leading hyphen reads as an option.",
	Why: "Kafka's own scripts take --topic -orders correctly. Tools that take the name as a plain argument may not, " +
		"and nor do shell commands on the topic's log directories.",
	Bad:        "-orders",
	Good:       "orders",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("-", "a hyphen", "Commands that take the name or its log directory as an argument read it as an option."),
}

var hiddenDirectory = Rule{
	ID:       "hidden-directory",
	Severity: Warning,
	Summary:  "A leading dot hides the topic's log directories.",
	Why: "ls and shell globs pass over them, and so do backup and disk-usage scripts built on those. " +
		"MirrorMaker 2 takes such a topic for internal and never copies it.",
	Bad:        ".audit",
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith(".", "a dot", "Its log directories are hidden from ls and shell globs, and MirrorMaker never copies it."),
}

var internalPrefix = Rule{
	ID:       "internal-prefix",
	Severity: Warning,
	Summary:  "Two leading underscores make tools take a topic for Kafka's own.",
	Why: "The broker gives the prefix no meaning, but many listings and dashboards hide such topics, and " +
		"MirrorMaker 2 never copies them, whatever its filter says.",
	Bad:        "__audit",
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("__", "two underscores", "Listings and dashboards drop it as internal, and MirrorMaker never copies it."),
}

var leadingUnderscore = Rule{
	ID:         "leading-underscore",
	Severity:   Note,
	Summary:    "By custom, a leading underscore marks a tool's own topic.",
	Why:        "The broker has no such rule, but some consoles hide these topics, and operators take them for a tool's.",
	Bad:        "_audit",
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("_", "an underscore", "By custom that marks a tool's own topic, and some consoles hide it."),
}

const metadataLog = "__cluster_metadata"

var reservedName = Rule{
	ID:       "reserved-name",
	Severity: Warning,
	Summary:  "The name is one of Kafka's own topics.",
	Why: "Kafka makes these topics itself, with settings that it depends on. The broker bars only " +
		"__cluster_metadata, which is an error here; it creates the others as asked if they are absent.",
	Bad:    "__consumer_offsets",
	Good:   "consumer-offsets",
	Scope:  Created,
	Traits: startsWithSeparator,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		if n.Role != inventory.Declared || wellknown.Tool(n.Text) != wellknown.Kafka {
			return
		}
		severity, help := Warning, "Tiered storage makes it and depends on its settings."
		if topic.IsInternal(n.Text) {
			help = "Kafka makes it and depends on its settings, and ordinary producers cannot write to it. " +
				"If this is a cluster's listing, take it with --exclude-internal."
		} else if n.Text == metadataLog {
			severity, help = Error, "The broker refuses to create it: it is the controller's metadata log."
		}
		r.Add(Finding{Subject: n.Subject(), Severity: severity, Describe: func() Description {
			return Description{Message: fmt.Sprintf("%q is one of Kafka's own topics", n.Text), Help: help}
		}})
	},
}
