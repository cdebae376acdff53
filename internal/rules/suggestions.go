package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// reportRenaming is Report for a finding that may suggest another topic name.
// A rule fixes only its own problem, so its suggestion is checked against the other rules.
func (r *Reporter) reportRenaming(n *inventory.Name, describe func() Description) {
	if r.onTrial {
		r.Report(n, describe)
		return
	}
	r.Report(n, func() Description { return r.withValidSuggestion(n, describe()) })
}

// maxCorrections stops two rules that undo each other's suggestions.
const maxCorrections = 6

// withValidSuggestion corrects a suggestion until it causes no error in place of n.
// If that fails, it removes the suggestion.
func (r *Reporter) withValidSuggestion(n *inventory.Name, d Description) Description {
	candidate := d.Suggestion
	d.Suggestion = ""
	for round := 0; candidate != "" && round < maxCorrections; round++ {
		if corrected := r.correctCandidate(n, candidate); corrected != candidate {
			candidate = corrected
			continue
		}
		if tool := r.toolLostBy(n, candidate); tool != "" {
			d.Help += fmt.Sprintf(" This spelling comes from %s, so the topic cannot be renamed only here.", tool)
			break
		}
		switch rival := r.conflictWith(n, candidate); {
		case rival == nil && n.Role == inventory.Derived: // The finding is on a part of the name, which this cannot replace.
			d.Help += fmt.Sprintf(" A better result would be %s.", glyph.Quote(candidate))
		case rival == nil:
			d.Suggestion = candidate
		case rival.Text == candidate:
			d.Help += fmt.Sprintf(" The name %s is taken.", glyph.Quote(candidate))
		default:
			d.Help += fmt.Sprintf(" The name %s would collide with %s.", glyph.Quote(candidate), glyph.Quote(rival.Text))
		}
		break
	}
	return d
}

// correctCandidate returns candidate if it causes no error by itself. Otherwise it
// returns the suggestion of the rule that reports the error, which may be empty.
func (r *Reporter) correctCandidate(n *inventory.Name, candidate string) string {
	renamed := *n
	renamed.Text = candidate
	traits, _ := scan(candidate, r.seed)
	alone := &analysis{Inventory: &inventory.Inventory{Names: []inventory.Name{renamed}}, traits: []Traits{traits}}
	trial := &Reporter{analysis: alone, Settings: r.Settings, onTrial: true}
	trial.judge(0, r.topicRules)
	for _, finding := range trial.findings {
		severity, overridden := r.Severities[finding.Rule.ID]
		if !overridden {
			severity = finding.Severity
		}
		if severity == Error || traits&isRefused != 0 {
			return finding.Describe().Suggestion
		}
	}
	conventions, limit := r.conventionsOf(n), r.MaxLength[n.Cluster()]
	switch d := n.Declaration(); {
	case len(conventions) > 0 && (n.Role == inventory.Used || alone.isTopicWithin(0, Chosen)) &&
		!convention.AnyMatches(conventions, candidate):
		return convention.Diagnose(conventions, candidate).Suggestion
	case d != nil && d.KubernetesName.Span == n.Span && !isKubernetesName(candidate):
		return toKubernetesName(candidate)
	case limit > 0 && len(candidate) > limit:
		return ""
	}
	return candidate
}

// conflictWith returns the topic that n would repeat or collide with under a new name.
func (s *analysis) conflictWith(n *inventory.Name, candidate string) *inventory.Name {
	for _, other := range s.sharingKey(candidate) {
		switch {
		case !mayConflict(other, n):
		case other.Text == n.Text && s.judges(other): // It is renamed too.
		case other.Text != candidate:
			return other
		case n.Role != inventory.Declared:
			return nil // It is the spelling that came first.
		case !s.judges(other) && isDeclaredOrExisting(other):
			return other
		case other.Role == inventory.Declared && placeOf(other) == placeOf(n) && areOnSameCluster(n, other):
			return other
		}
	}
	return nil
}
