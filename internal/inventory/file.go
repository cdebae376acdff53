package inventory

import (
	"path"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is one decoded input: UTF-8, with "\n" line ends and no byte-order mark.
type File struct {
	// Path is the file as the user named it, with forward slashes.
	Path string
	Text string
	// Virtual marks what is no file on disk: stdin, arguments, a cluster.
	Virtual bool
	// HadBOM matters to readers that, like Java's, do not strip the mark.
	HadBOM bool
	// Abridged marks a sample of a file that is too large to read.
	Abridged bool
	// Unread marks a file or folder of which only the path is known.
	Unread bool
	// Cluster is set when the user has said which cluster the file is about.
	// It wins over what the file itself says.
	Cluster Cluster
	// Planned is set when a plan is made from the file, so that it is deployed with every other such file.
	Planned bool
	// Module is the application that the file is a part of. It may be nil if the file has no uses.
	Module *Application
	// Repository is set if the file belongs to another repository, and names that.
	Repository string

	indexOnce   sync.Once
	checkpoints []lineColumn
}

type lineColumn struct{ line, column int32 }

// Positions are looked up from the nearest checkpoint, and not from the start
// of the line, so that a minified file costs no more than any other.
const checkpointBytes = 128

func (at lineColumn) after(text string) lineColumn {
	if breaks := strings.Count(text, "\n"); breaks > 0 {
		at = lineColumn{at.line + int32(breaks), 1}
		text = text[strings.LastIndexByte(text, '\n')+1:]
	}
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			at.column++
		}
	}
	return at
}

// Position returns the line and column of a byte offset. Both count from 1,
// columns in code points.
func (f *File) Position(offset int) (line, column int) {
	f.indexOnce.Do(func() {
		at := lineColumn{1, 1}
		f.checkpoints = make([]lineColumn, 0, len(f.Text)/checkpointBytes+1)
		for start := 0; start <= len(f.Text); start += checkpointBytes {
			f.checkpoints = append(f.checkpoints, at)
			at = at.after(f.Text[start:min(start+checkpointBytes, len(f.Text))])
		}
	})
	nearest := offset / checkpointBytes
	at := f.checkpoints[nearest].after(f.Text[nearest*checkpointBytes : offset])
	return int(at.line), int(at.column)
}

// Folder returns the folder that holds the file.
func (f *File) Folder() string { return path.Dir(f.Path) }

// Span returns the place of a range of bytes.
func (f *File) Span(start, end int) Span { return Span{f, int32(start), int32(end)} }

// Value returns a range of bytes as text that stands for itself.
func (f *File) Value(start, end int) Value { return Value{f.Text[start:end], f.Span(start, end)} }
