package project

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

// Search returns a search that leaves out what the patterns and the config exclude.
func (p *Project) Search(exclude []string) *walk.Search {
	settings := p.Config
	byFlag, byConfig := walk.Excluding(exclude), walk.Excluding(settings.Exclude)
	return &walk.Search{Wanted: read.WantedBy(settings.Extractors), Excluded: func(path string, isFolder bool) bool {
		return byFlag(path, isFolder) || settings.Extends(path) ||
			len(settings.Exclude) > 0 && byConfig(settings.Relative(path), isFolder)
	}}
}

// IsFolder reports whether a path names a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Inputs returns a file, or the files of a folder. A file that the search has
// already seen is returned again only if repeat is set.
func Inputs(path string, search *walk.Search, repeat bool) ([]read.Input, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, decode.Cause(err))
	}
	place := format.Place{Path: filepath.ToSlash(filepath.Clean(path))}
	if disk, entry, err := walk.TreeOf(path, info.IsDir()); err == nil {
		place.Tree, place.Entry = disk, entry
	} else if info.IsDir() {
		return nil, fmt.Errorf("cannot read %s: %w", path, decode.Cause(err))
	}
	if info.IsDir() {
		found, err := search.Folder(place)
		for i := range found {
			found[i].SearchedFolder = place.Path
		}
		return found, err
	}
	isNew := search.Claim(place)
	if !isNew && !repeat {
		return nil, nil
	}
	open := func() (io.ReadCloser, error) { return os.Open(path) }
	return []read.Input{{Path: place.Path, Open: open, Place: place}}, nil
}
