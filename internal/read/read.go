// Package read turns inputs into an inventory. It decides what each file is
// and hands it to the reader of that format.
package read

import (
	"fmt"
	"io"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// MaxListBytes is the largest input that is read.
const MaxListBytes = 512 << 20

// NamesPath is the path of names that are given directly.
const NamesPath = "<name>"

// Input is one thing to read. It has Content, or Open, or Names, or Known.
type Input struct {
	// Path is what findings call the input.
	Path    string
	Content io.Reader
	// Open gives the content when it is wanted, as there may be more files than
	// can be open at once.
	Open func() (io.ReadCloser, error)
	// Names are taken verbatim.
	Names []string
	// Known is names that need no reading, such as a live cluster's.
	Known *inventory.Inventory
	// Place lets readers open the file's neighbours.
	Place format.Place
	// Found marks a file that a search came across, and that nobody asked for:
	// it is passed over unless it is plainly Kafka's.
	Found bool
	// SearchedFolder is the path of the folder in which a search has found the file.
	SearchedFolder string
	// Virtual is set for content that is no file, such as stdin.
	Virtual bool
	// Existing says that the cluster already has what the input declares.
	Existing bool
	// Cluster, if set, is the cluster that the whole input is about.
	Cluster inventory.Cluster

	// decoded is the content if a unit's reader has seen it, and taken says that the reader kept it.
	decoded *inventory.File
	taken   bool
	// early is set if the file is being read ahead, and gives the result.
	early func() (*inventory.Inventory, error)
	// extracted is set once an extractor has matched the file, which is then no list and does not lack a reader.
	extracted bool
}

func (in *Input) isFile() bool { return in.Known == nil && (in.Content != nil || in.Open != nil) }

// Options are choices about reading.
type Options = format.Options

// A loader is one run of some readers.
type loader struct {
	// keywords, if set, is the index of readers.
	keywords *keywordIndex
	readers  []format.Reader
	options  Options
}

func (l *loader) newContext() format.Context {
	return format.Context{Inventory: &inventory.Inventory{}, Options: l.options, ReadEmbedded: l.readEmbedded}
}

// Load reads all inputs. An input that was asked for and cannot be read at all
// is an error.
func Load(inputs []Input, options Options) (*inventory.Inventory, error) {
	l := loader{readers: readers, keywords: newKeywordIndex(readers), options: options}
	return l.load(inputs)
}

func (l *loader) load(given []Input) (*inventory.Inventory, error) {
	inputs, extracted, err := l.applyExtractors(given)
	if err != nil {
		return nil, err
	}
	var background background
	defer background.Wait()
	inputs, units, err := l.readUnits(inputs, &background)
	background.stopped.Store(true)
	if err != nil {
		return nil, err
	}
	parts, failures := make([]*inventory.Inventory, len(inputs)), make([]error, len(inputs))
	parallel.Each(len(inputs), func(i int) { parts[i], failures[i] = inputs[i].load(l, units.revisions) })
	all := &inventory.Inventory{}
	for i, part := range parts {
		if failures[i] != nil {
			return nil, &InputError{inputs[i].Path, failures[i]}
		}
		if part != nil {
			all.Merge(part)
		}
	}
	for _, part := range units.parts {
		all.Merge(part)
	}
	all.Merge(extracted)
	unify(all)
	dropRepeatedDeclarations(all)
	assignModules(all, given)
	return all, nil
}

func (in *Input) load(l *loader, revisions []func(*inventory.Inventory)) (inv *inventory.Inventory, err error) {
	if in.early != nil {
		inv, err = in.early()
	} else {
		inv, err = in.read(l.loaderFor(in))
	}
	if err != nil || inv == nil {
		return nil, err
	}
	for _, revise := range revisions {
		revise(inv)
	}
	for i := range inv.Unreadable {
		inv.Unreadable[i].Asked = !in.Found
	}
	return in.settle(inv)
}

// settle gives what was read the input's cluster and role.
func (in *Input) settle(inv *inventory.Inventory) (*inventory.Inventory, error) {
	for _, file := range inv.Files {
		file.Cluster = in.Cluster
	}
	if in.Existing {
		return asExisting(inv)
	}
	return inv, nil
}

// asExisting keeps the names that a cluster would have.
func asExisting(inv *inventory.Inventory) (*inventory.Inventory, error) {
	if len(inv.Unreadable) > 0 {
		return nil, fmt.Errorf("%s: %s", inv.Unreadable[0].At.Where(), inv.Unreadable[0].Reason)
	}
	kept := inv.Names[:0]
	for _, name := range inv.Names {
		if name.Role <= inventory.Declared || name.Kind == inventory.Group {
			name.Role = inventory.Existing
			kept = append(kept, name)
		}
	}
	return inv.Listing(kept), nil
}

func (in *Input) read(l *loader) (*inventory.Inventory, error) {
	switch {
	case in.Known != nil:
		return in.Known.Clone(), nil
	case !in.isFile():
		return list.Verbatim(in.Path, in.Names), nil
	}
	file, err := in.decode()
	if err == nil {
		var inv *inventory.Inventory
		inv, err = l.readFile(file, in)
		if err == nil {
			return inv, nil
		}
	}
	if in.Found {
		return in.unopened(l, err), nil
	}
	return nil, err
}

func (in *Input) decode() (*inventory.File, error) {
	if in.decoded != nil {
		return in.decoded, nil
	}
	content, limit := in.Content, MaxListBytes
	if in.Found && !isListName(in.Path) {
		limit = format.MaxBytes
	}
	if content == nil {
		opened, err := in.Open()
		if err != nil {
			return nil, decode.Cause(err)
		}
		defer func() { _ = opened.Close() }()
		content = opened
	}
	file, err := decode.Read(in.Path, content, limit)
	if err == nil {
		file.Virtual = in.Virtual
	}
	return file, err
}
