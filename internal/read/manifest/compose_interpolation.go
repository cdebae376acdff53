package manifest

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// interpolated is a Compose value with its variables replaced by their defaults.
type interpolated struct {
	source inventory.Locator
	text   []byte
	// origins holds, for each byte of text, its offset in the source.
	origins []int
	// opaque marks the bytes of variables with no default, in which nothing separates.
	opaque []bool
}

var composeReference = lazy.Regexp(`^\$(?:\{\w+(:?-)?|[A-Za-z_]\w*)`)

func interpolate(value inventory.Value) *interpolated {
	out := &interpolated{source: value.Locator()}
	text := value.Text
	var open []bool // For each "${" that is not yet closed, whether it is kept.
	isOpaque := func() bool { return len(open) > 0 && open[len(open)-1] }
	for at := 0; at < len(text); {
		var reference []string
		if text[at] == '$' {
			reference = composeReference().FindStringSubmatch(text[at:])
		}
		switch {
		case strings.HasPrefix(text[at:], "$$"): // One "$", which the container's shell then sees.
			at++
			continue
		case reference == nil && text[at] == '}' && len(open) > 0:
			if isOpaque() {
				out.add("}", at, true)
			}
			open = open[:len(open)-1]
		case reference == nil:
			out.add(text[at:at+1], at, isOpaque())
		case text[at+1] != '{':
			out.add("${"+reference[0][1:], at, true)
			out.add("}", at+len(reference[0])-1, true)
		default:
			open = append(open, reference[1] == "" || isOpaque())
			if isOpaque() {
				out.add(reference[0], at, true)
			}
		}
		at++
		if reference != nil {
			at += len(reference[0]) - 1
		}
	}
	return out
}

func (t *interpolated) add(text string, origin int, opaque bool) {
	t.text = append(t.text, text...)
	for range len(text) {
		t.origins, t.opaque = append(t.origins, origin), append(t.opaque, opaque)
	}
}

func (t *interpolated) all() inventory.Range { return inventory.Range{End: len(t.text)} }

func (t *interpolated) whole() inventory.Value { return t.value(t.all()) }

// value returns a part of the text, placed where the source has it.
func (t *interpolated) value(r inventory.Range) inventory.Value {
	if r.Start == r.End {
		return t.source.Slice(0, 0)
	}
	return t.source.Slice(t.origins[r.Start], t.origins[r.End-1]+1).WithText(string(t.text[r.Start:r.End]))
}

// split cuts a range at each of some characters, and trims the parts.
func (t *interpolated) split(r inventory.Range, separators string) []inventory.Range {
	var parts []inventory.Range
	start := r.Start
	for at := r.Start; at <= r.End; at++ {
		if at < r.End && (t.opaque[at] || strings.IndexByte(separators, t.text[at]) < 0) {
			continue
		}
		part := inventory.Range{Start: start, End: at}
		for part.Start < part.End && t.text[part.Start] <= ' ' {
			part.Start++
		}
		for part.Start < part.End && t.text[part.End-1] <= ' ' {
			part.End--
		}
		parts, start = append(parts, part), at+1
	}
	return parts
}
