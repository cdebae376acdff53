// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"fmt"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/topicvet/topicvet/internal/read/decode"
)

// Write replaces a file, or the target of a link, and keeps its permissions.
func Write(path string, content []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := maybe.WriteFile(target, content, 0o644); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, decode.Cause(err))
	}
	return nil
}
