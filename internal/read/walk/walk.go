// Package walk searches folders for the files that may hold Kafka's names.
package walk

import (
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
type Search struct {
	// Excluded, if set, says which paths to leave out, as findings would call them.
	Excluded func(path string, isFolder bool) bool
	// Notices are about folders that could not be searched.
	Notices []string

	seen  map[string]bool
	found []read.Input
	links []link
}

// linkedTree is a tree that says where its links lead. In any other, a search
// passes over links.
type linkedTree interface {
	// Resolve returns the entry that name stands for once all links are followed.
	Resolve(name string) (string, error)
	// Path is unique to an entry, among all trees.
	Path(entry string) string
}

type link struct {
	format.Place
	ignores []gitignore.Pattern
}

// Claim reports whether a place is new to the search, which then passes it over.
func (s *Search) Claim(place format.Place) bool {
	key := place.Path
	if tree, ok := place.Tree.(linkedTree); ok {
		key = tree.Path(place.Entry)
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	isNew := !s.seen[key]
	s.seen[key] = true
	return isNew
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

func (s *Search) descend(folder format.Place, ignores []gitignore.Pattern) error {
	if !s.Claim(folder) {
		return nil
	}
	entries, err := fs.ReadDir(folder.Tree, folder.Entry)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }) {
		ignores = slices.Concat(ignores, ignoresOf(folder, ".gitignore"))
	}
	for _, entry := range entries {
		isFolder, isLink := entry.IsDir(), entry.Type()&fs.ModeSymlink != 0
		if slices.Contains(skipped, entry.Name()) || !isFolder && !isLink && (!entry.Type().IsRegular() || !read.Worthwhile(entry.Name())) {
			continue
		}
		place := folder.Join(entry.Name())
		switch {
		case len(ignores) > 0 && gitignore.NewMatcher(ignores).Match(strings.Split(place.Entry, "/"), isFolder):
		case s.Excluded != nil && s.Excluded(place.Path, isFolder):
		case isLink:
			s.links = append(s.links, link{place, ignores})
		case isFolder:
			s.enter(place, ignores)
		default:
			s.add(place)
		}
	}
	return nil
}

func (s *Search) enter(folder format.Place, ignores []gitignore.Pattern) {
	if err := s.descend(folder, ignores); err != nil {
		s.Notices = append(s.Notices, fmt.Sprintf("The folder %s was not searched: %v.", folder.Path, decode.Cause(err)))
	}
}

func (s *Search) add(file format.Place) {
	if !s.Claim(file) {
		return
	}
	s.found = append(s.found, read.Input{Path: file.Path, Place: file, Found: true, Open: func() (io.ReadCloser, error) {
		if disk, ok := file.Tree.(Disk); ok {
			return os.Open(disk.Path(file.Entry)) // The walk has seen that no part of it is a link.
		}
		return file.Tree.Open(file.Entry)
	}})
}

func (s *Search) follow(l link) {
	tree, ok := l.Tree.(linkedTree)
	if !ok {
		return
	}
	entry, err := tree.Resolve(l.Entry)
	if err != nil {
		return
	}
	l.Entry = entry
	switch info, err := fs.Stat(l.Tree, entry); {
	case err != nil || slices.Contains(strings.Split(entry, "/"), ".git"):
	case info.IsDir():
		s.enter(l.Place, l.ignores)
	case info.Mode().IsRegular() && read.Worthwhile(l.Path):
		s.add(l.Place)
	}
}

// inheritedIgnores returns the patterns of the folders above. If they ignore
// the folder itself, the user has overruled them by asking for it.
func inheritedIgnores(folder format.Place) []gitignore.Pattern {
	above := format.Place{Tree: folder.Tree, Entry: "."}
	ignores := ignoresOf(above, ".git/info/exclude")
	if folder.Entry == "." {
		return ignores
	}
	parts := strings.Split(folder.Entry, "/")
	for _, part := range parts {
		ignores = append(ignores, ignoresOf(above, ".gitignore")...)
		above.Entry = path.Join(above.Entry, part)
	}
	return slices.DeleteFunc(ignores, func(p gitignore.Pattern) bool { return p.Match(parts, true) == gitignore.Exclude })
}

func ignoresOf(folder format.Place, name string) []gitignore.Pattern {
	file, err := folder.Join(name).Open()
	if err != nil {
		return nil
	}
	var domain []string
	if folder.Entry != "." {
		domain = strings.Split(folder.Entry, "/")
	}
	var patterns []gitignore.Pattern
	for line := range strings.SplitSeq(file.Text, "\n") {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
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
