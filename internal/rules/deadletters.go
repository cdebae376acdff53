package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func connectorFile(class string, settings ...string) string {
	return "-- connector.properties --\nconnector.class=" + class + "\n" + strings.Join(settings, "\n")
}

var dlqLoop = Rule{
	ID:            "dlq-loop",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "A sink reads its own dead-letter topic.",
	What:          "Reports a sink connector whose dead-letter topic is listed in topics or matched by topics.regex.",
	Why:           "A record that fails would be read again and fail again, forever. Connect refuses such a connector.",
	Fix:           "Remove the dead-letter topic from the subscription, or give it a name that the subscription does not select.",
	Bad:           connectorFile("FileStreamSink", "topics.regex=orders.*", "errors.deadletterqueue.topic.name=orders-dlq"),
	Want:          `error at connector.properties:3:35 on "orders-dlq"`,
	Good:          connectorFile("FileStreamSink", "topics.regex=orders.*", "errors.deadletterqueue.topic.name=dlq-orders"),
	CheckAll: func(r *Reporter) {
		for _, sink := range connect.Sinks(r.Inventory) {
			dead := sink.DeadLetters
			if dead == nil {
				continue
			}
			if i := slices.IndexFunc(sink.Listed, func(n *inventory.Name) bool { return n.Text == dead.Text }); i >= 0 {
				r.reportLoop(dead, sink.Listed[i], "topics lists it", "Remove it from topics, or use another topic.")
			} else if sink.Selects(dead.Text) {
				r.reportLoop(dead, sink.Regex, "topics.regex matches it", "Narrow the regex, or use a name that it does not match.")
			}
		}
	},
}

func (r *Reporter) reportLoop(dead, subscription *inventory.Name, how, remedy string) {
	r.Report(dead, func() Description {
		return Description{
			Message: fmt.Sprintf("the sink reads its own dead-letter topic %s: %s", glyph.Quote(dead.Text), how),
			Help:    "Connect refuses the connector, because a record that fails would be read again forever. " + remedy,
			Related: inventory.Subjects(subscription),
		}
	})
}
