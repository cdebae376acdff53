package gitref

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/source"
	"github.com/topicvet/topicvet/internal/source/format"
	"github.com/topicvet/topicvet/internal/source/walk"
)

// search gives each file of a Tree once.
type search struct {
	tree     *Tree
	excluded func(path string, isFolder bool) bool
	seen     map[string]bool
	found    []source.Input
}

// Inputs returns what paths on disk held in the tree, under the names that they
// have today. A path that is new gives nothing. today is what they hold now: a
// file that was moved there from elsewhere is read where it was.
func (t *Tree) Inputs(paths []string, excluded func(path string, isFolder bool) bool, today []source.Input) ([]source.Input, error) {
	s := &search{tree: t, excluded: excluded, seen: map[string]bool{}}
	var folders []format.Place
	for _, given := range paths {
		entry, err := t.entryOf(given)
		if err != nil {
			return nil, err
		}
		place := format.Place{Tree: t, Entry: entry, Path: filepath.ToSlash(filepath.Clean(given))}
		switch target, found := t.resolve(entry); {
		case !found:
		case t.nodes[target].IsDir():
			place.Entry = target
			folders = append(folders, place)
		case t.nodes[target].repository != nil: // An ignored file, such as a rendered chart, has no past.
			s.add(place, false)
		}
	}
	for _, folder := range folders {
		if err := s.folder(folder); err != nil {
			return nil, err
		}
	}
	for _, input := range today {
		if disk, ok := input.Place.Tree.(walk.Disk); ok && !input.Existing && len(t.origins) > 0 {
			entry, _ := filepath.Rel(t.root, disk.Path(input.Place.Entry))
			if origin, moved := t.origins[filepath.ToSlash(entry)]; moved {
				s.add(format.Place{Tree: t, Entry: origin, Path: input.Path}, input.Found)
			}
		}
	}
	return s.found, nil
}

// entryOf returns where a path on disk is in the tree.
func (t *Tree) entryOf(given string) (string, error) {
	info, err := os.Stat(given)
	if err != nil {
		return "", err
	}
	disk, entry, err := walk.TreeOf(given, info.IsDir())
	if err == nil {
		entry, err = filepath.Rel(t.root, disk.Path(entry))
	}
	if err != nil || !filepath.IsLocal(entry) {
		return "", fmt.Errorf("%s is outside the Git repository %s", glyph.Quote(given), glyph.Quote(t.root))
	}
	return filepath.ToSlash(entry), nil
}

func (s *search) claim(entry string) bool {
	isNew := !s.seen[entry]
	s.seen[entry] = true
	return isNew
}

func (s *search) add(file format.Place, found bool) {
	if s.claim(file.Entry) {
		open := func() (io.ReadCloser, error) { return s.tree.Open(file.Entry) }
		s.found = append(s.found, source.Input{Path: file.Path, Place: file, Found: found, Open: open})
	}
}

// folder searches as on disk. A walk follows only the disk's links, so those
// that it meets here are set aside and followed afterwards.
func (s *search) folder(start format.Place) error {
	for queue := []format.Place{start}; len(queue) > 0; queue = queue[1:] {
		place := queue[0]
		if !s.tree.nodes[place.Entry].IsDir() {
			if source.Worthwhile(place.Path) {
				s.add(place, true)
			}
			continue
		}
		if !s.claim(place.Entry) {
			continue
		}
		walker := walk.Search{Excluded: func(name string, isFolder bool) bool {
			if s.excluded(name, isFolder) {
				return true
			}
			below, _ := filepath.Rel(place.Path, name)
			entry := path.Join(place.Entry, filepath.ToSlash(below))
			target, found := s.tree.resolve(entry)
			if found && target != entry && !strings.HasPrefix(target+"/", ".git/") {
				queue = append(queue, format.Place{Tree: s.tree, Entry: target, Path: name})
			}
			return target != entry || !s.claim(entry)
		}}
		found, err := walker.Folder(place)
		if err != nil {
			return err
		}
		s.found = append(s.found, found...)
	}
	return nil
}
