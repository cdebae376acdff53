package walk

import (
	"io/fs"
	"os"
	"slices"

	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// An entry is a file, a folder or a link that the search does not leave out.
type entry struct {
	format.Place
	mode fs.FileMode
	// ignores applies inside a folder.
	ignores  ignores
	children []*entry
	err      error
}

// listAll lists a folder and all under it, one level at a time and on all cores. It follows no link.
func (s *Search) listAll(folder format.Place, ignores ignores) (top *entry, count int) {
	top = &entry{Place: folder, ignores: ignores}
	for level := []*entry{top}; len(level) > 0; {
		parallel.Each(len(level), func(i int) { s.list(level[i]) })
		var next []*entry
		for _, listed := range level {
			count += len(listed.children)
			for _, child := range listed.children {
				if child.mode.IsDir() {
					next = append(next, child)
				}
			}
		}
		level = next
	}
	return top, count
}

func (s *Search) list(folder *entry) {
	if s.seen[keyOf(folder.Place)] {
		return
	}
	found, err := readFolder(folder.Place)
	if err != nil {
		folder.err = err
		return
	}
	ignores := folder.ignores.within(folder.Place, found)
	for _, child := range found {
		isFile := child.Type()&(fs.ModeDir|fs.ModeSymlink) == 0
		if slices.Contains(skipped, child.Name()) || isFile && !s.opens(folder.Path, child.Name()) {
			continue
		}
		place := folder.Join(child.Name())
		inner, isLeftOut := ignores.judge(place.Entry, child.IsDir())
		if !isLeftOut && (s.Excluded == nil || !s.Excluded(place.Path, child.IsDir())) {
			folder.children = append(folder.children, &entry{Place: place, mode: child.Type(), ignores: inner})
		}
	}
}

func readFolder(folder format.Place) ([]fs.DirEntry, error) {
	if disk, ok := folder.Tree.(Disk); ok {
		return os.ReadDir(disk.Path(folder.Entry)) // The walk has resolved every link on the way.
	}
	return fs.ReadDir(folder.Tree, folder.Entry)
}
