package format

import (
	"io"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// Unit is all the files of a run that one reader wants, for a format whose
// files only have meaning together, as those of a module or a chart do.
// Files that are given for different clusters are in different units.
type Unit struct {
	Context
	Sources []*Source
	// Revise, if the reader sets it, is given what the readers of single files find in each file that
	// is not taken. It can remove what the unit knows better. Calls may be concurrent.
	Revise func(others *inventory.Inventory)
}

// Source is one file of a Unit.
type Source struct {
	Place
	// Found is whether a search came across the file. If not, the user named it.
	Found bool
	// File is nil for a found file, which the reader opens with Open if it needs it.
	File *inventory.File
	// SearchedFolder is where the search started, and Content is a faster way than Place to open a found file. It may be nil.
	SearchedFolder string
	Content        func() (io.ReadCloser, error)
	// Taken is set by the reader to keep the file from all other readers.
	Taken bool
	// Failure is why Open or OpenUpTo failed. The file is then listed as not read, even if it is taken.
	Failure error
}

// Open decodes a found file.
func (s *Source) Open() (*inventory.File, error) { return s.OpenUpTo(MaxBytes) }

// OpenUpTo is Open with the reader's own limit in bytes.
func (s *Source) OpenUpTo(limit int) (*inventory.File, error) {
	file, err := s.decode(limit)
	s.Failure = err
	return file, err
}

func (s *Source) decode(limit int) (*inventory.File, error) {
	if s.Content == nil {
		return decode.Open(s.Tree, s.Entry, s.Path, limit)
	}
	content, err := s.Content()
	if err != nil {
		return nil, decode.Cause(err)
	}
	defer func() { _ = content.Close() }()
	return decode.Read(s.Path, content, limit)
}

// Context is what every reader is given.
type Context struct {
	// Inventory takes what the reader finds.
	*inventory.Inventory
	Options Options
	// ReadEmbedded hands text to the readers of single files, and returns what they
	// find for the caller to merge. The inventory is nil if none of them took the
	// text. With an error, it has what came before the syntax error.
	ReadEmbedded func(Embedded) (*inventory.Inventory, error)
}

// Options are the run's choices about reading.
type Options struct {
	// Column is the heading or number of a spreadsheet's column of names.
	Column string
	// Environment, if set, is the only environment to read, such as the path of a tfvars file.
	Environment string
	// Planning is set while topics are read in order to create them. Files that a search
	// has found then go only to the readers that are marked Plans.
	Planning bool
	// HelmValues, if set, is behind HelmValuesOf.
	HelmValues func(folder string) [][]string
	// Extractors are the config's.
	Extractors []Extractor
}

// Embedded is text that is no file of its own: a part of a file, or what a template renders.
type Embedded struct {
	// Name chooses the syntax and the readers, as a file's name does.
	Name, Text string
	// Host is the file that the text is in or was rendered from. Readers see its path.
	Host Place
	// Locate returns where a range of the text is written in a real file.
	Locate func(inventory.Range) inventory.Span
}
