package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/topic"
)

// IsSource reports whether an enabled flow leaves the cluster.
func (c *Cluster) IsSource() bool { return len(c.out) > 0 }

// ToolOf returns the tool that names its own topics like this, or "".
func ToolOf(name string) string {
	if !isToolsOwn(name) {
		return ""
	}
	return wellknown.Tool(name)
}

// IsMirrorMakers reports whether MirrorMaker made a topic: for itself, or as a copy.
func (t *Topology) IsMirrorMakers(candidate *Topic) bool {
	return candidate.From != nil || candidate.Own || t.isHeartbeats(candidate.Name) || candidate.passesForCopy()
}

// passesForCopy reports whether a flow would make the topic, unless that flow's source is known not to have its original.
func (t *Topic) passesForCopy() bool {
	return slices.ContainsFunc(t.On.in, func(f *Flow) bool {
		upstream, ok := f.undo(t.Name)
		return ok && (!f.Source.Listed || f.Source.byName[upstream] != nil)
	})
}

// isOriginal reports whether a topic is listed, and people or a tool other than MirrorMaker made it.
func (t *Topology) isOriginal(candidate *Topic) bool {
	return candidate.Listed != nil && !t.IsMirrorMakers(candidate) && topic.Validate(candidate.Name) == nil
}

// Originals are the Origins and, among them, the listed topics of other tools.
func (t *Topology) Originals() []*Topic {
	var originals []*Topic
	for _, c := range t.Clusters {
		for _, candidate := range c.Topics {
			if c.IsSource() && t.isOriginal(candidate) {
				originals = append(originals, candidate)
			}
		}
	}
	return originals
}

// CopiedTopics returns the topics of which some cluster accepts a copy.
func (a *Analysis) CopiedTopics() map[*Topic]bool {
	copied := map[*Topic]bool{}
	for _, c := range a.Clusters {
		for _, made := range c.Topics {
			if made.From != nil && !made.Refused {
				copied[made.From] = true
			}
		}
	}
	for _, later := range a.arrivals {
		if !later.at.Refused {
			copied[later.from] = true
		}
	}
	return copied
}
