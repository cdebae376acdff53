package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

var metricCollision = Rule{
	ID:            "metric-collision",
	Remedy:        Workaround,
	HelpOnCluster: "A Java consumer that reads both fails when it registers their metrics. If one is unused, delete it.",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       `Two topics cannot differ only by "." and "_".`,
	What: "Reports two topics on one cluster whose names are equal when every dot is replaced with an underscore. Kafka's " +
		"internal topics always count as present.",
	Why: "Some metrics show a dot as an underscore, so the broker refuses the second of two such names. If both are sent " +
		"in one request, both are created. A Java consumer that reads both then fails when it registers their metrics.",
	Fix:    "Use one name for both, or use names that differ in more than dots and underscores.",
	Bad:    "orders.v1\norders_v1",
	Want:   `error at topics.txt:2:1 on "orders_v1"`,
	Good:   "orders.v1\norders.v2",
	Scope:  Requested,
	Traits: startsWithSeparator,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		if key := topic.CollisionKey(n.Text); key != n.Text && topic.IsInternal(key) {
			r.Report(n, func() Description {
				return Description{
					Message: fmt.Sprintf("%q collides with Kafka's own topic %q, which is also the metric name of both", n.Text, key),
					Help: "The broker refuses this name after Kafka has created its own topic. " +
						"On a new cluster the broker accepts this name, and Kafka can then never create its own topic.",
					Marks:               marksAgainst(n.Text, key),
					MarksShowDifference: true,
				}
			})
		}
	},
	CheckAll: func(r *Reporter) {
		for _, set := range r.similarSets {
			if topic.IsInternal(topic.CollisionKey(set[0].Text)) {
				set = slices.DeleteFunc(slices.Clone(set), func(n *inventory.Name) bool {
					return topic.IsInternal(topic.CollisionKey(n.Text)) // Reported above.
				})
			}
			r.reportVariants(set, topic.CollisionKey, describeCollision)
		}
	},
}

func describeCollision(n, rival *inventory.Name) Description {
	help := "The broker refuses whichever of the two is created second."
	if rival.Role == inventory.Existing {
		help = "The other already exists, so the broker refuses this one."
	}
	d := Description{
		Message: fmt.Sprintf("%s collides with %s: both have the metric name %s",
			glyph.Quote(n.Text), glyph.Quote(rival.Text), glyph.Quote(topic.CollisionKey(n.Text))),
		Help:  help + " Use one name for both, or names that differ in more than dots and underscores.",
		Marks: marksAgainst(n.Text, rival.Text),
	}
	d.MetricName = topic.CollisionKey(n.Text)
	if n.Role == inventory.Used {
		d.Suggestion = rival.Text
	}
	return d
}

var caseCollision = Rule{
	ID:            "case-collision",
	Remedy:        Workaround,
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "Two names that differ only by case are two topics.",
	What:          "Reports two topics on one cluster whose names are equal when case is ignored.",
	Why: "A consumer that uses the wrong case subscribes to the other topic and reads nothing, with no error. On a " +
		"case-insensitive disk, as on macOS and Windows, the two topics also need the same directory.",
	Fix:  "If one topic is meant, use the same spelling everywhere. Otherwise, choose names that differ in more than case.",
	Bad:  "orders\nOrders",
	Want: `warning at topics.txt:2:1 on "Orders"`,
	Good: "orders\nrefunds",
	CheckAll: func(r *Reporter) {
		for _, set := range r.similarSets {
			r.reportVariants(r.possibleRepeats(set, strings.ToLower), strings.ToLower, func(n, rival *inventory.Name) Description {
				d := Description{
					Message: fmt.Sprintf("%s differs from %s only by case", glyph.Quote(n.Text), glyph.Quote(rival.Text)),
					Help: "They are two topics: a consumer of the wrong one reads nothing. " +
						"On a case-insensitive disk they need the same directory.",
					Marks: marksAgainst(n.Text, rival.Text),
				}
				if n.Role == inventory.Used {
					d.Suggestion = rival.Text
				}
				return d
			})
		}
	},
}
