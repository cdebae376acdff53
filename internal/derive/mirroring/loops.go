package mirroring

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/topic"
)

// maxSteps bounds the search for loops. Short rings are tried first: in a dense
// mesh any fault shows in those, and a sparse one is searched in full.
const maxSteps = 50_000

type loopSearch struct {
	*Topology
	steps    int
	rank     map[*Cluster]int
	examples map[*Flow][]string
	// unsure is a flow of a ring that could not be settled.
	unsure *Flow
}

// findLoops tries example names on each ring of flows.
func (t *Topology) findLoops() {
	if t.isProvablySafe() {
		return
	}
	s := loopSearch{Topology: t, rank: map[*Cluster]int{}, examples: map[*Flow][]string{}}
	for i, c := range t.Clusters {
		s.rank[c] = i
	}
	for length := 1; length <= len(t.Clusters); length++ {
		for _, f := range t.Flows {
			s.extend([]*Flow{f}, length)
		}
	}
	if s.unsure != nil && !slices.ContainsFunc(t.Flows, func(f *Flow) bool { return f.Loops }) {
		const reason = "no loop was found, but the search could not be completed"
		t.unchecked = append(t.unchecked, inventory.Unchecked{Value: s.unsure.At, Reason: reason})
	}
}

// isProvablySafe is true when every flow marks copies in one way that all can read
// back, and each cluster has one alias: no name then returns to a cluster.
func (t *Topology) isProvablySafe() bool {
	var first *Flow
	for _, f := range t.Flows {
		if !f.runs() {
			continue
		}
		if first == nil {
			first = f
		}
		remote := f.Remote("orders")
		source, _ := f.policy.Source(remote)
		upstream, _ := f.policy.Upstream(remote)
		if f.Class != first.Class || f.Separator != first.Separator || f.keepsNames() || source != f.sourceAlias || upstream != "orders" ||
			slices.ContainsFunc(f.Source.in, func(in *Flow) bool { return in.targetAlias != f.sourceAlias }) {
			return false
		}
	}
	return true
}

// extend grows a path into rings of a length, each from its first cluster.
func (s *loopSearch) extend(path []*Flow, length int) {
	start, last := path[0].Source, path[len(path)-1]
	if !last.runs() || last.Loops || path[0].Loops || s.rank[last.Target] < s.rank[start] {
		return
	}
	s.steps++
	if s.steps > maxSteps {
		s.unsure = last
		return
	}
	switch {
	case len(path) == length && last.Target == start:
		s.try(path)
	case len(path) < length && !slices.ContainsFunc(path, func(f *Flow) bool { return f.Source == last.Target }):
		for _, next := range last.Target.out {
			s.extend(append(path, next), length)
		}
	}
}

func (s *loopSearch) try(ring []*Flow) {
	shared := s.sharedExamples(ring)
	var returned *inventory.Observation
	var turns [][]*Flow
	for turn := range ring {
		turned := slices.Concat(ring[turn:], ring[:turn])
		turns = append(turns, turned)
		for _, name := range slices.Concat(s.examplesFor(turned[0]), shared) {
			if loop, found := loopOf(turned, name); found {
				s.addLoop(ring, loop)
				return
			}
			if returned == nil {
				returned = returnOf(turned, name)
			}
		}
	}
	for _, turned := range turns {
		if loop, found := loopOf(turned, "heartbeats"); found && turned[0].Source.byName["heartbeats"] != nil {
			s.addLoop(ring, loop)
			return
		}
	}
	if returned != nil {
		s.observations = append(s.observations, *returned)
	}
}

// addLoop places a loop on the ring as it was found, and not where the example
// starts, so that no new topic moves the finding out of a baseline.
func (s *loopSearch) addLoop(ring []*Flow, loop Loop) {
	for _, f := range ring {
		f.Loops = true
	}
	loop.Ring = slices.Clone(ring)
	s.observe(inventory.TextSubject(ring[0].At), loop)
}

// returnOf returns a Return if a name is copied once around a ring, or else nil.
func returnOf(ring []*Flow, name string) *inventory.Observation {
	for _, f := range ring {
		if !f.copies(name) {
			return nil
		}
		name = f.Remote(name)
	}
	last := ring[len(ring)-1]
	return &inventory.Observation{
		Subject: inventory.TextSubject(last.At), What: Return{First: ring[0], Copy: name, Mismatch: mismatchOf(ring)},
	}
}

// examplesFor returns a few of the source's topics that a flow copies, and a made-up one.
func (s *loopSearch) examplesFor(f *Flow) []string {
	if s.examples[f] == nil {
		names := []string{}
		for _, t := range f.Source.Topics {
			if len(names) < 16 && !t.Own && len(t.Name) < 100 && f.Decide(t.Name) == Copied {
				names = append(names, t.Name)
			}
		}
		s.examples[f] = append(append(names, "orders"), s.sharedExamples([]*Flow{f})...)
	}
	return s.examples[f]
}

// Names that no policy copies, or that the identity policy treats apart.
const specialNames = `(__|\.).*|.*(internal|heartbeats)`

// sharedExamples returns names that pass the filters of all of some flows.
func (s *loopSearch) sharedExamples(flows []*Flow) []string {
	special, _ := pattern.Compile(specialNames, pattern.Java)
	var names []string
	var choose func(flows []*Flow, all, none []*pattern.Pattern)
	choose = func(flows []*Flow, all, none []*pattern.Pattern) {
		for _, filter := range flows[0].topics {
			s.steps += 20
			if filter.include == nil || s.steps > maxSteps {
				continue
			}
			all, none := append(slices.Clip(all), filter.include), slices.Clip(none)
			if filter.exclude != nil {
				none = append(none, filter.exclude)
			}
			switch name, found, certain := pattern.Example(all, none); {
			case found && len(flows) == 1:
				names = append(names, name)
			case found:
				choose(flows[1:], all, none)
			case !certain:
				s.unsure = flows[0]
			}
		}
	}
	choose(flows, nil, []*pattern.Pattern{special})
	return names
}

// loopOf sends a name around a ring, and reports whether the flows never stop it.
func loopOf(ring []*Flow, name string) (Loop, bool) {
	start := []Step{{name, ring[0].Source.Alias}}
	current := name
	hops := 0
	for len(current) <= topic.MaxLength && (hops != len(ring) || current != name) && hops < 1000 {
		f := ring[hops%len(ring)]
		if !f.copies(current) {
			return Loop{}, false
		}
		current = f.Remote(current)
		hops++
		if hops <= len(ring)+1 {
			start = append(start, Step{current, f.Target.Alias})
		}
	}
	if current != name && hops < 2*len(ring) {
		return Loop{}, false // The name became too long before it could show a loop.
	}
	return Loop{Start: start, KeepsName: current == name, Copies: hops - 1, Mismatch: mismatchOf(ring)}, true
}

func mismatchOf(ring []*Flow) Mismatch {
	for i, f := range ring {
		next := ring[(i+1)%len(ring)]
		switch {
		case f.Separator == "":
			return Mismatch{Kind: EmptySeparator}
		case strings.Contains(f.sourceAlias, f.Separator):
			return Mismatch{Kind: AliasContainsSeparator, Alias: f.sourceAlias, Separator: f.Separator}
		case f.Separator != next.Separator || f.Class != next.Class:
			return Mismatch{Kind: FlowsNameDifferently}
		case f.targetAlias != next.sourceAlias:
			return Mismatch{Kind: TwoAliases, Alias: f.targetAlias, OtherAlias: next.sourceAlias}
		}
	}
	return Mismatch{Kind: PolicyCannotReadBack}
}
