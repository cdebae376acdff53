package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/project/gitref"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/walk"
)

// earlierSearch is today's search, and also finds the files that the change both deletes and excludes. Otherwise
// a change could hide its own removals. A newly excluded file that is still there is left out, as it removes nothing.
func (p *Project) earlierSearch(tree *gitref.Tree, exclude, others []string) *walk.Search {
	today := Without(p.Search(exclude), others)
	if len(p.Config.Exclude) == 0 {
		return today
	}
	settings := *p.Config
	settings.Exclude = p.earlierExcludes(tree)
	earlier := Without((&Project{Folder: p.Folder, Config: &settings}).Search(exclude), others)
	return &walk.Search{Wanted: today.Wanted, Excluded: func(path string, isFolder bool) bool {
		if !today.Excluded(path, isFolder) {
			return false
		}
		if earlier.Excluded(path, isFolder) {
			return true
		}
		_, err := os.Lstat(filepath.FromSlash(path))
		return !isFolder && !errors.Is(err, fs.ErrNotExist)
	}}
}

// earlierExcludes returns the patterns that the config had. If that cannot be told, it returns today's.
func (p *Project) earlierExcludes(tree *gitref.Tree) []string {
	open := func(path string) (*inventory.File, error) {
		folder, err := tree.PlaceOf(filepath.Dir(path))
		if err != nil {
			return readExtended(path) // It is outside the repository, so the change does not touch it.
		}
		return decode.Open(tree, folder.Join(filepath.Base(path)).Entry, path, read.MaxListBytes)
	}
	file, err := open(p.Config.File.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return p.Config.Exclude
	}
	earlier, err := config.Load(file, open)
	if err != nil {
		return p.Config.Exclude
	}
	return earlier.Exclude
}
