package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// reportRenaming is Report for a finding that may suggest another topic name.
// A rule mends only its own fault, so its suggestion is held against the others.
func (r *Reporter) reportRenaming(n *inventory.Name, describe func() Description) {
	if r.onTrial {
		r.Report(n, describe)
		return
	}
	r.Report(n, func() Description { return r.vetted(n, describe()) })
}

// maxMends stops two rules that undo each other's suggestions.
const maxMends = 6

// vetted mends a suggestion until it would be no error in the place of n, or
// else withdraws it.
func (r *Reporter) vetted(n *inventory.Name, d Description) Description {
	candidate := d.Suggestion
	d.Suggestion = ""
	for mends := 0; candidate != "" && mends < maxMends; mends++ {
		if mended := r.mend(n, candidate); mended != candidate {
			candidate = mended
			continue
		}
		switch rival := r.rivalOf(n, candidate); {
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

// mend returns candidate if it is no error by itself, and otherwise what the
// rule that objects would write, which may be nothing.
func (r *Reporter) mend(n *inventory.Name, candidate string) string {
	renamed := *n
	renamed.Text = candidate
	traits, _ := scan(candidate, r.seed)
	alone := &analysis{Inventory: &inventory.Inventory{Names: []inventory.Name{renamed}}, traits: []Traits{traits}}
	trial := &Reporter{analysis: alone, Settings: r.Settings, onTrial: true}
	trial.judge(0, r.eachRules)
	for _, finding := range trial.findings {
		severity, overridden := r.Severities[finding.Rule.ID]
		if !overridden {
			severity = finding.Severity
		}
		if severity == Error || traits&isRefused != 0 {
			return finding.Describe().Suggestion
		}
	}
	conventions, limit := r.Conventions[n.File], r.MaxLength[n.Cluster()]
	switch d := n.Declaration(); {
	case len(conventions) > 0 && alone.isTopicWithin(0, Chosen) && !convention.AnyMatches(conventions, candidate):
		return convention.Diagnose(conventions, candidate).Suggestion
	case d != nil && d.KubernetesName.Span == n.Span && !suitsKubernetes(candidate):
		return forKubernetes(candidate)
	case limit > 0 && len(candidate) > limit:
		return ""
	}
	return candidate
}

// rivalOf returns the topic that n would repeat or collide with under a new name.
func (s *analysis) rivalOf(n *inventory.Name, candidate string) *inventory.Name {
	for _, other := range s.sharingKey(candidate) {
		switch {
		case !other.MayShareCluster(n):
		case other.Text == n.Text && s.judges(other): // It is renamed too.
		case other.Text != candidate:
			return other
		case n.Role != inventory.Declared || !s.judges(other):
			return nil // It is the spelling that came first.
		case other.Role == inventory.Declared && placeOf(other) == placeOf(n) && sideBySide(n, other):
			return other
		}
	}
	return nil
}
