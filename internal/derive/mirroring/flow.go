// Package mirroring works out what MirrorMaker 2 does with a set of configs: which
// flows run between which clusters, and what happens to each topic.
package mirroring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/mirror"
)

// Flow is the copying of topics from one cluster to another.
type Flow struct {
	Source, Target *Cluster
	// Label is "A->B", with the aliases as the config lists them.
	Label string
	// ambiguous is whether another file has a flow with that label.
	ambiguous bool
	// Enabled is false for a flow that only carries heartbeats.
	Enabled bool
	// Unknown says why nothing can be predicted for the flow, if that is so.
	Unknown string
	// Loops is whether the flow is part of a loop.
	Loops bool
	// Class and Separator are the replication policy's.
	Class, Separator string
	// At is where the flow is switched on.
	At inventory.Value
	// Checkpoints, SyncsOffsets and SyncsACLs are what the flow does for a failover.
	Checkpoints, SyncsOffsets, SyncsACLs bool

	// index is its place in the topology's Flows.
	index int
	// The aliases are as the connector has them, which a config can override.
	sourceAlias, targetAlias string
	policy                   mirror.Policy
	behaviour                mirror.Behaviour
	// separatorAt is where Separator is set, if it is.
	separatorAt inventory.Value
	// topics has a filter for each source connector.
	topics           []filter
	groups           filter
	copiesHeartbeats bool
	// hasDottedInternalTopics is set if MirrorMaker's own topics ignore the separator.
	hasDottedInternalTopics bool
}

// Verdict is what a flow does with a topic, and why.
type Verdict uint8

// The verdicts.
const (
	Copied Verdict = iota
	CopiedAsHeartbeats
	Disabled
	Undecided
	NotSelected
	Excluded
	ExcludedByDefault
	Internal
	Cycle
)

const tooSlow = "the filter takes too long to match this name"

// Copies reports whether MirrorMaker asks the target for a copy.
func (v Verdict) Copies() bool { return v <= CopiedAsHeartbeats }

// String is a verdict's id in JSON.
func (v Verdict) String() string {
	return [...]string{
		"copied", "heartbeats", "disabled", "unchecked", "not-selected", "excluded", "excluded-by-default", "internal", "cycle",
	}[v]
}

// Decide asks MirrorSourceConnector's questions, with the user's own choices first.
func (f *Flow) Decide(topic string) Verdict {
	switch {
	case !f.Enabled:
		return Disabled
	case f.Unknown != "":
		return Undecided
	}
	verdict := f.filterVerdict(topic)
	if verdict.Copies() && f.isCycle(topic) {
		return Cycle
	}
	return verdict
}

// filterVerdict is Decide without the cycle test.
func (f *Flow) filterVerdict(topic string) Verdict {
	verdict := NotSelected
	for i := 0; i < len(f.topics) && verdict != Copied; i++ {
		if next := f.topics[i].decide(topic); next != NotSelected {
			verdict = next
		}
	}
	if verdict != Copied && f.copiesHeartbeats && f.policy.IsHeartbeats(topic) {
		verdict = CopiedAsHeartbeats
	}
	if (verdict.Copies() || verdict == ExcludedByDefault) && f.policy.IsInternal(topic) {
		return Internal
	}
	return verdict
}

// copies is Decide for a simulation: in a mesh, the cheap cycle test settles most names.
func (f *Flow) copies(topic string) bool {
	return f.runs() && !f.isCycle(topic) && f.filterVerdict(topic).Copies()
}

func (f *Flow) isCycle(topic string) bool {
	return mirror.IsCycle(f.policy, f.behaviour, f.sourceAlias, f.targetAlias, topic)
}

// Remote returns the name of a topic's copy.
func (f *Flow) Remote(topic string) string { return f.policy.RemoteName(f.sourceAlias, topic) }

// Reason explains a verdict on a topic, for tables and JSON. For a skipped topic
// it is a clause that can follow "because".
func (f *Flow) Reason(topic string, verdict Verdict) string {
	switch verdict {
	case Copied:
		return "copied"
	case CopiedAsHeartbeats:
		return "copied despite the filter, because it looks like a heartbeats topic"
	case Disabled:
		return "the flow is not enabled"
	case Undecided:
		return "unchecked: " + f.WhyUndecided()
	case NotSelected:
		return "the topics setting does not select it"
	case Excluded:
		return "topics.exclude matches it"
	case ExcludedByDefault:
		return "the default topics.exclude matches " + f.reservedPart(topic)
	case Internal:
		return f.reservedPart(topic) + " makes it look internal"
	default:
		return "it looks like a copy from " + f.mistakenAlias(topic)
	}
}

// WhyUndecided explains the verdict Undecided.
func (f *Flow) WhyUndecided() string { return cmp.Or(f.Unknown, tooSlow) }

// mistakenAlias returns the alias that the cycle test finds in a name.
func (f *Flow) mistakenAlias(topic string) string {
	for range len(topic) {
		source, _ := f.policy.Source(topic)
		if source == f.targetAlias {
			return source
		}
		topic, _ = f.policy.Upstream(topic)
	}
	return f.sourceAlias
}

// keepsNames reports whether an ordinary topic's copy has the topic's name.
func (f *Flow) keepsNames() bool { return f.Remote("orders") == "orders" }

func (f *Flow) runs() bool { return f.Enabled && f.Unknown == "" }

// PolicyName is the policy's class without its package.
func (f *Flow) PolicyName() string { return f.Class[strings.LastIndexByte(f.Class, '.')+1:] }

// Title is the label, and the file too if the label alone is not enough.
func (f *Flow) Title() string {
	if f.ambiguous {
		return f.Label + " of " + f.At.File.Path
	}
	return f.Label
}

func (f *Flow) causeDetail() string { return "on the flow " + f.Title() }

// affixes returns what the flow puts around a name. The identity policy does so for heartbeats alone.
func (f *Flow) affixes() (before, after string) {
	before, after, _ = strings.Cut(f.Remote("\x00heartbeats"), "\x00heartbeats")
	return before, after
}

// undo returns the shorter name of which the flow would make name.
func (f *Flow) undo(name string) (string, bool) {
	if f.policy == nil {
		return "", false
	}
	before, after := f.affixes()
	inner, hasBefore := strings.CutPrefix(name, before)
	inner, hasAfter := strings.CutSuffix(inner, after)
	return inner, hasBefore && hasAfter && inner != name && inner != "" && f.Remote(inner) == name
}

// spellsOut reports whether a name is written in the flow's list of topics.
func (f *Flow) spellsOut(n *inventory.Name) bool {
	return slices.ContainsFunc(f.topics, func(filter filter) bool {
		list := filter.written
		return list.IsSet() && n.Kind == inventory.Topic && list.Start <= n.Start && n.End <= list.End && n.File.Path == list.File.Path
	})
}
