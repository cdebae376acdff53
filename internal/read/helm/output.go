package helm

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// An output is rendered text that is ready to be parsed, and where each part of it is written.
type output struct {
	text   string
	pieces []piece
	// starts has the offset of each piece.
	starts []int
}

// newOutput makes the unknown parts of rendered text fit into the YAML around them.
func newOutput(rendered *scalar) *output {
	o := &output{pieces: make([]piece, 0, len(rendered.pieces)), starts: make([]int, 0, len(rendered.pieces))}
	var text strings.Builder
	text.Grow(len(rendered.text))
	offset := 0
	for _, p := range rendered.pieces {
		before, after := rendered.text[:offset], rendered.text[offset+len(p.text):]
		offset += len(p.text)
		if p.doubt != nil {
			p.text = fitted(p, before[max(len(before)-maxContext, 0):], after[:min(len(after), maxContext)])
		}
		if p.text != "" {
			o.pieces = append(o.pieces, p)
			o.starts = append(o.starts, text.Len())
			text.WriteString(p.text)
		}
	}
	o.text = text.String()
	return o
}

// maxContext is how far from an unknown part its neighbours are looked for.
const maxContext = 1000

var entryStart = lazy.Regexp(`^["']?[\w./$()-]+["']?:(\s|$)`)

// fitted returns the text for an unknown piece. Alone on its line, it stands for entries like those beside it.
func fitted(p piece, before, after string) string {
	lineStart := strings.LastIndexByte(before, '\n') + 1
	left := before[lineStart:]
	right, following, _ := strings.Cut(after, "\n")
	isLast := strings.TrimSpace(right) == ""
	isFirst := strings.TrimSpace(left) == ""
	if p.doubt.isUnset {
		if isLast && (isFirst || strings.HasSuffix(strings.TrimSpace(left), ":")) {
			return "" // Helm leaves the field out.
		}
		return p.doubt.marker()
	}
	if left == "apiVersion: " && strings.HasPrefix(following, "kind: KafkaTopic\n") && strings.Contains(following, " topicName:") {
		return format.StrimziGroup + "/" + p.text // No other operator has that field.
	}
	if !isFirst || !isLast {
		return p.text
	}
	earlier := strings.Split(before[:lineStart], "\n")
	slices.Reverse(earlier)
	switch sibling := cmp.Or(siblingIn(strings.Split(following, "\n"), len(left)), siblingIn(earlier, len(left))); {
	case strings.HasPrefix(sibling, "- "):
		return "- " + p.text
	case entryStart().MatchString(sibling), strings.HasPrefix(sibling, "$("):
		return p.text + ": " + p.text
	}
	return p.text
}

// siblingIn returns the nearest line of the same block that has some indentation, without it.
func siblingIn(lines []string, indentation int) string {
	for _, line := range lines {
		content := strings.TrimLeft(line, " ")
		depth := len(line) - len(content)
		switch {
		case content == "" || content[0] == '#' || depth > indentation:
		case depth == indentation:
			return content
		case depth+2 == indentation && strings.HasPrefix(content, "- "):
			return content[2:]
		default:
			return ""
		}
	}
	return ""
}

// slice returns the pieces of a range of the text.
func (o *output) slice(start, end int) []piece {
	var pieces []piece
	for i := o.indexAt(start); i < len(o.pieces) && o.starts[i] < end; i++ {
		p := o.pieces[i]
		pieces = append(pieces, p.slice(min(max(start-o.starts[i], 0), len(p.text)), min(end-o.starts[i], len(p.text))))
	}
	return pieces
}

func (o *output) indexAt(offset int) int { return max(sort.SearchInts(o.starts, offset+1)-1, 0) }

// locate returns the one place that a person would most likely edit to change a range of the text.
func (o *output) locate(r inventory.Range) inventory.Span {
	pieces := o.slice(r.Start, max(r.End, r.Start+1))
	if len(pieces) == 0 {
		return inventory.Span{}
	}
	name := o.text[r.Start:min(r.End, r.Start+maxContext)]
	best := slices.MaxFunc(pieces, func(a, b piece) int { return cmp.Compare(blame(a, name), blame(b, name)) })
	if r.Start == r.End {
		best.at.End = best.at.Start
	}
	return best.at
}

// blame ranks the pieces of a name: first one that is unknown or has a character that is plainly at
// fault, then one that differs between repetitions, and then the longest.
func blame(p piece, name string) int {
	isIllegal := func(r rune) bool { return r > 'z' || !strings.ContainsRune("._-", r) && !isAlphanumeric(byte(r)) }
	length := min(len(p.text), 999)
	switch {
	case p.at.File == nil:
		return -1
	case p.doubt != nil:
		return 5000
	case strings.TrimSpace(p.text) == "" && strings.ContainsAny(name, "\n"):
		return 0
	case strings.ContainsFunc(p.text, isIllegal):
		return 4000
	case strings.Trim(p.text, "._-") == "":
		return 0
	case strings.Contains(p.text, "_") && strings.Contains(name, "."):
		return 3000 + length
	case p.isItem:
		return 2000 + length
	}
	return length
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// reasons returns why each marker in the text is unknown.
func (o *output) reasons() map[string]string {
	reasons := map[string]string{}
	for _, p := range o.pieces {
		if p.doubt != nil {
			reasons[p.doubt.marker()] = p.doubt.reason
		}
	}
	return reasons
}

// documents cuts the output at each line that separates YAML documents.
func (o *output) documents() []inventory.Range {
	var ranges []inventory.Range
	start, offset := 0, 0
	for line := range strings.Lines(o.text) {
		if strings.HasPrefix(line, "---") {
			ranges = append(ranges, inventory.Range{Start: start, End: offset})
			start = offset + len("---")
		}
		offset += len(line)
	}
	return append(ranges, inventory.Range{Start: start, End: offset})
}

var (
	actionSyntax = lazy.Regexp(`(?s)\{\{-?\s*/\*.*?\*/\s*-?\}\}|\{\{.*?\}\}`)
	silentAction = lazy.Regexp(`^\{\{-?\s*(/\*|(if|else|end|range|with|define|block)\b|\$\w* *:?=)`)
)

// outline is a template without running it: all of its literal text, with every action unknown.
func outline(source *scalar, reason string) *output {
	text := source.text
	var out textBuilder
	done := 0
	for _, at := range actionSyntax().FindAllStringIndex(text, -1) {
		start, end := at[0], at[1]
		out = append(out, source.slice(done, start)...)
		action := text[start:end]
		done = end
		if isLineStart(out) && (silentAction().MatchString(action) || strings.HasPrefix(action, "{{-")) {
			continue
		}
		why := &doubt{label: action, reason: reason}
		out = append(out, piece{text: why.marker(), at: source.slice(start, end)[0].at, doubt: why})
	}
	return newOutput(joinPieces(append(out, source.slice(done, len(text))...)))
}

func isLineStart(out textBuilder) bool {
	for _, p := range slices.Backward(out[max(len(out)-8, 0):]) {
		if text := strings.TrimRight(p.text, " \t"); text != "" {
			return strings.HasSuffix(text, "\n")
		}
	}
	return true
}
