package mirroring

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/mirror"
)

// The types in this file, and ConfigProblem, are the What of an inventory.Observation.

// Skip is a flow that does not copy a topic.
type Skip struct {
	Flow *Flow
	// Name is the subject's name on the flow's source. It differs after an earlier hop.
	Name    string
	Verdict Verdict
}

// Rename is a flow that changes the subject's name, although its policy keeps other names.
type Rename struct {
	Flow *Flow
	To   string
}

// Merge is a topic that two flows copy into.
type Merge struct {
	On            *Cluster
	First, Second Writer
}

// Writer is a flow that writes a topic, and the original topic of the records.
type Writer struct {
	Flow   *Flow
	Origin *Topic
}

// Uncovered is a topic that does not meet a Requirement. If neither Failed nor
// Skip is set, no enabled flow leads to the target.
type Uncovered struct {
	Requirement
	// Failed is a copy that the target refuses, or that a live target does not have.
	Failed *Topic
	Skip   *Skip
	// Uncertain is set if the analysis is incomplete, so a copy may exist after all.
	Uncertain bool
}

// Loop is a ring of flows that copies a topic forever.
type Loop struct {
	Ring []*Flow
	// Start is the first steps of one topic around the ring.
	Start []Step
	// KeepsName is set if the topic returns under its own name. Otherwise the name
	// grows, and Copies is how many are made before it is too long.
	KeepsName bool
	Copies    int
	Mismatch  Mismatch
}

// Step is a topic's name on one cluster.
type Step struct{ Name, Cluster string }

// Labels identifies the ring, whichever flow it starts with.
func (l Loop) Labels() string {
	var labels []string
	for _, f := range l.Ring {
		labels = append(labels, f.Label)
	}
	slices.Sort(labels)
	return strings.Join(labels, " ")
}

// Return is a ring of flows that copies a topic back to its own cluster, and no further.
type Return struct {
	First *Flow
	// Copy is an example of such a copy's name.
	Copy     string
	Mismatch Mismatch
}

// Mismatch is why a ring of flows does not recognise its own copies.
type Mismatch struct {
	Kind                         MismatchKind
	Alias, OtherAlias, Separator string
}

// MismatchKind says which fields of a Mismatch are set.
type MismatchKind uint8

// The kinds of mismatch.
const (
	PolicyCannotReadBack MismatchKind = iota
	EmptySeparator
	AliasContainsSeparator // Alias contains Separator.
	FlowsNameDifferently
	TwoAliases // Alias and OtherAlias are one cluster.
)

func (t *Topology) observe(subject inventory.Subject, what any) {
	t.observations = append(t.observations, inventory.Observation{Subject: subject, What: what})
}

// identityOf returns a comparable value that is the same for one fact under
// every behaviour. Pointers are not, as each behaviour has flows of its own.
func identityOf(what any) any {
	switch what := what.(type) {
	case Skip:
		return [2]string{"skip", what.Flow.Label}
	case Rename:
		return [2]string{"rename", what.Flow.Label}
	case Loop:
		return [2]string{"loop", what.Labels()}
	case Return:
		return [3]string{"return", what.First.Source.Alias, what.Copy}
	}
	return what
}

// acrossVersions returns each observation once, as the newest version has it.
// One that is true on only some of the versions lists them.
func acrossVersions(byBehaviour map[mirror.Behaviour][]inventory.Observation, versions []release.Version) []inventory.Observation {
	type key struct {
		what    any
		subject inventory.Value
	}
	var all []inventory.Observation
	index := map[key]int{}
	for _, version := range slices.Backward(versions) {
		for _, observation := range byBehaviour[BehaviourOf(version)] {
			k := key{identityOf(observation.What), *observation.Subject.Value}
			i, known := index[k]
			if !known {
				i = len(all)
				index[k] = i
				all = append(all, observation)
			}
			if !slices.Contains(all[i].OnlyOn, version.String()) {
				all[i].OnlyOn = slices.Insert(all[i].OnlyOn, 0, version.String())
			}
		}
	}
	for i := range all {
		if len(all[i].OnlyOn) == len(versions) {
			all[i].OnlyOn = nil
		}
	}
	return all
}
