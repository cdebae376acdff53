//go:build conformance

package kafka

import (
	"os/exec"
	"syscall"
)

// dieWithParent covers the exits that run no clean-up: a panic, a test timeout, a kill.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
