package gitref

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Inputs returns what paths on disk held in the tree, under the names that they
// have today. A path that is new gives nothing. today is what they hold now: a
// file that was moved there from elsewhere is read where it was.
func (t *Tree) Inputs(paths []string, like *walk.Search, today []read.Input) ([]read.Input, error) {
	search := walk.Search{Excluded: like.Excluded, Wanted: like.Wanted}
	var inputs []read.Input
	add := func(file format.Place, found bool) {
		if search.Claim(file) {
			open := func() (io.ReadCloser, error) { return t.Open(file.Entry) }
			inputs = append(inputs, read.Input{Path: file.Path, Place: file, Found: found, Open: open})
		}
	}
	var folders []format.Place
	for _, given := range paths {
		place, err := t.PlaceOf(given)
		if err != nil {
			return nil, err
		}
		switch target, err := t.Resolve(place.Entry); {
		case err != nil:
		case t.nodes[target].IsDir():
			place.Entry = target
			folders = append(folders, place)
		case t.nodes[target].repository != nil: // An ignored file, such as a rendered chart, has no past.
			add(place, false)
		}
	}
	for _, folder := range folders {
		found, err := search.Folder(folder)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, found...)
	}
	for _, input := range today {
		if disk, ok := input.Place.Tree.(walk.Disk); ok && !input.Existing && len(t.origins) > 0 {
			entry, _ := filepath.Rel(t.root, disk.Path(input.Place.Entry))
			if origin, moved := t.origins[filepath.ToSlash(entry)]; moved {
				add(format.Place{Tree: t, Entry: origin, Path: input.Path}, input.Found)
			}
		}
	}
	return inputs, nil
}

// PlaceOf returns where a path on disk is in the tree.
func (t *Tree) PlaceOf(given string) (format.Place, error) {
	info, err := os.Stat(given)
	if err != nil {
		return format.Place{}, err
	}
	disk, entry, err := walk.TreeOf(given, info.IsDir())
	if err == nil {
		entry, err = filepath.Rel(t.root, disk.Path(entry))
	}
	if err != nil || !filepath.IsLocal(entry) {
		return format.Place{}, fmt.Errorf("%s is outside the Git repository %s", glyph.Quote(given), glyph.Quote(t.root))
	}
	return format.Place{Tree: t, Entry: filepath.ToSlash(entry), Path: filepath.ToSlash(filepath.Clean(given))}, nil
}
