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
				byPath[key], inv.Files = file, append(inv.Files, file)
			}
			last, lastUnified = file, byPath[key]
		}
		return lastUnified
	}
	for _, file := range listed {
		unified(file)
	}
	for i := range inv.Names {
		inv.Names[i].File = unified(inv.Names[i].File)
	}
	for i := range inv.Unchecked {
		inv.Unchecked[i].File = unified(inv.Unchecked[i].File)
	}
	for i := range inv.Unreadable {
		inv.Unreadable[i].At.File = unified(inv.Unreadable[i].At.File)
	}
	for _, values := range [][]inventory.Value{inv.Applications, inv.AutoCreate} {
		for i := range values {
			values[i].File = unified(values[i].File)
		}
	}
}
