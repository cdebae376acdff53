package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os/exec"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// sandbox is "sandbox [PATH...]": it starts one for the rest of the script, and
// puts its address in $SANDBOX and $TOPICVET_BOOTSTRAP_SERVER.
func sandbox(ts *testscript.TestScript, negated bool, args []string) {
	if negated {
		ts.Fatalf("usage: sandbox [PATH...]")
	}
	address, stop, err := startSandbox(ts.MkAbs("."), args...)
	ts.Check(err)
	ts.Defer(stop)
	ts.Setenv("SANDBOX", address)
	ts.Setenv("TOPICVET_BOOTSTRAP_SERVER", address)
}

func startSandbox(folder string, args ...string) (address string, stop func(), err error) {
	var stderr bytes.Buffer
	process := exec.Command("topicvet", append([]string{"sandbox"}, args...)...)
	process.Dir, process.Stderr = folder, &stderr
	stdout, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	if address, err = bufio.NewReader(stdout).ReadString('\n'); err != nil {
		stop()
		return "", nil, fmt.Errorf("the sandbox did not start:\n%s", &stderr)
	}
	return strings.TrimSpace(address), stop, nil
}
