//go:build !unix

package cli

// inForeground is always true here: a console's Ctrl-C reaches all of its processes.
func inForeground() bool { return true }
