package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/topicvet/topicvet/internal/read/decode"
)

// longestWait is far more than it takes another run to write its files.
const longestWait = 30 * time.Second

var errLocked = errors.New("another program has locked its folder")

// Locked runs work while no other process is in Locked for a file of the same
// folder. The lock ends with the process, however that ends, and leaves no file.
func Locked(ctx context.Context, path string, work func() error) error {
	folder := filepath.Dir(targetOf(path))
	deadline := time.Now().Add(longestWait)
	unlock, err := tryLock(folder)
	for errors.Is(err, errLocked) && time.Now().Before(deadline) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(10 * time.Millisecond)
		unlock, err = tryLock(folder)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, decode.Cause(err))
	}
	defer unlock()
	return work()
}
