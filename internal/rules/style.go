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
	Summary:  "Upper case makes it easy to create a second topic by mistake.",
	What:     "Reports a declared topic name that contains an upper-case letter.",
	Why: "Names are case-sensitive. A client that uses the wrong case reads nothing, or auto-creates a second topic. " +
		"Elasticsearch indexes, Kubernetes resources and many databases cannot keep the case.",
	Fix:    "Write the name in lower case, with a separator between the words.",
	Bad:    "OrderEvents",
	Want:   `warning at topics.txt:1:1 on "O"`,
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
				Message:    glyph.Quote(n.Text) + " contains upper-case letters",
				Help:       "Names are case-sensitive: a client that uses the wrong case gets a different topic.",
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
	Summary:  "A name that starts with a hyphen looks like a command-line option.",
	What:     `Reports a declared topic name that starts with "-".`,
	Why: "Kafka's own scripts accept --topic -orders. Tools that take the name as a plain argument may read it as an " +
		"option, and so do shell commands on the topic's log directories.",
	Fix:        "Start the name with a letter or a digit.",
	Bad:        "-orders",
	Want:       `warning at topics.txt:1:1 on "-"`,
	Good:       "orders",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("-", "a hyphen", "Commands that take the name or its log directory as an argument read it as an option."),
}

var hiddenDirectory = Rule{
	ID:       "hidden-directory",
	Severity: Warning,
	Summary:  "A leading dot hides the topic's log directories.",
	What:     `Reports a declared topic name that starts with ".".`,
	Why: "ls and shell globs skip such directories, and so do backup and disk-usage scripts that use them. MirrorMaker 2 " +
		"treats the topic as internal and never copies it.",
	Fix:        "Start the name with a letter or a digit.",
	Bad:        ".audit",
	Want:       `warning at topics.txt:1:1 on "."`,
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith(".", "a dot", "Its log directories are hidden from ls and shell globs, and MirrorMaker never copies it."),
}

var internalPrefix = Rule{
	ID:       "internal-prefix",
	Severity: Warning,
	Summary:  "Tools treat a name that starts with two underscores as Kafka's own.",
	What:     `Reports a declared topic name that starts with "__".`,
	Why: "The prefix has no meaning to the broker, but many topic lists and dashboards hide such topics. MirrorMaker 2 " +
		"never copies them, even if its filter selects them.",
	Fix:        "Start the name with a letter or a digit.",
	Bad:        "__audit",
	Want:       `warning at topics.txt:1:1 on "__"`,
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("__", "two underscores", "Topic lists and dashboards hide it as internal, and MirrorMaker never copies it."),
}

var leadingUnderscore = Rule{
	ID:       "leading-underscore",
	Severity: Note,
	Summary:  "A leading underscore usually marks a tool's own topic.",
	What:     `Reports a declared topic name that starts with one "_".`,
	Why: "The broker has no such rule, but some consoles hide these topics, and operators assume that they belong to a " +
		"tool.",
	Fix:        "Start the name with a letter or a digit.",
	Bad:        "_audit",
	Want:       `note at topics.txt:1:1 on "_"`,
	Good:       "audit",
	Traits:     startsWithSeparator,
	CheckTopic: startsWith("_", "an underscore", "That usually marks a tool's own topic, and some consoles hide it."),
}

const metadataLog = "__cluster_metadata"

var reservedName = Rule{
	ID:       "reserved-name",
	Severity: Warning,
	Summary:  "The name is one of Kafka's own topics.",
	What:     "Reports a declaration of a topic that Kafka creates itself. For __cluster_metadata the finding is an error.",
	Why: "Kafka depends on the settings of these topics. The broker refuses only __cluster_metadata. It creates the others " +
		"with your settings if they do not exist yet.",
	Fix:    "Choose another name. If the file is a list of a cluster's topics, create the list with --exclude-internal.",
	Bad:    "__consumer_offsets",
	Want:   `warning at topics.txt:1:1 on "__consumer_offsets"`,
	Good:   "consumer-offsets",
	Scope:  Created,
	Traits: startsWithSeparator,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		if n.Role != inventory.Declared || wellknown.Tool(n.Text) != wellknown.Kafka {
			return
		}
		severity, help := Warning, "Tiered storage creates it and depends on its settings."
		if topic.IsInternal(n.Text) {
			help = "Kafka creates it and depends on its settings, and ordinary producers cannot write to it. " +
				"If this is a list of a cluster's topics, create the list with --exclude-internal."
		} else if n.Text == metadataLog {
			severity, help = Error, "The broker refuses to create it: it is the controller's metadata log."
		}
		r.Add(Finding{Subject: n.Subject(), Severity: severity, Describe: func() Description {
			return Description{Message: fmt.Sprintf("%q is one of Kafka's own topics", n.Text), Help: help}
		}})
	},
}
