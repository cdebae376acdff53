package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
)

// Miss is a consumer that reads a topic, and would not read its copy.
type Miss struct {
	// Consumer is the topic's name, or a pattern, as the consumer has it.
	Consumer *inventory.Name
	Journey  Journey
	Copy     Stop
}

// Misses returns each subscription in the input that would miss a copy after a failover.
func (a *Analysis) Misses() []Miss {
	var misses []Miss
	origins := a.Origins()
	for i := range a.names {
		n := &a.names[i]
		if n.Role != inventory.Used || n.Kind == inventory.Group || n.Access == inventory.Write || n.Facts != nil && n.Facts.Remote {
			continue
		}
		selects := func(name string) bool { return name == n.Text }
		if n.Kind == inventory.Pattern {
			compiled, err := pattern.Compile(n.Text, pattern.DialectOf(n.Flags))
			if err != nil {
				continue
			}
			selects = func(name string) bool { matches, _ := compiled.Matches(name); return matches }
		}
		for _, origin := range origins {
			if n.Cluster().IsKnownToDiffer(origin.On.id) || !selects(origin.Name) {
				continue
			}
			journey := a.Follow(origin)
			if j := slices.IndexFunc(journey.Stops, func(stop Stop) bool { return stop.IsCopy() && !selects(stop.Name) }); j >= 0 {
				misses = append(misses, Miss{n, journey, journey.Stops[j]})
				break
			}
		}
	}
	return misses
}

// Groups sorts the input's groups that may be on a flow's source by whether
// the flow translates their offsets.
func (a *Analysis) Groups(f *Flow) (checkpointed, others []string) {
	checkpointed, others = []string{}, []string{}
	for _, n := range a.groups {
		if n.Facts != nil && n.Facts.Remote || a.renamed(n.Cluster()).IsKnownToDiffer(f.Source.id) {
			continue
		}
		if f.Checkpoints && f.groups.decide(n.Text) == Copied {
			checkpointed = append(checkpointed, n.Text)
		} else {
			others = append(others, n.Text)
		}
	}
	slices.Sort(checkpointed)
	slices.Sort(others)
	return slices.Compact(checkpointed), slices.Compact(others)
}
