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
	// Virtual is set for content that is no file, such as stdin.
	Virtual bool
	// Existing says that the cluster already has what the input declares.
	Existing bool
	// Cluster, if set, is the cluster that the whole input is about.
	Cluster inventory.Cluster
}

// Options are choices about reading.
type Options struct {
	// Column is the heading or number of a spreadsheet's column of names.
	Column string
	// Environment, if set, is the only environment to read, such as the path of a tfvars file.
	Environment string
}

// Load reads all inputs. An input that was asked for and cannot be read at all
// is an error.
func Load(inputs []Input, options Options) (*inventory.Inventory, error) {
	inputs, groups := splitTerraform(inputs)
	parts, failures := make([]*inventory.Inventory, len(inputs)), make([]error, len(inputs))
	parallel.Each(len(inputs), func(i int) { parts[i], failures[i] = inputs[i].load(options) })
	all := &inventory.Inventory{}
	for i, part := range parts {
		if failures[i] != nil {
			return nil, &InputError{inputs[i].Path, failures[i]}
		}
		if part != nil {
			all.Merge(part)
		}
	}
	for _, group := range groups {
		part, err := readTerraform(group, options)
		if err != nil {
			return nil, err
		}
		all.Merge(part)
	}
	unify(all)
	return all, nil
}

func (in *Input) load(options Options) (*inventory.Inventory, error) {
	inv, err := in.read(options)
	if err != nil || inv == nil {
		return nil, err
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
	return &inventory.Inventory{Files: inv.Files, Names: kept, Unchecked: inv.Unchecked, Notices: inv.Notices}, nil
}

func (in *Input) read(options Options) (*inventory.Inventory, error) {
	switch {
	case in.Known != nil:
		return in.Known.Clone(), nil
	case in.Content == nil && in.Open == nil:
		return list.Verbatim(in.Path, in.Names), nil
	}
	file, err := in.decode()
	if err == nil {
		var inv *inventory.Inventory
		if inv, err = readFile(file, in, options); err == nil {
			return inv, nil
		}
	}
	if in.Found {
		return in.unopened(err), nil
	}
	return nil, err
}

func (in *Input) decode() (*inventory.File, error) {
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

// unopened reports a found file that cannot be read, if its name or a sample of
// it says that it is ours.
func (in *Input) unopened(cause error) *inventory.Inventory {
	if !namedForTopics(in.Path) {
		sample := decode.SampleOf(cause)
		if sample == nil {
			return nil
		}
		if inv, _ := readFile(sample, in, Options{}); inv == nil {
			return nil
		}
	}
	file := &inventory.File{Path: in.Path}
	return &inventory.Inventory{
		Files:      []*inventory.File{file},
		Unreadable: []inventory.Unreadable{{At: file.Span(0, 0), Reason: cause.Error()}},
	}
}
