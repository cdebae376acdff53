package terraform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// combine merges the runs of each root module. What several runs find alike is
// kept once, and what they find apart is never taken for a second declaration.
func combine(roots [][]*run) *inventory.Inventory {
	type claim struct {
		name, folder string
		cluster      inventory.Cluster
	}
	all := &inventory.Inventory{}
	finders, owners := map[string]*run{}, map[claim]*folder{}
	kept := map[string]*inventory.Declaration{}
	for _, runs := range roots {
		for i, r := range runs {
			found := r.found
			found.Names = nil
			for _, name := range r.found.Names {
				identity := fingerprint(name)
				if finder := finders[identity]; finder != nil && finder != r {
					noteRun(kept[identity], r, len(runs))
					continue
				}
				finders[identity] = r
				kept[identity] = name.Declaration()
				noteRun(kept[identity], r, len(runs))
				facts := *cmp.Or(name.Facts, &inventory.Facts{}) // Uses may share them, or have none.
				name.Facts = &facts
				if environment := r.inputs.environment; environment != "" {
					name.Facts.Cluster.Environment = inventory.Environment{Sort: inventory.VariableFile, Name: environment}
					name.Facts.EnvironmentOwner = r.root.Path
					if d := name.Declaration(); d != nil {
						d.Resource += " with " + environment
					}
				}
				// Two root modules that share a module or a data file are applied apart.
				key := claim{name.Text, name.File.Folder(), name.Facts.Cluster}
				if owners[key] == nil {
					owners[key] = r.root
				} else if owners[key] != r.root && name.Role == inventory.Declared {
					name.Facts.Cluster.Instance = r.root.Path
				}
				found.Add(name)
			}
			if i == 0 && len(runs) > 1 {
				found.Unchecked = nil // Each environment says what it leaves unknown.
			}
			all.Merge(&found)
		}
	}
	all.Unchecked = unique(all.Unchecked)
	all.DropRepeatedConfigs()
	all.Files = unique(append(all.Files, filesOf(all)...))
	return all
}

func fingerprint(name inventory.Name) string {
	var b strings.Builder
	if d := name.Declaration(); d != nil {
		b.WriteString(d.Resource + "\x00" + name.Facts.Cluster.ID)
	} else if application := name.Application(); application != nil {
		b.WriteString(application.Name)
	}
	for _, v := range valuesOf(name) {
		fmt.Fprintf(&b, "\x00%p %d %s", v.File, v.Start, v.Text)
	}
	return b.String()
}

func valuesOf(name inventory.Name) []inventory.Value {
	d := name.Declaration()
	if d == nil {
		return []inventory.Value{name.Value}
	}
	values := append([]inventory.Value{name.Value, d.Partitions, d.Replicas}, d.Unresolved...)
	for _, setting := range d.Settings {
		values = append(values, setting.Key, setting.Value)
	}
	return values
}

// filesOf returns the files that an inventory points into.
func filesOf(inv *inventory.Inventory) []*inventory.File {
	var files []*inventory.File
	for _, name := range inv.Names {
		for _, v := range valuesOf(name) {
			files = append(files, v.File)
		}
	}
	for _, unchecked := range inv.Unchecked {
		files = append(files, unchecked.File)
	}
	for _, broken := range inv.Unreadable {
		files = append(files, broken.At.File)
	}
	for _, v := range inv.AutoCreate {
		files = append(files, v.File)
	}
	return slices.DeleteFunc(files, func(file *inventory.File) bool { return file == nil })
}

func unique[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
