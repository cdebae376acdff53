//go:build conformance && !linux

package kafka

import "os/exec"

// dieWithParent does nothing here: the parent-death signal is Linux's.
func dieWithParent(*exec.Cmd) {}
