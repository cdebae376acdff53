package report

import (
	"iter"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Field is one member of a JSON object. If Value is a Stream, its items are
// written as they come, one a line.
type Field struct {
	Key   string
	Value any
}

// Stream is a JSON array that is never held in memory.
type Stream iter.Seq[any]

// StreamOf converts items to JSON values one at a time.
func StreamOf[T, J any](items []T, convert func(*T) J) Stream {
	return func(yield func(any) bool) {
		for i := range items {
			if !yield(convert(&items[i])) {
				return
			}
		}
	}
}

// Document writes the one object of a command's JSON output.
func (p *Printer) Document(fields ...Field) {
	p.Printf("{\n  \"version\": 1")
	for _, field := range fields {
		p.Printf(",\n  %q: ", field.Key)
		if stream, ok := field.Value.(Stream); ok {
			p.Array(stream, "  ")
		} else {
			p.JSON(field.Value)
		}
	}
	p.Printf("\n}\n")
}

// Array writes a stream, with its closing bracket at an indentation.
func (p *Printer) Array(stream Stream, indent string) {
	p.Printf("[")
	separator := ""
	for item := range stream {
		p.Printf("%s\n%s  ", separator, indent)
		p.JSON(item)
		if p.err != nil {
			return
		}
		separator = ","
	}
	if separator != "" {
		p.Printf("\n%s", indent)
	}
	p.Printf("]")
}

// JSON writes one value on one line, with all that is invisible escaped.
func (p *Printer) JSON(value any) {
	data, err := glyph.JSON(value)
	if err != nil && p.err == nil {
		p.err = err
	}
	_, _ = p.Write(data)
}
