package tree

import (
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// MaxRenderedBytes is the most that Render writes.
const MaxRenderedBytes = 32 << 20

// A Rendering is computed documents as YAML, for readers that take text.
type Rendering struct {
	text  strings.Builder
	marks []mark
}

// A mark is a key or a scalar in the rendered text, or one line of it.
type mark struct {
	inventory.Range
	of *renderedValue
	// offset is where the mark starts in the value's text, or -1 if it is rendered with escapes.
	offset int
}

type renderedValue struct {
	inventory.Value
	// locate is made when it is first needed.
	locate func(inventory.Range) inventory.Span
}

// Render writes documents as YAML. It returns nil if that takes more than MaxRenderedBytes.
func Render(documents ...*Node) *Rendering {
	r := &Rendering{}
	for i, root := range documents {
		if i > 0 {
			r.text.WriteString("---\n")
		}
		r.collection(root, "")
	}
	if r.isFull() {
		return nil
	}
	return r
}

func (r *Rendering) isFull() bool { return r.text.Len() > MaxRenderedBytes }

// Text returns the YAML.
func (r *Rendering) Text() string { return r.text.String() }

// Locate returns the place of the key or scalar that a range of the text is rendered from.
func (r *Rendering) Locate(at inventory.Range) inventory.Span {
	if len(r.marks) == 0 {
		return inventory.Span{}
	}
	first, last := r.markAt(at.Start), r.markAt(at.End)
	value := first.of
	part := inventory.Range{Start: first.offset + max(at.Start-first.Start, 0), End: last.offset + max(at.End-last.Start, 0)}
	if first.offset < 0 || last.of != value || part.Start > part.End || part.End > len(value.Text) ||
		part.End-part.Start == len(value.Text) {
		return value.Span
	}
	if value.locate == nil {
		value.locate = PartLocator(value.Value)
	}
	return value.locate(part)
}

func (r *Rendering) markAt(offset int) mark {
	i := sort.Search(len(r.marks), func(i int) bool { return r.marks[i].End >= offset })
	return r.marks[min(i, len(r.marks)-1)]
}

var (
	plainKey = lazy.Regexp(`^[A-Za-z][\w./-]*$`)
	// notText matches the plain scalars that must stay numbers and booleans.
	notText = lazy.Regexp(`^(?:[-+]?\.?\d[\w.+-]*|(?i:true|false))$`)
)

// collection writes from the start of a line.
func (r *Rendering) collection(node *Node, indent string) {
	if len(node.Pairs)+len(node.List) == 0 {
		r.value(node, "  ")
	}
	for _, pair := range node.Pairs {
		if r.isFull() {
			return
		}
		r.text.WriteString(indent)
		r.oneLine(pair.Key, !plainKey().MatchString(pair.Key.Text) || strings.EqualFold(pair.Key.Text, "null"))
		r.text.WriteString(":")
		r.value(pair.Value, indent+"  ")
	}
	for _, item := range node.List {
		if r.isFull() {
			return
		}
		r.text.WriteString(indent + "-")
		r.value(item, indent+"  ")
	}
}

// value writes what follows a colon or a dash, to the end of its last line.
func (r *Rendering) value(node *Node, indent string) {
	switch {
	case len(node.Pairs)+len(node.List) > 0:
		r.text.WriteString("\n")
		r.collection(node, indent)
	case node.Is(Map):
		r.text.WriteString(" {}\n")
	case node.Is(List):
		r.text.WriteString(" []\n")
	case node.Is(Null):
		r.text.WriteString(" null\n")
	case fitsBlock(node.Text):
		r.block(node.Value, indent)
	default:
		r.text.WriteString(" ")
		r.oneLine(node.Value, node.Quoted || !notText().MatchString(node.Text))
		r.text.WriteString("\n")
	}
}

func (r *Rendering) oneLine(value inventory.Value, quoted bool) {
	text, quote, offset := value.Text, "", 0
	if quoted {
		quote = `"`
		text = strconv.Quote(text)
		text = text[1 : len(text)-1]
	}
	if text != value.Text {
		offset = -1
	}
	r.text.WriteString(quote)
	r.marked(text, &renderedValue{Value: value}, offset)
	r.text.WriteString(quote)
}

func (r *Rendering) marked(text string, value *renderedValue, offset int) {
	if value.IsSet() {
		r.marks = append(r.marks, mark{inventory.Range{Start: r.text.Len(), End: r.text.Len() + len(text)}, value, offset})
	}
	r.text.WriteString(text)
}

// fitsBlock reports whether text is written as a literal block, in which readers look for a whole file.
func fitsBlock(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimSpace(text) != "" &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) })
}

func (r *Rendering) block(value inventory.Value, indent string) {
	if strings.HasSuffix(value.Text, "\n") {
		r.text.WriteString(" |2+\n")
	} else {
		r.text.WriteString(" |2-\n")
	}
	rendered, offset := &renderedValue{Value: value}, 0
	for line := range strings.Lines(value.Text) {
		if r.isFull() {
			return
		}
		r.text.WriteString(indent)
		r.marked(strings.TrimSuffix(line, "\n"), rendered, offset)
		r.text.WriteString("\n")
		offset += len(line)
	}
}
