package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Change is a topic that one version copies on a flow, and another does not.
type Change struct {
	Flow  string `json:"flow"`
	Topic string `json:"topic"`
	// Starts is whether the newer version is the one that copies it.
	Starts bool `json:"starts"`
	// Reason is why the other version does not.
	Reason string `json:"reason"`
}

// Upgrade lists what changes between two analyses of one input. It leaves out
// the copies of a topic that is listed itself.
func Upgrade(older, newer *Analysis) []Change {
	changes := []Change{}
	for _, now := range newer.Flows {
		i := slices.IndexFunc(older.Flows, func(f *Flow) bool { return f.Label == now.Label && f.At == now.At })
		if i < 0 || !now.runs() || !older.Flows[i].runs() {
			continue
		}
		before := older.Flows[i]
		for _, t := range now.Source.Topics {
			if t.Refused || before.Source.byName[t.Name] == nil {
				continue
			}
			switch was, is := before.Decide(t.Name), now.Decide(t.Name); {
			case is.Copies() && !was.Copies():
				changes = append(changes, Change{now.Label, t.Name, true, before.Reason(t.Name, was)})
			case was.Copies() && !is.Copies():
				changes = append(changes, Change{now.Label, t.Name, false, now.Reason(t.Name, is)})
			}
		}
	}
	return changes
}

// findStrandedCheckpoints looks for a checkpoints topic from before Kafka 3.1, when that name ignored the separator.
func (t *Topology) findStrandedCheckpoints() {
	for _, f := range t.Flows {
		if !f.runs() || !f.Checkpoints || !f.separatorAt.IsSet() {
			continue
		}
		isListed := func(name string) bool { return f.Target.byName[name] != nil && f.Target.byName[name].Listed != nil }
		old, current := f.sourceAlias+".checkpoints.internal", f.policy.CheckpointsTopic(f.sourceAlias)
		if isListed(old) && !isListed(current) {
			problem := ConfigProblem{Kind: CheckpointsStranded, Flow: f.Label, Value: current, OtherValue: old, Meant: internalSeparatorKey}
			t.observations = append(t.observations, inventory.Observation{Subject: inventory.TextSubject(f.separatorAt), What: problem})
		}
	}
}
