package inventory

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Span is a range of bytes in a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// Raw returns the text as it is written in the file.
func (s Span) Raw() string { return s.File.Text[s.Start:s.End] }

// Location is a span as people and editors count. EndColumn is the column
// after the last character, on the same line.
type Location struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"end_column"`
}

// Location returns where the span starts, and where it ends on that line.
func (s Span) Location() Location {
	line, column := s.File.Position(int(s.Start))
	firstLine, _, _ := strings.Cut(s.Raw(), "\n")
	return Location{s.File.Path, line, column, column + utf8.RuneCountInString(firstLine)}
}

func (l Location) String() string { return fmt.Sprintf("%s:%d:%d", l.Path, l.Line, l.Column) }

// Where returns "path:line", for use in a sentence.
func (s Span) Where() string {
	line, _ := s.File.Position(int(s.Start))
	return fmt.Sprintf("%s:%d", s.File.Path, line)
}
