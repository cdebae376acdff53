package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func topologyWithStore(store string) string {
	return "-- topics.txt --\napplication.id=counter\n-- topology.txt --\nSub-topology: 0\n  Source: in (topics: [parcels])\n" +
		"  Processor: count (stores: [" + store + "])"
}

const nameOperatorHelp = "Name it with Materialized.as, Grouped.as, Repartitioned.as, StreamJoined.withStoreName or TableJoined.as."

var streamsUnnamed = Rule{
	ID:       "streams-unnamed",
	Severity: Warning,
	Summary:  "A Streams topic has a generated number instead of a name.",
	What:     "Reports an internal topic in a topology whose name contains an operator's number.",
	Why: "The number counts the operators of the whole topology, so adding an earlier operator renames the topic. The " +
		"application then starts with empty state, and the old topic remains.",
	Fix: "Name the operator with Materialized.as, Grouped.as, Repartitioned.as, StreamJoined.withStoreName or " +
		"TableJoined.as. If the application is already running, use exactly the name that it has now.",
	Bad:  topologyWithStore("KSTREAM-AGGREGATE-STATE-STORE-0000000001"),
	Want: `warning at topology.txt:3:30 on "KSTREAM-AGGREGATE-STATE-STORE-0000000001"`,
	Good: topologyWithStore("parcel-counts"),
	CheckAll: func(r *Reporter) {
		if len(r.Topologies) == 0 {
			return
		}
		for n := range r.topics(Requested) {
			if change, renamed := r.Renumbered[n.Text]; renamed && n.Is(inventory.Numbered) {
				r.reportRenumbered(n, change)
			} else if n.Is(inventory.Numbered) {
				r.Report(n, func() Description {
					return Description{
						Message: glyph.Quote(n.Text) + " is numbered, and is renamed when the topology changes",
						Help:    nameOperatorHelp + " If the application is already running, use exactly the name that it has now.",
					}
				})
			}
		}
	},
}

func (r *Reporter) reportRenumbered(n *inventory.Name, change streams.Change) {
	severity, loss := Warning, "Records that are still in the old topic are never processed."
	if change.Kind == streams.Changelog {
		severity, loss = Error, "The state stays in the old topic, and the application starts with none."
	}
	r.Add(Finding{Subject: n.Subject(), Severity: severity, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("the change renames %s to %s", glyph.Quote(change.From), glyph.Quote(n.Text)),
			Help:    loss + " To keep the topic, give the operator its old generated name.",
		}
	}})
}

var streamsPrefix = Rule{
	ID:            "streams-prefix",
	Remedy:        Workaround,
	HelpOnCluster: "The reset tool goes by the prefix. Give it --internal-topics, and try --dry-run first.",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "One application.id, followed by a hyphen, is the start of another.",
	What:          "Reports two application ids on one cluster, such as router and router-eu.",
	Why: "The reset tool deletes every topic that starts with <application.id>- and ends like an internal topic. So " +
		"resetting router deletes the state of router-eu. A prefixed ACL for the first id also covers the second.",
	Fix:      "Choose ids so that neither is the start of the other.",
	Bad:      "application.id=router\napplication.id=router-eu",
	Want:     `warning at topics.txt:2:16 on "router-eu"`,
	Good:     "application.id=router-us\napplication.id=router-eu",
	CheckAll: checkStreamsPrefix,
}

func checkStreamsPrefix(r *Reporter) {
	var ids []*inventory.Name
	position := map[string]int{}
	for _, id := range r.groups {
		if _, seen := position[id.Text]; id.Is(inventory.ApplicationID) && !seen && len(id.Text) <= maxApplicationID {
			position[id.Text] = len(ids)
			ids = append(ids, id)
		}
	}
	for i, long := range ids {
		for end := range len(long.Text) {
			j, found := position[long.Text[:end]]
			if long.Text[end] != '-' || !found || !long.IsComparedWith(ids[j]) {
				continue
			}
			short, later, earlier := ids[j], ids[max(i, j)], ids[min(i, j)]
			r.Add(Finding{Subject: later.Subject(), Detail: earlier.Text, Describe: func() Description {
				return Description{
					Message: fmt.Sprintf("resetting the application %s deletes the internal topics of %s", glyph.Quote(short.Text), glyph.Quote(long.Text)),
					Help: "The reset tool selects topics by the prefix " + glyph.Quote(short.Text+"-") +
						". Choose ids so that neither is the start of the other.",
					Related: inventory.Subjects(earlier),
				}
			}})
		}
	}
}
