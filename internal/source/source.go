// Package source turns inputs into an inventory. It decides what each file is
// and hands it to the reader of that format.
package source

import (
	"fmt"
	"io"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/source/decode"
	"github.com/topicvet/topicvet/internal/source/list"
)

// MaxListBytes is the largest input that is read.
const MaxListBytes = 512 << 20

// Input is one thing to read. It has either Content or Names.
type Input struct {
	// Path is what findings call the input.
	Path    string
	Content io.Reader
	// Names are taken verbatim.
	Names []string
	// Virtual is set for content that is no file, such as stdin.
	Virtual bool
	// Existing says that the cluster already has what the input declares.
	Existing bool
}

// Options are choices about reading.
type Options struct {
	// Column is the heading or number of a spreadsheet's column of names.
	Column string
}

// Load reads all inputs. An input that cannot be read at all is an error.
func Load(inputs []Input, options Options) (*inventory.Inventory, error) {
	all := &inventory.Inventory{}
	for _, input := range inputs {
		inv, err := load(input, options)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", input.Path, err)
		}
		if input.Existing {
			for i := range inv.Names {
				inv.Names[i].Role = inventory.Existing
			}
		}
		all.Merge(inv)
	}
	return all, nil
}

func load(input Input, options Options) (*inventory.Inventory, error) {
	if input.Content == nil {
		return list.Verbatim(input.Path, input.Names), nil
	}
	file, err := decode.Read(input.Path, input.Content, MaxListBytes)
	if err != nil {
		return nil, err
	}
	file.Virtual = input.Virtual
	inv := &inventory.Inventory{Files: []*inventory.File{file}}
	return inv, list.Read(file, options.Column, inv)
}
