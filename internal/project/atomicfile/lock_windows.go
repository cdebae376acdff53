package atomicfile

import (
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// tryLock opens a file that it shares with nobody. Windows deletes the file when it is closed, or when the process ends.
func tryLock(folder string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(filepath.Join(folder, ".topicvet.lock"))
	if err != nil {
		return nil, err
	}
	const notShared, flags = 0, windows.FILE_ATTRIBUTE_TEMPORARY | windows.FILE_FLAG_DELETE_ON_CLOSE
	var handle windows.Handle
	// Access is also denied for the moment in which the last owner's file is being deleted.
	for range 20 {
		handle, err = windows.CreateFile(name, windows.GENERIC_WRITE, notShared, nil, windows.OPEN_ALWAYS, flags, 0)
		if !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			break
		}
		time.Sleep(25 * time.Millisecond)
	}
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, errLocked
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = windows.CloseHandle(handle) }, nil
}
