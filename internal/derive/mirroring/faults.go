package mirroring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// isUsers reports whether a topic is one that somebody made on its cluster: no
// copy, and no tool's own.
func (t *Topology) isUsers(candidate *Topic) bool {
	if candidate.Listed == nil || candidate.From != nil || candidate.Own || topic.Validate(candidate.Name) != nil || t.isHeartbeats(candidate.Name) {
		return false
	}
	// It passes for a copy if a flow would make it, unless that flow's source is known not to have it.
	return !slices.ContainsFunc(candidate.On.in, func(f *Flow) bool {
		upstream, ok := f.undo(candidate.Name)
		return ok && (!f.Source.Listed || f.Source.byName[upstream] != nil)
	}) && !isToolsOwn(candidate.Name)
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

// hopFaults returns what is amiss when a flow meets a user's topic.
func (f *Flow) hopFaults(n *inventory.Name, verdict Verdict) []inventory.Fault {
	if isToolsOwn(n.Text) {
		return nil
	}
	if verdict.Copies() && f.keepsNames() && f.Remote(n.Text) != n.Text {
		return []inventory.Fault{{
			Rule: "mirror-renamed", Subject: n.Subject(), Detail: f.Label,
			Message: fmt.Sprintf("%s becomes %s on %s, though the policy keeps names", glyph.Quote(n.Text), glyph.Quote(f.Remote(n.Text)), f.Target.Alias),
			Help:    `It prefixes every name that ends in "heartbeats". After a failover, clients of this topic look for the wrong name.`,
		}}
	}
	return f.skipped(n, n.Text, verdict)
}

// skipped reports a verdict that nobody asked for. name is n, or a copy of it.
func (f *Flow) skipped(n *inventory.Name, name string, verdict Verdict) []inventory.Fault {
	var help string
	switch verdict {
	case Cycle:
		help = "MirrorMaker cannot tell a segment of a name from an alias. Change the alias or the separator, or name the topic otherwise."
	case Internal:
		help = "No filter can bring such a name back. Name the topic otherwise."
	case ExcludedByDefault:
		help = "Set topics.exclude yourself, which replaces the default list."
	default:
		return nil
	}
	subject := "it"
	if name != n.Text {
		subject = "its copy " + glyph.Quote(name)
	}
	return []inventory.Fault{{
		Rule: "mirror-skipped", Subject: n.Subject(), Detail: f.Label, Help: help,
		Message: fmt.Sprintf("%s never reaches %s: on the flow %s, %s is %s", glyph.Quote(n.Text), f.Target.Alias, f.Title(), subject, f.Reason(name, verdict)),
	}}
}

// findHopFaults judges each user's topic on the flows from its own cluster.
func (t *Topology) findHopFaults() {
	for _, c := range t.Clusters {
		for _, own := range t.userTopics(c) {
			for _, f := range c.out {
				if !f.runs() {
					continue
				}
				verdict := f.Decide(own.Name)
				if t.faults = append(t.faults, f.hopFaults(own.Listed, verdict)...); verdict == Undecided {
					t.unchecked = append(t.unchecked, inventory.Unchecked{Value: own.Listed.Value, Reason: "on the flow " + f.Title() + ", " + tooSlow})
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
				faults := f.skipped(origin.Listed, copied.Name, f.Decide(copied.Name))
				if faults != nil && reached == nil {
					reached = map[goal]bool{}
					for _, c := range t.Clusters {
						for _, each := range c.Topics {
							reached[goal{each.Origin(), c}] = true
						}
					}
				}
				if here := (goal{origin, f.Target}); faults != nil && !reached[here] {
					reached[here], t.faults = true, append(t.faults, faults...)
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
		fault := inventory.Fault{
			Rule: "mirror-merge", Subject: (&inventory.Name{Value: second.Listed.WithText(a.at.Name), Role: inventory.Derived}).Subject(),
			Detail: a.at.On.Alias, Related: inventory.Subjects(first.Listed),
			Message: fmt.Sprintf("%s on %s is written from both %s and %s", glyph.Quote(a.at.Name), a.at.On.Alias, first.On.Alias, second.On.Alias),
			Help:    "The records of two topics are interleaved, and no consumer's offsets can be translated. Use a policy that keeps them apart, or filter one out.",
		}
		if first == second {
			fault.Milder, fault.Related = true, nil
			fault.Message = fmt.Sprintf("%s on %s gets each record twice, by %s and by %s", glyph.Quote(a.at.Name), a.at.On.Alias, a.at.Via.Label, a.via.Label)
			fault.Help = "Leave the topic out of one of the two flows."
		}
		t.faults = append(t.faults, fault)
	}
}
