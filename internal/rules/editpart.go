package rules

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// interpolations are the places where a template takes text from elsewhere. One may be nested in another.
var interpolations = lazy.Regexp(`(?:[$#%]\{(?:[^{}]|\{[^{}]*\})*\}|\{\{.*?\}\}|\$\([^()]*\)|\$[A-Za-z_]\w*)+`)

// replacementOfPart is for a name that is built from parts, whose place contains one
// part or a template. It returns what to write there so that the name becomes
// wanted, or "" if text from elsewhere would have to change.
func replacementOfPart(name *inventory.Value, wanted string) string {
	raw := name.Raw()
	var literals []inventory.Range
	var texts []string
	start := 0
	for _, found := range append(interpolations().FindAllStringIndex(raw, -1), []int{len(raw), len(raw)}) {
		if found[0] > start {
			literals = append(literals, inventory.Range{Start: start, End: found[0]})
			texts = append(texts, unescaped(raw[start:found[0]]))
		}
		start = found[1]
	}
	fixed := textAround(name.Text, texts)
	if fixed == nil {
		return ""
	}
	newTexts := textBetween(wanted, fixed)
	if newTexts == nil {
		return ""
	}
	var replacement strings.Builder
	done := 0
	for i, literal := range literals {
		replacement.WriteString(raw[done:literal.Start] + escaped(newTexts[i], name.Span))
		done = literal.End
	}
	return replacement.String() + raw[done:]
}

// textAround returns what is before, between and after the pieces in text. It
// returns nil unless the pieces are there in order, in exactly one way.
func textAround(text string, pieces []string) []string {
	if len(pieces) == 0 {
		return nil
	}
	var around []string
	var starts []int
	done := 0
	for _, piece := range pieces {
		gap, _, found := strings.Cut(text[done:], piece)
		if !found {
			return nil
		}
		around = append(around, gap)
		starts = append(starts, done+len(gap))
		done += len(gap) + len(piece)
	}
	// There is only one way if a search from the end finds the same places.
	end := len(text)
	for i := len(pieces) - 1; i >= 0; i-- {
		end = strings.LastIndex(text[:end], pieces[i])
		if end != starts[i] {
			return nil
		}
	}
	return append(around, text[done:])
}

// textBetween returns what is between the fixed pieces in text, which must start
// with the first and end with the last. It returns nil if text is not of that form.
func textBetween(text string, fixed []string) []string {
	rest, hasStart := strings.CutPrefix(text, fixed[0])
	rest, hasEnd := strings.CutSuffix(rest, fixed[len(fixed)-1])
	if !hasStart || !hasEnd {
		return nil
	}
	var between []string
	for _, piece := range fixed[1 : len(fixed)-1] {
		before, after, found := strings.Cut(rest, piece)
		if !found {
			return nil
		}
		between = append(between, before)
		rest = after
	}
	return append(between, rest)
}
