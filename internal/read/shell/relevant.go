package shell

import (
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// relevantScripts reports which scripts have a keyword, or name a script that leads to one. Files may be nil.
func relevantScripts(files []*inventory.File) []bool {
	relevant := make([]bool, len(files))
	namedBy := map[string][]int{}
	var pending []int
	for i, file := range files {
		if file == nil {
			continue
		}
		if hasKeyword(file.Text) {
			pending = append(pending, i)
			continue
		}
		for _, name := range scriptsNamedIn(file.Text) {
			namedBy[name] = append(namedBy[name], i)
		}
	}
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		if !relevant[next] {
			relevant[next] = true
			name := path.Base(files[next].Path)
			pending = append(pending, namedBy[name]...)
			delete(namedBy, name)
		}
	}
	return relevant
}

// scriptsNamedIn returns the last part of each path in a text that ends in ".sh".
func scriptsNamedIn(text string) (names []string) {
	const extension = ".sh"
	for {
		before, after, found := strings.Cut(text, extension)
		if !found {
			return names
		}
		names = append(names, before[strings.LastIndexAny(before, "/\"'= \t\n(`;|&}")+1:]+extension)
		text = after
	}
}
