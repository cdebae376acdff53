package mirroring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Requirement is that every user's topic of one cluster has a copy on another.
type Requirement struct{ Source, Target string }

// ParseRequirement reads "A:B".
func ParseRequirement(text string) (Requirement, error) {
	source, target, _ := strings.Cut(text, ":")
	if source == "" || target == "" || source == target {
		return Requirement{}, fmt.Errorf(`%s is not two aliases, as in "primary:backup"`, glyph.Quote(text))
	}
	return Requirement{source, target}, nil
}

// whyUnprovable returns "" if the input is enough to judge a requirement.
func (t *Topology) whyUnprovable(required Requirement) string {
	for _, alias := range []string{required.Source, required.Target} {
		if t.Named(alias) == nil {
			return "no MirrorMaker config that was read has the alias " + glyph.Quote(alias)
		}
	}
	if !t.KnowsTopicsOf(required.Source) {
		return "the topics of " + required.Source + " are not known"
	}
	if !t.HasOwnTopics(required.Source) {
		return "no topic of " + required.Source + " itself is listed"
	}
	return ""
}

// HasOwnTopics reports whether an alias is known to have a topic that a requirement would apply to.
func (t *Topology) HasOwnTopics(alias string) bool {
	return slices.ContainsFunc(t.Named(alias), func(c *Cluster) bool { return slices.ContainsFunc(c.Topics, t.needsCopy) })
}

// hasAliasesOf reports whether the configs have both clusters of a requirement.
func (t *Topology) hasAliasesOf(required Requirement) bool {
	return t.Named(required.Source) != nil && t.Named(required.Target) != nil
}

func (a *Analysis) findUncovered(required Requirement) {
	if why := a.whyUnprovable(required); why != "" {
		if len(a.Flows) > 0 {
			reason := fmt.Sprintf("a copy of %s on %s is required, but %s", required.Source, required.Target, why)
			a.unchecked = append(a.unchecked, inventory.Unchecked{Value: a.Flows[0].At, Reason: reason})
		}
		return
	}
	targets := a.Named(required.Target)
	covered := map[*Topic]bool{}
	failed := map[*Topic]*Topic{}
	note := func(from, made *Topic) {
		if made.outcome() != Arrives {
			failed[from.Origin()] = made
			return
		}
		covered[from.Origin()] = true
	}
	for _, target := range targets {
		for _, made := range target.Topics {
			if made.From != nil {
				note(made.From, made)
			}
		}
	}
	for _, later := range a.arrivals {
		if slices.Contains(targets, later.at.On) {
			note(later.from, later.at)
		}
	}
	// Clusters that share an alias share its list of topics.
	reported := map[*inventory.Name]bool{}
	for _, source := range a.Named(required.Source) {
		for _, own := range source.Topics {
			if !a.needsCopy(own) || covered[own] || reported[own.Listed] {
				continue
			}
			uncovered := Uncovered{Requirement: required, Failed: failed[own]}
			if uncovered.Failed == nil {
				uncovered.Skip = a.skipBefore(targets, own)
			}
			// Such a topic is copied into the one that it came from.
			if uncovered.Failed == nil && uncovered.Skip == nil && own.isSentTo(targets) {
				continue
			}
			uncovered.Uncertain = a.CutShort || uncovered.Skip != nil && uncovered.Skip.Verdict == Undecided
			reported[own.Listed] = true
			a.observe(own.Listed.Subject(), uncovered)
		}
	}
}

// skipBefore returns the Skip that keeps a topic from one of the targets, or nil.
func (t *Topology) skipBefore(targets []*Cluster, origin *Topic) *Skip {
	for _, stop := range t.Follow(origin).Stops {
		if stop.skip != nil && slices.ContainsFunc(targets, func(c *Cluster) bool { return c.Alias == stop.Cluster }) {
			return stop.skip
		}
	}
	return nil
}

// isSentTo reports whether a flow copies the topic directly to one of the targets.
func (t *Topic) isSentTo(targets []*Cluster) bool {
	return slices.ContainsFunc(t.On.out, func(f *Flow) bool { return slices.Contains(targets, f.Target) && f.copies(t.Name) })
}
