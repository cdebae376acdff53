package mirroring

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
)

// isUsers reports whether a topic is one that somebody made on its cluster: no
// copy, and no tool's own.
func (t *Topology) isUsers(candidate *Topic) bool {
	return t.isOriginal(candidate) && !isToolsOwn(candidate.Name)
}

// isToolsOwn leaves "device.heartbeats" to the user, as only its ending is MirrorMaker's.
func isToolsOwn(name string) bool {
	tool := wellknown.Tool(name)
	return tool != "" && !strings.HasSuffix(name, ".heartbeats")
}

// userTopics returns the topics that people made on a cluster.
func (t *Topology) userTopics(c *Cluster) []*Topic {
	return slices.DeleteFunc(slices.Clone(c.Topics), func(candidate *Topic) bool { return !t.isUsers(candidate) })
}

// isUnrequestedSkip reports whether a topic is skipped although no setting of the user's says so.
func (v Verdict) isUnrequestedSkip() bool {
	return v == Cycle || v == Internal || v == ExcludedByDefault
}

// observeHop returns the Rename or unrequested Skip of a user's topic on the flow, if there is one.
func (f *Flow) observeHop(n *inventory.Name, verdict Verdict) []inventory.Observation {
	switch {
	case isToolsOwn(n.Text):
	case verdict.Copies() && f.keepsNames() && f.Remote(n.Text) != n.Text:
		return []inventory.Observation{{Subject: n.Subject(), What: Rename{f, f.Remote(n.Text)}}}
	case verdict.isUnrequestedSkip():
		return []inventory.Observation{{Subject: n.Subject(), What: Skip{f, n.Text, verdict}}}
	}
	return nil
}

// findSkipsAndRenames tries each user's topic on the flows from its own cluster.
func (t *Topology) findSkipsAndRenames() {
	for _, c := range t.Clusters {
		for _, own := range t.userTopics(c) {
			for _, f := range c.out {
				if !f.runs() {
					continue
				}
				verdict := f.Decide(own.Name)
				t.observations = append(t.observations, f.observeHop(own.Listed, verdict)...)
				if verdict == Undecided {
					t.unchecked = append(t.unchecked, inventory.Unchecked{
						Value: own.Listed.Value, Reason: f.causeDetail() + ", " + tooSlow,
					})
				}
			}
		}
	}
}

// findLaterSkips finds the topics that stop at a second or later hop, short of a
// cluster that they reach in no other way.
func (t *Topology) findLaterSkips() {
	type goal struct {
		origin *Topic
		on     *Cluster
	}
	var reached map[goal]bool
	for _, c := range t.Clusters {
		for _, f := range c.out {
			// A direct flow has been judged already, and in a full mesh that is all of them.
			direct := map[*Cluster]bool{f.Target: true}
			for _, in := range f.Target.in {
				direct[in.Source] = true
			}
			if len(direct) == len(t.Clusters) {
				continue
			}
			for _, copied := range c.Topics {
				origin := copied.Origin()
				if copied.From == nil || copied.Refused || direct[origin.On] || copied.hasBeenOn(f.Target) || !t.isUsers(origin) {
					continue
				}
				verdict := f.Decide(copied.Name)
				if !verdict.isUnrequestedSkip() {
					continue
				}
				if reached == nil {
					reached = map[goal]bool{}
					for _, c := range t.Clusters {
						for _, each := range c.Topics {
							reached[goal{each.Origin(), c}] = true
						}
					}
				}
				if here := (goal{origin, f.Target}); !reached[here] {
					reached[here] = true
					t.observe(origin.Listed.Subject(), Skip{f, copied.Name, verdict})
				}
			}
		}
	}
}

func (t *Topology) findMerges(arrivals []arrival) {
	reported := map[*Topic]bool{}
	for _, a := range arrivals {
		first, second := a.at.Origin(), a.from.Origin()
		if reported[a.at] || a.via.Loops || first.Role() == inventory.Used || second.Role() == inventory.Used ||
			first.Listed == nil || second.Listed == nil || first.Own || t.isHeartbeats(first.Name) || a.from.hasBeenOn(a.at.On) {
			continue
		}
		reported[a.at] = true
		merged := &inventory.Name{Value: second.Listed.WithText(a.at.Name), Role: inventory.Derived}
		t.observe(merged.Subject(), Merge{On: a.at.On, First: Writer{a.at.Via, first}, Second: Writer{a.via, second}})
	}
}
