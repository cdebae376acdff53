//go:build !light

package ops

import (
	"errors"
	"io/fs"
	"path"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// folderTree is the user's folder. It knows its own name, and counts the files that are opened.
type folderTree struct {
	fs.FS
	name     string
	progress func(opened, found int)

	mu       sync.Mutex
	found    int
	unopened map[string]bool
}

// Path lets the readers name a module that is at the top of the folder.
func (t *folderTree) Path(entry string) string { return path.Join(t.name, entry) }

// expect starts the count.
func (t *folderTree) expect(inputs []read.Input) {
	t.unopened = map[string]bool{}
	for i := range inputs {
		if inputs[i].Open != nil {
			t.unopened[inputs[i].Place.Entry] = true
		}
	}
	t.found = len(t.unopened)
	t.progress(0, t.found)
}

func (t *folderTree) Open(name string) (fs.File, error) {
	t.count(name)
	return t.FS.Open(name)
}

func (t *folderTree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(t.FS, name) }

func (t *folderTree) count(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unopened[name] {
		delete(t.unopened, name)
		t.progress(t.found-len(t.unopened), t.found)
	}
}

func (t *folderTree) openExtended(name string) (*inventory.File, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("it is outside the folder that you gave, and the page can read nothing else")
	}
	return decode.Open(t, name, name, read.MaxListBytes)
}
