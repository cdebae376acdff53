package tree

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// places turns the YAML parser's lines and columns into offsets. The parser
// says where a value starts, and never where it ends.
type places struct {
	text       string
	lineStarts []int32
	isASCII    bool
	// The last answer, as questions come in order and a line can be very long.
	line, column, at int
}

func newPlaces(text string) *places {
	p := &places{text: text, lineStarts: make([]int32, 1, strings.Count(text, "\n")+1)}
	p.isASCII = true
	for i, r := range text {
		p.isASCII = p.isASCII && r < utf8.RuneSelf
		if isBreak(r) {
			p.lineStarts = append(p.lineStarts, int32(i+utf8.RuneLen(r)))
		}
	}
	return p
}

// isBreak follows YAML 1.1, as the parser does.
func isBreak(r rune) bool { return r == '\n' || r == 0x85 || r == 0x2028 || r == 0x2029 }

func (p *places) offset(line, column int) int {
	if line > len(p.lineStarts) {
		return len(p.text)
	}
	if line != p.line || column < p.column {
		p.line, p.column, p.at = line, 1, int(p.lineStarts[line-1])
	}
	if p.isASCII {
		return min(int(p.lineStarts[line-1])+max(column-1, 0), len(p.text))
	}
	for ; p.column < column && p.at < len(p.text); p.column++ {
		_, size := utf8.DecodeRuneInString(p.text[p.at:])
		p.at += size
	}
	return p.at
}

// extent returns where a scalar's text is written, without quotes, anchor or tag.
func (p *places) extent(start int, scalar *yaml.Node) (int, int) {
	for start < len(p.text) && strings.IndexByte("&!#", p.text[start]) >= 0 {
		ends := " \t\n"
		if p.text[start] == '#' {
			ends = "\n"
		}
		start = p.skipSpace(p.find(start, ends))
	}
	switch {
	case start == len(p.text):
		return start, start
	case scalar.Style&yaml.DoubleQuotedStyle != 0:
		end := p.find(start+1, `"\`)
		for end < len(p.text) && p.text[end] == '\\' {
			end = p.find(end+2, `"\`)
		}
		return start + 1, end
	case scalar.Style&yaml.SingleQuotedStyle != 0:
		end := p.find(start+1, "'")
		for strings.HasPrefix(p.text[end:], "''") {
			end = p.find(end+2, "'")
		}
		return start + 1, end
	case scalar.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && strings.TrimSpace(scalar.Value) != "":
		start = p.skipSpace(p.find(start, "\n"))
	}
	if strings.HasPrefix(p.text[start:], scalar.Value) {
		return start, start + len(scalar.Value)
	}
	// Folding changes only the space between words.
	end := start
	for word := range strings.FieldsFuncSeq(scalar.Value, isLayout) {
		end = min(p.skipSpace(end)+len(word), len(p.text))
	}
	return start, end
}

func isLayout(r rune) bool { return r == ' ' || r == '\t' || isBreak(r) }

func (p *places) skipSpace(at int) int {
	return len(p.text) - len(strings.TrimLeftFunc(p.text[at:], isLayout))
}

func (p *places) find(from int, characters string) int {
	if from < len(p.text) {
		if length := strings.IndexAny(p.text[from:], characters); length >= 0 {
			return from + length
		}
	}
	return len(p.text)
}
