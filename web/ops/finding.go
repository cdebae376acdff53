package ops

import (
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// finding is a finding as the page draws it. All its text is safe to show.
type finding struct {
	Rule     string  `json:"rule"`
	Severity string  `json:"severity"`
	Name     []piece `json:"name"`
	Message  string  `json:"message"`
	Help     string  `json:"help"`
	// Suggestion is what to type at the place. Explanation is set for a name that is built from parts.
	Suggestion  string `json:"suggestion"`
	Explanation string `json:"explanation"`
	Place       place  `json:"place"`
	// Related are the other names of a pair, and Metric the metric name that
	// colliding names share.
	Related []related `json:"related"`
	Metric  string    `json:"metric"`
	Chain   []string  `json:"chain"`
}

type related struct {
	Name  []piece `json:"name"`
	Place place   `json:"place"`
}

// place is a location, and how to say it.
type place struct {
	inventory.Location
	Label string `json:"label"`
}

func placeOf(span inventory.Span) place {
	at := place{Location: span.Location(), Label: glyph.Visible(span.Where())}
	switch name := span.File.Path; {
	case name == pastedPath:
		at.Label = "line " + strconv.Itoa(at.Line)
	case name == existingPath:
		at.Label = "existing topics"
	case strings.HasSuffix(name, ">"):
		at.Label = glyph.Visible(strings.TrimSuffix(name[strings.LastIndexByte(name, '<')+1:], ">"))
	}
	return at
}

func findingOf(f rules.Finding) finding {
	d := f.Describe()
	if f.Rule == &rules.UnreadableFile {
		d.Message = strings.Replace(d.Message, pastedPath, "the input", 1)
		d.Help = "Fix it, so that its names can be checked."
	}
	suggestion := report.SuggestionOf(&f, d)
	return finding{
		Rule: f.Rule.ID, Severity: f.Severity.String(), Name: spell(f.Subject.Text, d.Marks),
		Message: sentence(d.Message), Help: glyph.Visible(d.Help), Metric: glyph.Visible(d.MetricName),
		Suggestion: suggestion.Type, Explanation: suggestion.Explanation,
		Place: placeOf(d.Place(f.Subject)), Chain: each(report.Chain(f.Subject), glyph.Visible),
		Related: each(d.Related, func(other inventory.Subject) related {
			var differences []inventory.Range
			if d.MarksShowDifference {
				differences = d.Marks
			}
			return related{spell(other.Text, differences), placeOf(other.Span)}
		}),
	}
}

// noticeOf words a notice for the page, which has no name for typed text.
func noticeOf(text string) string {
	text = pastedPlace().ReplaceAllString(text, "line $1")
	if rest, isAboutInput := strings.CutPrefix(text, pastedPath); isAboutInput {
		text = "The input" + rest
	}
	return glyph.Visible(text)
}

var pastedPlace = lazy.Regexp(pastedPath + `:(\d+):\d+`)

// sentence gives a message a capital, unless it starts with a name or a setting.
func sentence(message string) string {
	message = glyph.Visible(message)
	first, _, _ := strings.Cut(message, " ")
	if first == "" || first == "librdkafka" || strings.ContainsFunc(strings.TrimSuffix(first, ","), func(r rune) bool { return r < 'a' || r > 'z' }) {
		return message
	}
	return strings.ToUpper(message[:1]) + message[1:]
}
