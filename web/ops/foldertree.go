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

// Progress is how far the check of a folder is, once the search has ended.
type Progress struct {
	Opened, Found int
	// Latest is the file that was opened last. It is safe to show.
	Latest string
}

// folderTree is the user's folder. It knows its own name, and records what is listed and opened.
type folderTree struct {
	fs.FS
	name   string
	report func(Progress)

	mu       sync.Mutex
	progress Progress
	unopened map[string]bool
	// listed has the folders that the engine has looked into.
	listed map[string]bool
}

func newFolderTree(files fs.FS, name string, report func(Progress)) *folderTree {
	return &folderTree{FS: files, name: name, report: report, unopened: map[string]bool{}, listed: map[string]bool{}}
}

// Path lets the readers name a module that is at the top of the folder.
func (t *folderTree) Path(entry string) string { return path.Join(t.name, entry) }

// expect starts the count.
func (t *folderTree) expect(inputs []read.Input) {
	for i := range inputs {
		if inputs[i].Open != nil {
			t.unopened[inputs[i].Place.Entry] = true
		}
	}
	t.progress.Found = len(t.unopened)
	t.report(t.progress)
}

func (t *folderTree) ReadDir(name string) ([]fs.DirEntry, error) {
	t.mu.Lock()
	t.listed[name] = true
	t.mu.Unlock()
	return fs.ReadDir(t.FS, name)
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
		t.progress.Opened++
		t.progress.Latest = brief(name)
		t.report(t.progress)
	}
}

func (t *folderTree) openExtended(name string) (*inventory.File, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("it is outside the folder that you gave, and the page can read nothing else")
	}
	return decode.Open(t, name, name, read.MaxListBytes)
}
