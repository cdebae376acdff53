package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A text is a string in which each byte knows where it is written. So a name
// keeps its place through variables, quotes and nested shells. Texts share
// memory, so one is never changed in place.
type text []char

type char struct {
	inventory.Span
	value byte
	marks marks
}

type marks uint8

const (
	// unknown marks the spelling of something that has no value until the script runs, such as "$1".
	unknown marks = 1 << iota
	// unset marks an unknown variable that the script has not set, so that a default replaces it.
	unset
	// particular marks an item of a loop or an argument of a function. It tells one name from its neighbours.
	particular
	// data marks the content of a file that the script only reads.
	data
)

var templateAction = lazy.Regexp(`(?s)\$?\{\{[^{].*?\}\}|\{%[ -].*?%\}|<%.*?%>`)

// textOf places each byte of a value. The actions of a template are unknown.
func textOf(value inventory.Value) text {
	t := make(text, len(value.Text))
	locator := value.Locator()
	for i := range t {
		t[i].value = value.Text[i]
		t[i].Span, _ = locator.Locate(inventory.Range{Start: i, End: i + 1})
	}
	if strings.Contains(value.Text, "{{") || strings.Contains(value.Text, "{%") || strings.Contains(value.Text, "<%") {
		for _, at := range templateAction().FindAllStringIndex(value.Text, -1) {
			copy(t[at[0]:], t[at[0]:at[1]].marked(unknown))
		}
	}
	return t
}

func textOfFile(file *inventory.File) text { return textOf(file.Value(0, len(file.Text))) }

// made returns text that is written nowhere, and is owed to a place.
func made(s string, at inventory.Span) text {
	t := make(text, len(s))
	for i := range t {
		t[i] = char{Span: at, value: s[i]}
	}
	return t
}

func (t text) String() string {
	bytes := make([]byte, len(t))
	for i := range t {
		bytes[i] = t[i].value
	}
	return string(bytes)
}

// masked has a letter for each unknown byte, so that no parser finds syntax there.
func (t text) masked() string {
	bytes := make([]byte, len(t))
	for i := range t {
		bytes[i] = t[i].value
		if t[i].marks&unknown != 0 {
			bytes[i] = 'x'
		}
	}
	return string(bytes)
}

func (t text) marked(m marks) text {
	t = slices.Clone(t)
	for i := range t {
		t[i].marks |= m
	}
	return t
}

func (t text) has(m marks) bool {
	return slices.ContainsFunc(t, func(c char) bool { return c.marks&m != 0 })
}

func (t text) isAll(m marks) bool {
	return len(t) > 0 && !slices.ContainsFunc(t, func(c char) bool { return c.marks&m == 0 })
}

// isOneOf is false for an unknown byte.
func (c char) isOneOf(set string) bool {
	return c.marks&unknown == 0 && strings.IndexByte(set, c.value) >= 0
}

const blanks = " \t\n"

func (t text) trim(set string) text { return t.trimStart(set).trimEnd(set) }

func (t text) trimStart(set string) text {
	for len(t) > 0 && t[0].isOneOf(set) {
		t = t[1:]
	}
	return t
}

func (t text) trimEnd(set string) text {
	for len(t) > 0 && t[len(t)-1].isOneOf(set) {
		t = t[:len(t)-1]
	}
	return t
}

// cut splits at the first byte that is in the set.
func (t text) cut(set string) (before, after text, found bool) {
	at := slices.IndexFunc(t, func(c char) bool { return c.isOneOf(set) })
	if at < 0 {
		return t, nil, false
	}
	return t[:at], t[at+1:], true
}

// split keeps empty parts, except for one at the end.
func (t text) split(set string) (parts []text) {
	for len(t) > 0 {
		var part text
		part, t, _ = t.cut(set)
		parts = append(parts, part)
	}
	return parts
}

func (t text) fields(set string) []text {
	return slices.DeleteFunc(t.split(set), func(part text) bool { return len(part) == 0 })
}

func join(parts []text, separator string) (joined text) {
	for i, part := range parts {
		if i > 0 && len(joined) > 0 {
			joined = append(joined, made(separator, joined[len(joined)-1].Span)...)
		}
		joined = joined.followedBy(part)
	}
	return joined
}

// followedBy appends to a text that is being built. A first part is not copied, as most texts have no second one.
func (t text) followedBy(part text) text {
	if t == nil && len(part) > 0 {
		return slices.Clip(part)
	}
	return append(t, part...)
}

// afterUnknown returns what follows the last unknown byte.
func (t text) afterUnknown() text {
	start := len(t)
	for start > 0 && t[start-1].marks&unknown == 0 {
		start--
	}
	return t[start:]
}

// place returns where a person would edit the text. Of several pieces, that is one
// with a character that no name may have, else a particular one, else the longest.
func (t text) place() (best inventory.Span) {
	bestRank := -1
	for len(t) > 0 {
		span, length := t[0].Span, 1
		for length < len(t) && t[length].follows(t[length-1]) {
			span.End = t[length].End
			length++
		}
		piece, rank := t[:length], length
		if piece.has(particular) {
			rank += 1 << 24
		}
		if slices.ContainsFunc(piece, func(c char) bool { return c.marks&unknown == 0 && !isNameByte(c.value) }) {
			rank += 1 << 25
		}
		if rank > bestRank {
			best = span
			bestRank = rank
		}
		t = t[length:]
	}
	return best
}

func (c char) follows(previous char) bool {
	return c.File == previous.File && (c.Start == previous.End || c.Span == previous.Span)
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

func isNameByte(b byte) bool { return isWordByte(b) || b == '.' || b == '-' }

func (t text) value() inventory.Value { return inventory.Value{Text: t.String(), Span: t.place()} }

// withPlaceholders spells each unknown part as ${name}, which all readers know as a placeholder.
func (t text) withPlaceholders() (out text) {
	for len(t) > 0 {
		length := 1
		for length < len(t) && t[length].marks&unknown == t[0].marks&unknown {
			length++
		}
		piece := t[:length]
		if piece.has(unknown) {
			name := slices.DeleteFunc(slices.Clone(piece), func(c char) bool { return !isNameByte(c.value) })
			piece = made("${"+name.String()+"}", piece.place()).marked(unknown)
		}
		out = append(out, piece...)
		t = t[length:]
	}
	return out
}

// unescaped drops each backslash that is before one of some bytes. An empty set means any byte.
func (t text) unescaped(set string) text {
	out := make(text, 0, len(t))
	for i := 0; i < len(t); i++ {
		c := t[i]
		if c.isOneOf(`\`) && i+1 < len(t) && (set == "" || t[i+1].isOneOf(set)) {
			i++
			if t[i].value == '\n' {
				continue
			}
			c = t[i].spelledFrom(c)
		}
		out = append(out, c)
	}
	return out
}

// spelledFrom makes an escape character a part of the place of the byte after it.
func (c char) spelledFrom(escape char) char {
	if c.follows(escape) {
		c.Start = escape.Start
	}
	return c
}

// withControls turns \n and \t into what they stand for, as printf and $'...' do.
func (t text) withControls() text {
	out := make(text, 0, len(t))
	for i := 0; i < len(t); i++ {
		c := t[i]
		if c.isOneOf(`\`) && i+1 < len(t) && t[i+1].isOneOf(`ntr\'`) {
			i++
			c = t[i].spelledFrom(c)
			c.value = "\n\t\r\\'"[strings.IndexByte(`ntr\'`, c.value)]
		}
		out = append(out, c)
	}
	return out
}

func (t text) withoutMark(m marks) text {
	t = slices.Clone(t)
	for i := range t {
		t[i].marks &^= m
	}
	return t
}

// wordLength measures the name of a variable at the start of the text.
func (t text) wordLength() (length int) {
	for length < len(t) && t[length].marks&unknown == 0 && isWordByte(t[length].value) {
		length++
	}
	return length
}
