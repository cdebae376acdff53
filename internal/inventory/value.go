package inventory

import (
	"strings"
	"unicode/utf8"
)

// Value is a piece of text and the place that it comes from. The two differ
// when the file escapes the text, or when the text is built from parts.
type Value struct {
	Text string
	Span
}

// Range is a range of bytes in a Value's text.
type Range struct{ Start, End int }

// IsSet reports whether the value was written anywhere, even if empty.
func (v Value) IsSet() bool { return v.File != nil }

// IsTrue reports whether a setting's text is "true" as Kafka and Java's frameworks read it: trimmed, and in any case.
func IsTrue(text string) bool { return strings.EqualFold(Trim(text), "true") }

// IsTrue reports whether the value switches something on.
func (v Value) IsTrue() bool { return IsTrue(v.Text) }

// WithText returns other text that is owed to the same place.
func (v Value) WithText(text string) Value { return Value{text, v.Span} }

// Slice returns a part of the value, placed as closely as it can be.
func (v Value) Slice(start, end int) Value {
	return v.Locator().Slice(start, end)
}

// Trim removes what Java's String.trim removes: U+0020 and below.
func (v Value) Trim() Value {
	start, end := trimmed(v.Text, 0, len(v.Text))
	if end-start == len(v.Text) {
		return v
	}
	return v.Slice(start, end)
}

// Split cuts a list at each separator, and returns the entries trimmed.
// Empty entries are left out.
func (v Value) Split(separator string) []Value {
	var entries []Value
	locator, next := v.Locator(), 0
	for entry := range strings.SplitSeq(v.Text, separator) {
		if start, end := trimmed(v.Text, next, next+len(entry)); start < end {
			entries = append(entries, locator.Slice(start, end))
		}
		next += len(entry) + len(separator)
	}
	return entries
}

// Trim is Value.Trim for text that has no place.
func Trim(text string) string {
	start, end := trimmed(text, 0, len(text))
	return text[start:end]
}

func trimmed(text string, start, end int) (int, int) {
	for start < end && text[start] <= ' ' {
		start++
	}
	for start < end && text[end-1] <= ' ' {
		end--
	}
	return start, end
}

// Locator finds parts of one Value's text in its file.
type Locator struct {
	value Value
	// written holds, for each byte of the text, the bytes of the span that
	// spell its character. It is nil when the text is written verbatim.
	written []Range
}

var notWritten = Range{-1, -1}

// Locator works out, once, how the text is spelled in the file.
func (v Value) Locator() Locator {
	if !v.IsSet() || v.Raw() == v.Text {
		return Locator{value: v}
	}
	written := alignEscaped(v.Raw(), v.Text)
	if written == nil {
		written = alignBlock(v.Raw(), v.Text)
	}
	if written == nil {
		written = alignComposed(v.Raw(), v.Text)
	}
	return Locator{v, written}
}

// Locate returns where a range of the text is written. If it is not written
// in the span, Locate returns the whole span and false.
func (l Locator) Locate(r Range) (Span, bool) {
	v := l.value
	if l.written != nil {
		if r.Start >= r.End || l.written[r.Start] == notWritten || l.written[r.End-1] == notWritten {
			return v.Span, false
		}
		r = Range{l.written[r.Start].Start, l.written[r.End-1].End}
	}
	return Span{v.File, v.Start + int32(r.Start), v.Start + int32(r.End)}, true
}

// Slice returns a part of the value, placed as closely as it can be.
func (l Locator) Slice(start, end int) Value {
	span, _ := l.Locate(Range{start, end})
	return Value{l.value.Text[start:end], span}
}

// alignComposed places text that was built around what the span holds: it
// contains the span, or shares its start or its end.
func alignComposed(raw, text string) []Range {
	written := make([]Range, len(text))
	for i := range written {
		written[i] = notWritten
	}
	place := func(inText, inRaw, length int) {
		for i := range length {
			written[inText+i] = Range{inRaw + i, inRaw + i + 1}
		}
	}
	if at := strings.LastIndex(text, raw); at >= 0 {
		place(at, 0, len(raw))
		return written
	}
	limit, head, tail := min(len(raw), len(text)), 0, 0
	for head < limit && raw[head] == text[head] {
		head++
	}
	for head > 0 && head < len(text) && !utf8.RuneStart(text[head]) {
		head--
	}
	for head+tail < limit && raw[len(raw)-1-tail] == text[len(text)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(text[len(text)-tail]) {
		tail--
	}
	place(0, 0, head)
	place(len(text)-tail, len(raw)-tail, tail)
	return written
}
