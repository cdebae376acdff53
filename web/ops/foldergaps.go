//go:build !light

package ops

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const namedGaps = 3

// gaps says where the command may see other files than the search has. A browser leaves out or follows
// a symbolic link without saying so, and its picker hides some file names. Only Git's index can tell.
func (t *folderTree) gaps(search *walk.Search) []string {
	isWanted := func(name string) bool { return read.Worthwhile(name) || search.Wanted != nil && search.Wanted(name) }
	files, links := walk.CheckedOut(format.Place{Tree: t, Entry: ".", Path: "."})
	links = slices.DeleteFunc(links, func(name string) bool {
		mayBeFolder := path.Ext(name) == ""
		return !t.listed[path.Dir(name)] || !mayBeFolder && !isWanted(name) || search.Excluded(name, mayBeFolder)
	})
	files = slices.DeleteFunc(files, func(name string) bool { return !t.lacks(name) || !isWanted(name) || search.Excluded(name, false) })
	var gaps []string
	if len(links) > 0 {
		gaps = append(gaps, "A browser cannot tell where a symbolic link leads, so the command may give another result for "+
			prose.And(prose.Few(links, namedGaps))+".")
	}
	if len(files) > 0 {
		gaps = append(gaps, "Not checked, because the browser did not show what Git tracks: "+prose.And(prose.Few(files, namedGaps))+
			". If you have not deleted anything, use the command.")
	}
	return gaps
}

// lacks reports whether a file, or a folder on the way to it, is missing from a folder that was listed. It lists no other folder.
func (t *folderTree) lacks(name string) bool {
	for name != "." && name != "/" && !t.listed[path.Dir(name)] {
		name = path.Dir(name)
	}
	_, err := t.Stat(name)
	return errors.Is(err, fs.ErrNotExist)
}
