package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// An Extractor is an entry of the config that says where a company's own format has names.
// Exactly one of FileName, Key, Regex and Call is set.
type Extractor struct {
	// Index and At say where the config has the entry.
	Index int
	At    inventory.Span
	// Covers reports whether the extractor applies to a path, as findings call it.
	Covers func(path string) bool

	// FileName takes the name of the file, without its extension.
	FileName bool
	// Key is a path into a YAML, JSON or TOML document.
	Key []KeyStep
	// Regex takes the first group of each match.
	Regex *regexp.Regexp
	// Call is the name of a function in source code, and Argument counts from 1.
	Call     string
	Argument int

	// Name, if set, is a template in which ValueField stands for the text that was found.
	Name string
	As   As
}

// ValueField is the only field of an extractor's template.
const ValueField = "{value}"

// A KeyStep is one part of a key path: a key, a list's index, or every key or item.
type KeyStep struct {
	Key     string
	IsIndex bool
	Index   int
	Every   bool
}

// As says what the names of an extractor are.
type As string

// The values of As.
const (
	AsUsed     As = "used"
	AsDeclared As = "declared"
	AsRead     As = "read"
	AsWrite    As = "write"
	AsGroup    As = "group"
)

// NoteMatch records that the extractor matched something, even if no name could be worked out.
func (e *Extractor) NoteMatch(inv *inventory.Inventory) {
	if !slices.Contains(inv.MatchedExtractors, e.Index) {
		inv.MatchedExtractors = append(inv.MatchedExtractors, e.Index)
	}
}

// Record adds the name that the extractor makes of a value, and notes the match.
func (e *Extractor) Record(inv *inventory.Inventory, value inventory.Value) {
	e.NoteMatch(inv)
	if e.Name != "" {
		value.Text = strings.ReplaceAll(e.Name, ValueField, value.Text)
	}
	name := inventory.Name{Value: value, Role: inventory.Used}
	switch e.As {
	case AsDeclared:
		// The format may name a topic many times, and says nothing of its settings.
		inv.Declare(value, inventory.Cluster{}, &inventory.Declaration{Format: "extractor", IfAbsent: true})
		return
	case AsRead:
		name.Access = inventory.Read
	case AsWrite:
		name.Access = inventory.Write
	case AsGroup:
		name.Kind = inventory.Group
		name.Access = inventory.Read
	case AsUsed:
	}
	inv.AddWritten(name)
}
