package mirroring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/text/glyph"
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
		t.unchecked = append(t.unchecked, inventory.Unchecked{Value: s.unsure.At, Reason: "the search for loops found none, and could not rule one out"})
	}
}

// isProvablySafe holds when every flow marks copies in one way that all can read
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
	if s.steps++; s.steps > maxSteps {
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
	var echo *inventory.Fault
	var turns [][]*Flow
	for turn := range ring {
		turned := slices.Concat(ring[turn:], ring[:turn])
		turns = append(turns, turned)
		for _, name := range slices.Concat(s.examplesFor(turned[0]), shared) {
			if s.report(ring, turned, name) {
				return
			}
			if echo == nil {
				echo = echoOf(turned, name)
			}
		}
	}
	for _, turned := range turns {
		if turned[0].Source.byName["heartbeats"] != nil && s.report(ring, turned, "heartbeats") {
			return
		}
	}
	if echo != nil {
		s.faults = append(s.faults, *echo)
	}
}

// echoOf reports a name that comes back to its own cluster unrecognised, though
// it then goes no further.
func echoOf(ring []*Flow, name string) *inventory.Fault {
	first, last := ring[0], ring[len(ring)-1]
	for _, f := range ring {
		if !f.copies(name) {
			return nil
		}
		name = f.Remote(name)
	}
	return &inventory.Fault{
		Rule: configRule, Milder: true, Subject: inventory.TextSubject(last.At), Related: []inventory.Subject{inventory.TextSubject(first.At)},
		Message: fmt.Sprintf("topics come back to their own cluster %s as copies, such as %s", first.Source.Alias, glyph.Quote(name)),
		Help:    "A consumer of a topic and its copies then reads each record twice. " + whyUnrecognised(ring),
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
			if s.steps += 20; filter.include == nil || s.steps > maxSteps {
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

// report sends a name round a ring, and records a loop if it never stops. The finding
// sits on the ring as it was found, so that no new topic moves it out of a baseline.
func (s *loopSearch) report(found, ring []*Flow, name string) bool {
	chain := []string{name + " on " + ring[0].Source.Alias}
	current, hops := name, 0
	for len(current) <= topic.MaxLength && (hops != len(ring) || current != name) && hops < 1000 {
		f := ring[hops%len(ring)]
		if !f.copies(current) {
			return false
		}
		if current, hops = f.Remote(current), hops+1; hops <= len(ring)+1 {
			chain = append(chain, glyph.Shorten(current, 64)+" on "+f.Target.Alias)
		}
	}
	if current != name && hops < 2*len(ring) {
		return false // Too long before it has shown anything.
	}
	var labels []string
	fault := inventory.Fault{Rule: "mirror-loop", Subject: inventory.TextSubject(found[0].At)}
	for _, f := range found {
		if f.Loops, labels = true, append(labels, f.Label); f != found[0] {
			fault.Related = append(fault.Related, inventory.TextSubject(f.At))
		}
	}
	if current == name {
		fault.Message = "records circulate without end: " + strings.Join(chain, " → ")
		fault.Help = "These flows keep a topic's name, so none can tell a copy from the original. Give them filters that share no topic, or use the default policy."
	} else {
		fault.Message = "a topic is copied without end: " + strings.Join(chain, " → ") + " → …"
		fault.Help = fmt.Sprintf("It stops only after %d copies, when the name passes %d characters. %s", hops-1, topic.MaxLength, whyUnrecognised(ring))
	}
	slices.Sort(labels)
	fault.Detail = strings.Join(labels, " ")
	s.faults = append(s.faults, fault)
	return true
}

func whyUnrecognised(ring []*Flow) string {
	for i, f := range ring {
		next := ring[(i+1)%len(ring)]
		switch {
		case f.Separator == "":
			return "With an empty separator, no alias of more than one character is recognised."
		case strings.Contains(f.sourceAlias, f.Separator):
			return fmt.Sprintf("The alias %s holds the separator %s, so it is never recognised. Change one of the two.", glyph.Quote(f.sourceAlias), glyph.Quote(f.Separator))
		case f.Separator != next.Separator || f.Class != next.Class:
			return "The flows differ in policy or separator, so they do not recognise each other's copies."
		case f.targetAlias != next.sourceAlias:
			return fmt.Sprintf("One cluster is called both %s and %s. Give it one alias everywhere.", glyph.Quote(f.targetAlias), glyph.Quote(next.sourceAlias))
		}
	}
	return "The policy does not recognise its own copies: run topicvet mirror verify."
}
