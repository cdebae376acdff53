package read

import (
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/extract"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// WantedBy returns the test for the files that a search must find for extractors, whatever their names are.
func WantedBy(extractors []format.Extractor) func(path string) bool {
	if len(extractors) == 0 {
		return nil
	}
	return func(path string) bool { return len(extract.Covering(extractors, path)) > 0 }
}

// applyExtractors runs before the readers, which still get each file that they would get without extractors.
func (l *loader) applyExtractors(given []Input) (rest []Input, found *inventory.Inventory, err error) {
	found = &inventory.Inventory{}
	if len(l.options.Extractors) == 0 {
		return given, found, nil
	}
	inputs := slices.Clone(given)
	parts, failures := make([]*inventory.Inventory, len(inputs)), make([]error, len(inputs))
	parallel.Each(len(inputs), func(i int) { parts[i], failures[i] = inputs[i].extract(l.options.Extractors) })
	for i, part := range parts {
		if failures[i] != nil {
			return nil, nil, &InputError{inputs[i].Path, failures[i]}
		}
		if part != nil {
			found.Merge(part)
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool { return input.taken }), found, nil
}

func (in *Input) extract(all []format.Extractor) (*inventory.Inventory, error) {
	if !in.isFile() || in.Virtual {
		return nil, nil
	}
	extractors := extract.Covering(all, in.Path)
	if len(extractors) == 0 {
		return nil, nil
	}
	in.taken = in.Found && !Worthwhile(in.Path)
	file, err := in.decode()
	switch {
	case err == nil:
		if !in.Found || in.Content != nil { // It may be a pipe, which gives its content only once.
			in.decoded = file
		}
	case !extract.NeedsContent(extractors):
		file = &inventory.File{Path: in.Path}
		in.taken = true
	case in.Found:
		in.taken = true
		return Unread(in.Path, false, "an extractor cannot read it: "+err.Error()).Known, nil
	default:
		return nil, err
	}
	inv := extract.Apply(extractors, file, parseForKeys)
	in.extracted = len(inv.MatchedExtractors) > 0
	if !in.extracted && len(inv.Unreadable) == 0 {
		return nil, nil
	}
	for i := range inv.Unreadable {
		inv.Unreadable[i].Asked = !in.Found
	}
	inv.Files = append(inv.Files, file)
	return in.settle(inv)
}

// parseForKeys gives an error only if the file's name says what its syntax is, as a glob may cover other files too.
func parseForKeys(file *inventory.File) ([]*tree.Node, error) {
	extension := extensionOf(file.Path)
	if extension == ".toml" {
		root, err := parseTOML(file)
		return []*tree.Node{root}, err
	}
	kind := syntaxOf(file)
	if kind != yamlSyntax && kind != jsonSyntax {
		return nil, nil
	}
	documents, err := parse(file, kind)
	if err != nil && tree.HasTemplate(file.Text) && !tree.IsTooDense(file.Text) {
		documents, _ = tree.ParseTemplate(file) // What is left of a template need not be valid.
		return documents, nil
	}
	if _, isSyntax := errors.AsType[*tree.Error](err); isSyntax && syntaxByExtension[extension] == plainText {
		return nil, nil
	}
	return documents, err
}
