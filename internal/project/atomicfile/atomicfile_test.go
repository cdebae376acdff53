package atomicfile

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestLockedRunsTakeTurns(t *testing.T) {
	const runs = 16
	folder := t.TempDir()
	path := filepath.Join(folder, "count")
	addOne := func() error {
		now, err := Take(path)
		if err != nil {
			return err
		}
		return Write(path, append(now.Content, 'x'))
	}
	var all sync.WaitGroup
	for range runs {
		all.Go(func() {
			if err := Locked(t.Context(), path, addOne); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	content, _ := os.ReadFile(path)
	left, _ := os.ReadDir(folder)
	if len(content) != runs || len(left) != 1 {
		t.Errorf("%d of %d writes were kept, and the folder contains %v", len(content), runs, left)
	}
}
