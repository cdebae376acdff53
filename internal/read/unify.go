package read

import "github.com/topicvet/topicvet/internal/inventory"

// unify leaves one File for each path, as a file may have been read for itself
// and again as another's neighbour.
func unify(inv *inventory.Inventory) {
	// A listing may be given for two clusters, and a library may reuse a path.
	type identity struct {
		path    string
		cluster inventory.Cluster
		text    string
	}
	byPath := make(map[identity]*inventory.File, len(inv.Files))
	listed := inv.Files
	inv.Files = nil
	var last, lastUnified *inventory.File
	unified := func(file *inventory.File) *inventory.File {
		if file != last {
			key := identity{file.Path, file.Cluster, file.Text}
			if byPath[key] == nil {
				byPath[key] = file
				inv.Files = append(inv.Files, file)
			}
			last, lastUnified = file, byPath[key]
		}
		return lastUnified
	}
	for _, file := range listed {
		unified(file)
	}
	inv.EachEntrySpan(func(span *inventory.Span) { span.File = unified(span.File) })
}
