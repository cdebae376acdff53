package ops

import (
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// coverage counts what happens to the listed topics.
type coverage struct {
	hasFlow        bool
	listed, copied int
	// leftBehind are the originals on a source cluster that get no copy at all.
	leftBehind int
}

// judge says "No problems" only if there are topics, and those that a flow could take are copied.
// A skip that the user asked for is no finding, but the headline must not hide it.
func (counts coverage) judge(result *engine.Result, remarks []string) judgement {
	j := judgementOf(result)
	j.Remarks = append(j.Remarks, remarks...)
	if j.Tone != "fine" {
		return j
	}
	switch {
	case !counts.hasFlow:
		j.Tally = "No flow copies topics"
	case counts.listed == 0:
		j.Tally = "No topics to check"
	case counts.leftBehind > 0:
		j.Tally = prose.Count(counts.leftBehind, "topic") + " not copied"
	case counts.copied == 0:
		j.Tally = "No topic is copied"
	default:
		return j
	}
	j.Tone = "note"
	return j
}

// assumeMaxLength gives every alias the max-length that a typed name would have, unless the config names its clusters
// after the aliases. It returns the remarks that say so.
func (s Settings) assumeMaxLength(settings *config.Config, aliases []string, isAlias func(string) bool) []string {
	assumed := s.clusterFor(settings, pastedPath)
	if assumed == nil || assumed.MaxLength == 0 || slices.ContainsFunc(settings.ClusterNames(), isAlias) {
		return nil
	}
	for _, alias := range aliases {
		settings.Clusters = append(settings.Clusters, config.Cluster{Name: alias, MaxLength: assumed.MaxLength})
	}
	return []string{"The config names no cluster after these aliases, so the max-length of its cluster " + glyph.Visible(assumed.Name) +
		" is assumed for every copy."}
}
