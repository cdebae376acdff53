package report

import (
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Suggestion is how every format words a finding's suggestion. Its text is safe to show.
type Suggestion struct {
	// Type is what to type at the finding's place. It is empty if the fix cannot be made there.
	Type string
	// Explanation is set for a name that is built from parts, and gives the whole name.
	Explanation string
}

// SuggestionOf words the suggestion of d, which is the finding's description.
func SuggestionOf(finding *rules.Finding, d rules.Description) Suggestion {
	if d.Suggestion == "" || d.At.File != nil || finding.Subject.IsWrittenOut() {
		return Suggestion{Type: glyph.Visible(d.Suggestion)}
	}
	edit := finding.Edit(d)
	if edit == nil {
		return Suggestion{Explanation: "change the parts of the name so that it becomes " + glyph.Quote(d.Suggestion)}
	}
	return Suggestion{
		Type:        glyph.Visible(edit.Replacement),
		Explanation: "in place of " + glyph.Quote(edit.Span.Raw()) + ", so that the name becomes " + glyph.Quote(edit.NewName),
	}
}

// line returns the suggestion as one line, or "" if there is none. What to type goes through highlight.
func (s Suggestion) line(highlight func(string) string) string {
	switch {
	case s.Type == "":
		return s.Explanation
	case s.Explanation == "":
		return highlight(s.Type)
	}
	return highlight(s.Type) + " (" + s.Explanation + ")"
}
