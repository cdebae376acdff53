package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const minInSyncKey = "min.insync.replicas"

var topicDurability = Rule{
	ID:       "topic-durability",
	Remedy:   NewSetting,
	Severity: Warning,
	Summary:  "min.insync.replicas leaves no spare replica.",
	What: "Reports a topic whose min.insync.replicas is at least its number of replicas. Both must be set. One replica with " +
		"a minimum of one passes, because no lower value exists.",
	Why: "If the two are equal, writes with acks=all fail whenever one broker is down, as in every rolling restart. If the " +
		"minimum is higher, the broker creates the topic and silently uses the number of replicas instead.",
	Fix:  "Lower min.insync.replicas, or add replicas. A common choice is three replicas and a minimum of two.",
	Bad:  ordersManifest("config: {min.insync.replicas: 3}"),
	Want: `warning at topics.yaml:5:35 on "3"`,
	Good: ordersManifest("config: {min.insync.replicas: 2}"),
	CheckAll: eachResource(func(r *Reporter, n *inventory.Name, d *inventory.Declaration) {
		stated := d.Settings.Get(minInSyncKey)
		minimum, _ := topicconfig.ParseCount(stated.Text)
		replicas, _ := topicconfig.ParseCount(d.Replicas.Text)
		if !edition.Light && r.Live != nil {
			r.checkLiveCopies(n, minimum, replicas)
		}
		if replicas > 0 && minimum >= max(replicas, 2) {
			r.Add(Finding{Subject: n.Subject(), Detail: minInSyncKey, Describe: func() Description {
				described := describeDurability(n, minimum, replicas, stated.Span)
				if !edition.Light && r.Live != nil {
					described.Help = r.Live.durabilityHelp(described.Help)
				}
				return described
			}})
		}
	}),
}

func describeDurability(n *inventory.Name, minimum, replicas int, at inventory.Span) Description {
	fault, effect := "leaves no spare replica", "Writes with acks=all fail whenever one of its brokers is down."
	if minimum > replicas {
		fault = "can never be met"
		effect = fmt.Sprintf("From Kafka 3.7 the broker silently treats it as %d. Before that, every write with acks=all fails.", replicas)
	}
	return Description{
		Message: fmt.Sprintf("%s has %s, so %s=%d %s", glyph.Quote(n.Text), prose.Count(replicas, "replica"), minInSyncKey, minimum, fault),
		Help:    fmt.Sprintf("%s Lower it to %d, or use %d replicas.", effect, max(replicas-1, 1), int64(minimum)+1),
		At:      at,
	}
}
