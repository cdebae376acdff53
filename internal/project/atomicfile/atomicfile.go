// Package atomicfile writes files whole or not at all, and lets runs take turns at them.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/topicvet/topicvet/internal/read/decode"
)

// Write replaces a regular file, or the target of a link, and keeps its permissions.
func Write(path string, content []byte) error {
	err := CheckRegular(path)
	if err == nil {
		err = maybe.WriteFile(targetOf(path), content, 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, decode.Cause(err))
	}
	return nil
}

func targetOf(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// CheckRegular fails if there is something at path that is no regular file.
// To open a pipe may take forever, and to replace a pipe or a device destroys it.
func CheckRegular(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil || info.Mode().IsRegular():
		return nil
	case info.IsDir():
		return errors.New("it is a folder, not a regular file")
	case info.Mode()&fs.ModeNamedPipe != 0:
		return errors.New("it is a pipe, not a regular file")
	}
	return errors.New("it is a device or a socket, not a regular file")
}
