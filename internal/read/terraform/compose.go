package terraform

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

func (s *scope) template(e *hclsyntax.TemplateExpr) *value {
	parts := s.evaluateAll(e.Parts)
	whole := s.concatenate(parts, "")
	if !whole.isKnown() || len(parts) == 1 && whole.text != "" {
		return whole
	}
	// Where no part stands out, a template with words of its own is the place to edit.
	hasWords := func(part hclsyntax.Expression) bool {
		literal, ok := part.(*hclsyntax.LiteralValueExpr)
		return ok && strings.ContainsFunc(s.span(literal.SrcRange).Raw(), unicode.IsLetter)
	}
	if whole.text == "" || whole.scope == shared && !spelling.HasIllegal(whole.text) && slices.ContainsFunc(e.Parts, hasWords) {
		whole.at = unquoted(s.span(e.SrcRange))
	}
	return whole
}

func (s *scope) concatenate(parts []*value, separator string) *value {
	converted, texts, length := make([]*value, len(parts)), make([]string, len(parts)), 0
	for i, part := range parts {
		converted[i] = part.need(text)
		texts[i] = converted[i].text
		length += len(texts[i]) + len(separator)
		limit(length, maxTextBytes, "bytes in one string")
	}
	if gap := gapAmong(converted...); gap != nil {
		return gap
	}
	s.spendText(length)
	return composed(strings.Join(texts, separator), parts)
}

// composed places text at the most telling of the parts that it was made from:
// one that no topic name may hold, else the most specific, else the longest.
func composed(whole string, parts []*value) *value {
	result, best := newText(whole, inventory.Span{}), []int{}
	for _, part := range parts {
		if part.kind != text || part.at.File == nil || part.text == "" {
			continue
		}
		rank := []int{0, int(part.scope), len(part.text)}
		if len(whole) <= longestRanked && spelling.HasIllegal(part.text) && strings.Contains(whole, part.text) {
			rank[0] = 1
		}
		if slices.Compare(rank, best) >= 0 {
			best, result.at, result.scope = rank, part.at, part.scope
		}
	}
	return result
}

// longestRanked is far longer than any name, and keeps the search cheap.
const longestRanked = 1024

func unquoted(at inventory.Span) inventory.Span {
	if raw := at.Raw(); len(raw) >= 2 && raw[0] == '"' && raw[len(raw)-1] == '"' {
		at.Start, at.End = at.Start+1, at.End-1
	}
	return at
}

// excerpts returns a function that places pieces cut from source: exactly where
// a piece is written once, and at the whole of source otherwise.
func (s *scope) excerpts(source *value) func(string) *value {
	return func(piece string) *value {
		result := newText(piece, source.at).within(source.scope)
		if source.at.File == nil || piece == "" || len(piece) > longestRanked {
			return result
		}
		raw := source.at.Raw()
		s.spend(len(raw) / (bytesPerStep * bytesPerStep))
		if start, end, ok := findOnce(raw, piece); ok {
			result.at = result.at.File.Span(int(result.at.Start)+start, int(result.at.Start)+end)
		}
		return result
	}
}

// findOnce finds the one place where piece is written, perhaps with an
// interpolation in place of its first words.
func findOnce(raw, piece string) (start, end int, ok bool) {
	if strings.Contains(raw, piece) {
		start = strings.Index(raw, piece)
		return start, start + len(piece), !strings.Contains(raw[start+1:], piece)
	}
	for i, r := range piece {
		if !strings.ContainsRune("._-", r) {
			continue
		}
		if tail := "}" + piece[i:]; strings.Count(raw, tail) == 1 {
			closing := strings.Index(raw, tail)
			start = strings.LastIndex(raw[:closing], "${")
			return start, closing + len(tail), start >= 0
		}
	}
	return 0, 0, false
}
