// Package format is what a reader of one file format is, and what it is given.
package format

import (
	"io/fs"
	"path"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// MaxBytes is the largest file that is parsed as anything but a list.
const MaxBytes = 32 << 20

// Reader reads one format. Each of its functions may be nil. Those for a single
// file report whether it was of the format, even if it had no names.
// Every reader whose keywords occur is asked, as one file can hold several formats.
type Reader struct {
	// Name is how a message refers to the format, as in "Strimzi".
	Name string
	// Plans lets plan, apply and sandbox use the reader on files that a search has found.
	// Leave it unset on a new format: an upgrade must not change what a folder creates.
	Plans bool
	// ExtractsCalls says that Unit applies the extractors for calls. A plan then gives it the files that
	// a search has found, from which it must take only what those extractors declare.
	ExtractsCalls bool
	// Files are those that Text and Unit are given. Without names, Text is given
	// every YAML, JSON, properties or plain text file, and every file that the user names.
	Files Files
	// Unit is given all of the reader's files at once, before any single file is read.
	// Keywords do not apply to it, so that it can leave files unopened.
	Unit func(unit *Unit)
	// Consults, if set, picks by their names further files that Unit is given to look things up in. They stay with their own readers.
	Consults func(name string) bool
	// Keywords are a cheap test: a file that contains none of them is not parsed
	// for this reader.
	Keywords []string
	// Wants, if set, is a second test before a file is parsed, for a reader whose keywords
	// and file names are common in other formats too.
	Wants func(in *Input) bool
	// Document is given each document of a YAML or JSON file.
	Document func(root *tree.Node, in *Input) bool
	// Properties is given a file of Java properties.
	Properties func(settings inventory.Settings, in *Input) bool
	// Text is given a file, before it is parsed. If it takes the file, no other
	// reader is asked.
	Text func(in *Input) bool
	// Claims reports whether a file that cannot be parsed was plainly meant to be
	// of this format.
	Claims func(file *inventory.File) bool
}

// Input is one file, and the inventory that its names go into.
type Input struct {
	Context
	File *inventory.File
	// Name is the file's path, or the name of embedded text.
	Name string
	// Found is false if the user has asked for this very file.
	Found bool
	// Documents are all of the file's YAML or JSON documents.
	Documents []*tree.Node
	Place
}

// Place is where a file is in a tree of files. The zero Place is in none, as
// stdin is.
type Place struct {
	// Tree refuses every path and link that leads out of it.
	Tree fs.FS
	// Entry is the path within Tree, and Path what findings call it.
	Entry, Path string
}

// Join returns the place of a path that is relative to this folder.
func (p Place) Join(relative string) Place {
	return Place{p.Tree, path.Join(p.Entry, relative), path.Join(p.Path, relative)}
}

// Beside returns the place of a path that is relative to this file's folder.
func (p Place) Beside(relative string) Place { return p.Join("..").Join(relative) }

// Open decodes the file. A reader that takes names from it adds it to Files.
func (p Place) Open() (*inventory.File, error) {
	if p.Tree == nil {
		return nil, fs.ErrNotExist
	}
	return decode.Open(p.Tree, p.Entry, p.Path, MaxBytes)
}

// Broken records a part of the file that is of the format and cannot be read.
func (c *Context) Broken(at inventory.Span, reason string) {
	c.Unreadable = append(c.Unreadable, inventory.Unreadable{At: at, Reason: reason})
}
