package mirroring

import (
	"strings"

	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/mirror"
)

// reservedPart names the part of a name for which the flow takes it as internal, or excludes it by default.
func (f *Flow) reservedPart(topic string) string {
	for _, start := range []string{"__", "."} {
		if strings.HasPrefix(topic, start) {
			return "its prefix " + glyph.Quote(start)
		}
	}
	separator := f.Separator
	if f.hasDottedInternalTopics {
		separator = "."
	}
	for _, ending := range []string{separator + "checkpoints" + separator + "internal", ".replica"} {
		if strings.HasSuffix(topic, ending) {
			return "its ending " + glyph.Quote(ending)
		}
	}
	for _, ending := range []string{".internal", "-internal", separator + "internal"} {
		switch {
		case !strings.HasSuffix(topic, ending):
		case f.behaviour == mirror.Kafka39:
			return "its ending " + glyph.Quote(ending)
		default:
			return `its prefix "mm2" with its ending ` + glyph.Quote(ending)
		}
	}
	return "its name"
}

// CopiedFrom returns the version from which the flow copies the topic that it skips, if there is one.
func (s Skip) CopiedFrom() release.Version {
	f := s.Flow
	if s.Verdict != Internal || f.behaviour != mirror.Kafka39 {
		return release.Version{}
	}
	// All policies take the same names as internal, and the cycle test is strictest in the newest version.
	newer := mirror.Settings{Behaviour: mirror.Kafka40, Separator: f.Separator, DottedInternalTopics: f.hasDottedInternalTopics}
	passesFilters := mirror.Replicates(mirror.NewIdentity(f.sourceAlias, newer), mirror.Kafka40, f.sourceAlias, f.targetAlias, s.Name)
	if !passesFilters || mirror.IsCycle(f.policy, mirror.Kafka44, f.sourceAlias, f.targetAlias, s.Name) {
		return release.Version{}
	}
	return release.V(4, 0)
}
