package rules

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
)

// SetSeverity changes the severity, but to no more than a warning if the finding rests on a likely name.
func (f *Finding) SetSeverity(severity Severity) {
	f.Severity = severity
	if f.Likely {
		f.Severity = min(severity, Warning)
	}
}

// amend adds to the finding's description.
func (f *Finding) amend(change func(*Description)) {
	describe := f.Describe
	f.Describe = func() Description {
		d := describe()
		change(&d)
		return d
	}
}

// capLikely lowers the errors about a likely name, or about a pair whose other half is one.
func capLikely(findings []Finding, names []inventory.Name) {
	likely := map[inventory.Span]bool{}
	for i := range names {
		if names[i].Evidence == inventory.Likely {
			likely[names[i].Span] = true
		}
	}
	if len(likely) == 0 {
		return
	}
	isLikely := func(subject inventory.Subject) bool {
		return subject.Name != nil && (subject.Name.Evidence == inventory.Likely || subject.Cause() != nil && likely[subject.Span])
	}
	for i := range findings {
		f := &findings[i]
		guess := f.Subject
		if !isLikely(guess) && (f.Severity == Error || f.Rule.ComparesFiles) {
			if related := f.Describe().Related; len(related) > 0 {
				guess = related[0]
			}
		}
		f.Likely = isLikely(guess)
		if f.Likely && f.Severity == Error {
			f.SetSeverity(Error)
			f.amend(func(d *Description) {
				d.Help = strings.TrimSpace(d.Help + " This is not an error, because only a key or an identifier at " + guess.Where() +
					" suggests that the text is a Kafka name.")
			})
		}
	}
}

// mergeShared leaves one finding for a text that several mentions share, and lists the uses in it.
func mergeShared(findings []Finding, names []inventory.Name) []Finding {
	uses := usesOfSharedTexts(names)
	if len(uses) == 0 {
		return findings
	}
	type fault struct {
		text            inventory.Value
		rule            *Rule
		severity        Severity
		detail, message string
	}
	seen := map[fault]bool{}
	kept := findings[:0]
	for _, f := range findings {
		if places, isShared := uses[*f.Subject.Value]; isShared && !f.Subject.HasRole(inventory.Derived) {
			key := fault{*f.Subject.Value, f.Rule, f.Severity, f.Detail, f.Describe().Message}
			if seen[key] {
				continue
			}
			seen[key] = true
			f.amend(func(d *Description) { d.Uses = places })
		}
		kept = append(kept, f)
	}
	return kept
}

// usesOfSharedTexts has an entry for each text that has several mentions, or that is used in another place.
func usesOfSharedTexts(sorted []inventory.Name) map[inventory.Value][]inventory.Span {
	uses := map[inventory.Value][]inventory.Span{}
	for i := range sorted {
		n := &sorted[i]
		if own := n.Uses(); n.Role != inventory.Derived && (len(own) > 0 || i > 0 && sorted[i-1].Span == n.Span) {
			uses[n.Value] = append(uses[n.Value], own...)
		}
	}
	for text, places := range uses {
		places = slices.DeleteFunc(places, func(use inventory.Span) bool { return use.Where() == text.Where() })
		few.Sort(places, inventory.Span.Compare)
		uses[text] = slices.CompactFunc(places, func(a, b inventory.Span) bool { return a.Compare(b) == 0 })
	}
	return uses
}
