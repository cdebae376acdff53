//go:build !unix && !windows

package atomicfile

// tryLock does nothing on WebAssembly, which has no locks.
func tryLock(string) (unlock func(), err error) { return func() {}, nil }
