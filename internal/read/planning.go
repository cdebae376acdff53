package read

import (
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/read/format"
)

// rootFiles make their folder one whole, so that to name the folder is to name the chart or the kustomization.
var rootFiles = []string{"Chart.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsRootFile reports whether a file stands for a whole chart or kustomization.
func IsRootFile(file string) bool { return slices.Contains(rootFiles, path.Base(file)) }

// loaderFor returns the loader of a single file. A plan takes every format from a file that the user has named.
func (l *loader) loaderFor(input *Input) *loader {
	if !l.options.Planning {
		return l
	}
	own := *l
	own.keywords = nil
	own.options.Planning = input.Found
	if input.Found {
		own.readers = slices.DeleteFunc(slices.Clone(l.readers), func(reader format.Reader) bool { return !reader.Plans })
	}
	return &own
}

// visibleTo returns the test for the files that the reader of a unit may be given.
func (l *loader) visibleTo(reader *format.Reader, inputs []Input) func(*Input) bool {
	declaresByCall := func(e format.Extractor) bool { return e.Call != "" && e.As == format.AsDeclared }
	if !l.options.Planning || reader.Plans || reader.ExtractsCalls && slices.ContainsFunc(l.options.Extractors, declaresByCall) {
		return func(*Input) bool { return true }
	}
	isRootFile := func(input *Input) bool {
		return IsRootFile(input.Path) && slices.Contains(reader.Files.Names, path.Base(input.Path))
	}
	// "." is also what no argument means, so it names nothing.
	isInNamedFolder := func(input *Input) bool {
		return input.SearchedFolder != "." && input.SearchedFolder == path.Dir(input.Path)
	}
	named := map[string]bool{}
	for i := range inputs {
		if input := &inputs[i]; isRootFile(input) && isInNamedFolder(input) {
			named[input.SearchedFolder] = true
		}
	}
	return func(input *Input) bool {
		return !input.Found || named[input.SearchedFolder] && (!isRootFile(input) || isInNamedFolder(input))
	}
}
