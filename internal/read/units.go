package read

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// unitResults is what the readers of units give.
type unitResults struct {
	parts []*inventory.Inventory
	// revisions are for what the readers of single files find.
	revisions []func(*inventory.Inventory)
}

// readUnits runs the readers of whole modules, and returns the inputs that none of them took.
func (l *loader) readUnits(inputs []Input, background *background) (rest []Input, results unitResults, err error) {
	inputs = slices.Clone(inputs)
	for i := range l.readers {
		reader := &l.readers[i]
		if reader.Unit == nil {
			continue
		}
		for _, group := range groupsFor(reader, inputs, l.visibleTo(reader, inputs)) {
			l.readAhead(inputs, l.readers[i:], background)
			err := l.readUnit(reader, group, &results)
			if err != nil {
				return nil, results, err
			}
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool { return input.taken }), results, nil
}

// groupsFor returns the files that a reader wants. Those that are given for one purpose form a group.
func groupsFor(reader *format.Reader, inputs []Input, isVisible func(*Input) bool) (groups [][]*Input) {
	for i := range inputs {
		input := &inputs[i]
		isWanted := !input.taken && reader.Files.HasName(input.Path) || reader.Consults != nil && reader.Consults(input.Path)
		if !isWanted || !input.isFile() || !isVisible(input) {
			continue
		}
		at := slices.IndexFunc(groups, func(group []*Input) bool {
			return group[0].Existing == input.Existing && group[0].Cluster == input.Cluster
		})
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], input)
	}
	return groups
}

func (l *loader) readUnit(reader *format.Reader, group []*Input, results *unitResults) error {
	unit := format.Unit{Context: l.newContext()}
	for _, input := range group {
		source := &format.Source{Place: input.Place, Found: input.Found, SearchedFolder: input.SearchedFolder, Content: input.Open}
		source.Path = input.Path
		if !input.Found || input.Place.Tree == nil {
			file, err := input.decode()
			if err != nil {
				return &InputError{input.Path, err}
			}
			source.File = file
			input.decoded = file
		}
		unit.Sources = append(unit.Sources, source)
	}
	reader.Unit(&unit)
	if unit.Revise != nil {
		results.revisions = append(results.revisions, unit.Revise)
	}
	for i, input := range group {
		input.taken = input.taken || unit.Sources[i].Taken
		l.listIfUnopened(input, unit.Sources[i], unit.Inventory)
	}
	inv, err := group[0].settle(unit.Inventory)
	if err != nil {
		return fmt.Errorf("cannot read %w", err)
	}
	results.parts = append(results.parts, inv)
	return nil
}

// readRecognised gives text whose name says nothing to the reader that knows it
// by its content. It returns nil if there is none.
func (l *loader) readRecognised(file *inventory.File) *inventory.Inventory {
	reader := l.recogniserOf(file)
	if reader == nil || reader.Unit == nil {
		return nil
	}
	source := &format.Source{Place: format.Place{Path: file.Path}, File: file}
	unit := format.Unit{Context: l.newContext(), Sources: []*format.Source{source}}
	reader.Unit(&unit)
	if !source.Taken {
		return nil
	}
	return unit.Inventory
}

func (l *loader) recogniserOf(file *inventory.File) *format.Reader {
	for i := range l.readers {
		if recognise := l.readers[i].Files.Recognise; recognise != nil && recognise(head(file.Text)) {
			return &l.readers[i]
		}
	}
	return nil
}
