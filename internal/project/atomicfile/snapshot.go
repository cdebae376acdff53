package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/topicvet/topicvet/internal/read/decode"
)

// A Snapshot is a file as it was at one moment.
type Snapshot struct {
	Path    string
	Exists  bool
	Content []byte
}

// Take reads a regular file, which may be absent.
func Take(path string) (Snapshot, error) {
	snapshot := Snapshot{Path: path}
	err := CheckRegular(path)
	if err == nil {
		snapshot.Content, err = os.ReadFile(path)
	}
	snapshot.Exists = err == nil
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return snapshot, fmt.Errorf("cannot read %s: %w", path, decode.Cause(err))
	}
	return snapshot, nil
}

// IsCurrent reports whether the file is still as it was.
func (s Snapshot) IsCurrent() bool {
	now, err := Take(s.Path)
	return err == nil && now.Exists == s.Exists && bytes.Equal(now.Content, s.Content)
}

// Restore puts the file back as it was.
func (s Snapshot) Restore() error {
	switch {
	case s.IsCurrent():
		return nil
	case s.Exists:
		return Write(s.Path, s.Content)
	}
	return os.Remove(s.Path)
}
