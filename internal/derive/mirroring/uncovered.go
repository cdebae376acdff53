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
			return "no MirrorMaker config in view has the alias " + glyph.Quote(alias)
		}
	}
	if !t.KnowsTopicsOf(required.Source) {
		return "its topics are not in view"
	}
	return ""
}

func (a *Analysis) findUncovered(required Requirement) {
	if why := a.whyUnprovable(required); why != "" {
		if len(a.Flows) > 0 {
			reason := fmt.Sprintf("a copy of %s on %s is required, and %s", required.Source, required.Target, why)
			a.unchecked = append(a.unchecked, inventory.Unchecked{Value: a.Flows[0].At, Reason: reason})
		}
		return
	}
	targets := a.Named(required.Target)
	covered, failed := map[*Topic]bool{}, map[*Topic]*Topic{}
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
		for _, own := range a.userTopics(source) {
			if covered[own] || reported[own.Listed] {
				continue
			}
			if reason := a.whyUncovered(own, failed[own], targets); reason != "" {
				has := "has no copy"
				if a.CutShort || strings.Contains(reason, uncheckedLead) {
					has = "cannot be shown to have a copy"
				}
				reported[own.Listed], a.faults = true, append(a.faults, inventory.Fault{
					Rule: "mirror-uncovered", Subject: own.Listed.Subject(), Detail: required.Source + ":" + required.Target,
					Message: fmt.Sprintf("%s %s on %s: %s", glyph.Quote(own.Name), has, required.Target, reason),
					Help:    "After a failover to " + required.Target + ", you cannot count on its data.",
				})
			}
		}
	}
}

// whyUncovered returns "" for a topic that is copied into the one that it came from.
func (a *Analysis) whyUncovered(own, failed *Topic, targets []*Cluster) string {
	switch {
	case failed != nil && failed.Refused:
		return "the broker there refuses " + glyph.Quote(failed.Name)
	case failed != nil:
		return "MirrorMaker would make " + glyph.Quote(failed.Name) + ", and the cluster does not have it"
	}
	for _, stop := range a.Follow(own).Stops {
		if stop.Outcome == Skipped && slices.ContainsFunc(targets, func(c *Cluster) bool { return c.Alias == stop.Cluster }) {
			return "on the flow " + a.Flows[stop.Via[len(stop.Via)-1]].Title() + ", it is " + stop.Reason
		}
	}
	if slices.ContainsFunc(own.On.out, func(f *Flow) bool { return slices.Contains(targets, f.Target) && f.copies(own.Name) }) {
		return ""
	}
	return "no enabled flow takes it there"
}
