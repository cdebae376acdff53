// Package walk searches folders for the files that may contain Kafka's names.
package walk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
)

var skipped = []string{".git", "node_modules", "vendor", ".terraform", ".terragrunt-cache"}

// Search is one run's search of any number of folders. It gives each file once.
// It calls Excluded and Wanted from several goroutines.
type Search struct {
	// Excluded, if set, says which paths to leave out, as findings would call them.
	Excluded func(path string, isFolder bool) bool
	// Wanted, if set, adds files to those that readers ask for by name.
	Wanted func(path string) bool

	seen  map[string]bool
	found []read.Input
	links []link
}

// linkedTree is a tree that says where its links lead. In any other, a search
// lists links as unread.
type linkedTree interface {
	// Resolve returns the entry that name stands for once all links are followed.
	Resolve(name string) (string, error)
	// Path is unique to an entry, among all trees.
	Path(entry string) string
}

type link struct {
	format.Place
	ignores ignores
}

// Claim reports whether a place is new to the search, which then passes it over.
func (s *Search) Claim(place format.Place) bool {
	key := keyOf(place)
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	isNew := !s.seen[key]
	s.seen[key] = true
	return isNew
}

func keyOf(place format.Place) string {
	if tree, ok := place.Tree.(linkedTree); ok {
		return tree.Path(place.Entry)
	}
	return place.Path
}

// Folder returns the files under a folder. Links come last, so that a file is
// known by its own path where it has one.
func (s *Search) Folder(folder format.Place) ([]read.Input, error) {
	s.found = nil
	if err := s.descend(folder, inheritedIgnores(folder)); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", folder.Path, decode.Cause(err))
	}
	for len(s.links) > 0 {
		next := s.links[0]
		s.links = s.links[1:]
		s.follow(next)
	}
	return s.found, nil
}

func (s *Search) descend(folder format.Place, ignores ignores) error {
	top, count := s.listAll(folder, ignores)
	s.found = slices.Grow(s.found, count)
	return s.collect(top)
}

// collect takes the files of a listed folder and of those under it, in order.
func (s *Search) collect(folder *entry) error {
	if !s.Claim(folder.Place) {
		return nil
	}
	for _, child := range folder.children {
		switch {
		case child.mode&fs.ModeSymlink != 0:
			s.links = append(s.links, link{child.Place, child.ignores})
		case child.mode.IsDir():
			s.skipIfUnopened(child.Place, s.collect(child))
		case child.mode.IsRegular():
			s.add(child.Place)
		case path.Ext(child.Entry) != "": // Pipes and sockets mostly have no extension.
			s.skip(child.Place, false, errIrregular.Error())
		}
	}
	return folder.err
}

func (s *Search) opens(folder, name string) bool {
	return read.Worthwhile(name) || s.Wanted != nil && s.Wanted(path.Join(folder, name))
}

func (s *Search) skipIfUnopened(folder format.Place, err error) {
	if err != nil {
		s.skip(folder, true, "it is a folder that cannot be opened: "+decode.Cause(err).Error())
	}
}

func (s *Search) skip(place format.Place, isFolder bool, reason string) {
	s.found = append(s.found, read.Unread(place.Path, isFolder, reason))
}

func (s *Search) add(file format.Place) {
	if !s.Claim(file) {
		return
	}
	s.found = append(s.found, read.Input{Path: file.Path, Place: file, Found: true, Open: func() (io.ReadCloser, error) {
		if disk, ok := file.Tree.(Disk); ok {
			return openOnDisk(disk.Path(file.Entry)) // The walk has seen that no part of it is a link.
		}
		return file.Tree.Open(file.Entry)
	}})
}

func (s *Search) follow(l link) {
	tree, ok := l.Tree.(linkedTree)
	if !ok {
		s.skipLink(l, "it is a link, and links are not followed here")
		return
	}
	entry, err := tree.Resolve(l.Entry)
	var info fs.FileInfo
	if err == nil {
		info, err = fs.Stat(l.Tree, entry)
	}
	switch {
	case errors.Is(err, errOutside):
		s.skipLink(l, "it is a link that leads out of the tree")
		return
	case errors.Is(err, fs.ErrNotExist):
		s.skipLink(l, "it is a link to something that does not exist")
		return
	case err != nil:
		s.skipLink(l, "it is a link that cannot be followed")
		return
	}
	l.Entry = entry
	switch {
	case slices.Contains(strings.Split(entry, "/"), ".git"):
	case info.IsDir():
		s.skipIfUnopened(l.Place, s.descend(l.Place, l.ignores))
	case info.Mode().IsRegular() && s.opens(path.Split(l.Path)):
		s.add(l.Place)
	}
}

// skipLink lists a link that was not followed, if it is to a folder or has a name that a search would open.
func (s *Search) skipLink(l link, reason string) {
	var info fs.FileInfo
	var err error
	if disk, ok := l.Tree.(Disk); ok {
		info, err = os.Stat(disk.Path(l.Entry))
	} else {
		info, err = fs.Stat(l.Tree, l.Entry)
	}
	isFolder := err == nil && info.IsDir()
	isExcluded := s.Excluded != nil && s.Excluded(l.Path, true) // A pattern such as "shared/" is meant for it too.
	if (isFolder || s.opens(path.Split(l.Path))) && !isExcluded && s.Claim(l.Place) {
		s.skip(l.Place, isFolder, reason)
	}
}

// Excluding returns a test for paths that match any of some patterns, written as
// in .gitignore.
func Excluding(patterns []string) func(path string, isFolder bool) bool {
	var parsed []gitignore.Pattern
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = "/" + rest
		}
		parsed = append(parsed, gitignore.ParsePattern(pattern, nil))
	}
	return func(path string, isFolder bool) bool {
		return len(parsed) > 0 && gitignore.NewMatcher(parsed).Match(strings.Split(strings.TrimPrefix(path, "/"), "/"), isFolder)
	}
}
