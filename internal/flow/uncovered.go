package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/inventory"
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

func (t *Topology) findUncovered(required Requirement, arrivals []arrival) {
	targets := t.Named(required.Target)
	if len(t.Flows) > 0 && t.Named(required.Source) != nil && !t.KnowsTopicsOf(required.Source) {
		reason := fmt.Sprintf("a copy of %s on %s is required, and its topics are not in view", required.Source, required.Target)
		t.unchecked = append(t.unchecked, inventory.Unchecked{Value: t.Flows[0].At, Reason: reason})
	}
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
	for _, a := range arrivals {
		if slices.Contains(targets, a.at.On) {
			note(a.from, a.at)
		}
	}
	for _, source := range t.Named(required.Source) {
		for _, own := range t.userTopics(source) {
			if covered[own] {
				continue
			}
			if reason := whyUncovered(own, failed[own], targets); reason != "" {
				t.faults = append(t.faults, inventory.Fault{
					Rule: "mirror-uncovered", Name: own.Listed, Detail: required.Source + ":" + required.Target,
					Message: fmt.Sprintf("%s has no copy on %s: %s", glyph.Quote(own.Name), required.Target, reason),
					Help:    "After a failover to " + required.Target + ", its data is not there.",
				})
			}
		}
	}
}

// whyUncovered returns "" for a topic that is copied into the one that it came from.
func whyUncovered(own, failed *Topic, targets []*Cluster) string {
	switch {
	case failed != nil && failed.Refused:
		return "the broker there refuses " + glyph.Quote(failed.Name)
	case failed != nil:
		return "MirrorMaker would make " + glyph.Quote(failed.Name) + ", and the cluster does not have it"
	}
	reason := "no enabled flow takes it there"
	for _, f := range own.On.out {
		if slices.Contains(targets, f.Target) {
			verdict := f.Decide(own.Name)
			if verdict.Copies() {
				return ""
			}
			reason = "on the flow " + f.Label + ", it is " + f.Reason(own.Name, verdict)
		}
	}
	return reason
}
