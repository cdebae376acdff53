//go:build unix

package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock locks the folder itself, because a file that is replaced loses its lock.
func tryLock(folder string) (unlock func(), err error) {
	opened, err := os.OpenFile(folder, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	err = unix.Flock(int(opened.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) {
		opened.Close()
		return nil, errLocked
	}
	// Any other error means that this file system has no locks. It must still be possible to write there.
	return func() { opened.Close() }, nil
}
