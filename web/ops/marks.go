package ops

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// editorPart is the part of a text that the editor has in view or near it, in UTF-16 units, as a
// browser counts.
type editorPart struct {
	Path  string `json:"path"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// mark is a range at fault, in UTF-16 units from the window's start.
type mark struct {
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Severity string `json:"severity"`
}

// marksInView answers a scroll of the editor, which changes nothing else of a check's answer.
func marksInView(request checkRequest) ([]mark, error) {
	result, err := request.Input.check()
	if err != nil {
		return nil, err
	}
	return request.Window.marks(request.Input, result), nil
}

// marks returns the marks in order. None overlap: the worse one wins.
func (w editorPart) marks(input checkInput, result *engine.Result) []mark {
	marks, path := []mark{}, Text{Path: w.Path}.path()
	i := input.textAt(path)
	if i < 0 {
		return marks
	}
	text := input.Texts[i]
	// The engine's offsets are bytes, and start after a byte-order mark.
	skipped := 0
	if !text.BOM && strings.HasPrefix(text.Text, byteOrderMark) {
		skipped = len(byteOrderMark)
	}
	start := bytesIn(text.Text, w.Start)
	shown := text.Text[start:]
	shown = shown[:bytesIn(shown, w.End-w.Start)]
	shift := skipped - start

	worst := make([]rules.Severity, len(shown))
	for _, found := range result.Findings {
		name := found.Subject
		isInView := name.File.Path == path && int(name.End)+shift >= 0 && int(name.Start)+shift <= len(shown)
		if isInView && !found.Rule.OnePerRun {
			for _, span := range spansOf(found) {
				for at := max(int(span.Start)+shift, 0); at < min(int(span.End)+shift, len(shown)) && span.File.Path == path; at++ {
					worst[at] = max(worst[at], found.Severity)
				}
			}
		}
	}
	units := 0
	for at, r := range shown {
		next, last := mark{units, units + utf16.RuneLen(r), worst[at].String()}, len(marks)-1
		units = next.End
		switch {
		case worst[at] == 0 || r == '\n':
		case last >= 0 && marks[last].End == next.Start && marks[last].Severity == next.Severity:
			marks[last].End = next.End
		default:
			marks = append(marks, next)
		}
	}
	return marks
}

// bytesIn returns how many bytes the first units of text take.
func bytesIn(text string, units int) int {
	for at, r := range text {
		if units <= 0 {
			return at
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}

func spansOf(found rules.Finding) []inventory.Span {
	d := found.Describe()
	if d.At.File != nil || len(d.Marks) == 0 {
		return []inventory.Span{cmp.Or(d.At, found.Subject.Span)}
	}
	locator := found.Subject.Locator()
	spans := each(d.Marks, func(marked inventory.Range) inventory.Span {
		span, _ := locator.Locate(marked)
		return span
	})
	// What is missing from a name has no width to mark.
	if slices.ContainsFunc(spans, func(span inventory.Span) bool { return span.Start == span.End }) {
		return []inventory.Span{found.Subject.Span}
	}
	return slices.Compact(spans)
}
