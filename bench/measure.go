//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// A workspace is a folder of generated input, and the folder of the binary.
type workspace struct{ folder, bin string }

func (w workspace) write(files iter.Seq2[string, string]) error {
	for name, content := range files {
		path := filepath.Join(w.folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	// On Linux a child's peak memory starts at its parent's.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	return nil
}

type cost struct {
	time   time.Duration
	memory int64
}

// compare runs the two commands in turn, so that both meet the same load.
func (w workspace) compare(c benchCase, runs int) (own, other cost, err error) {
	if c.start != nil {
		stop, err := c.start(w)
		if err != nil {
			return own, other, err
		}
		defer stop()
	}
	var owns, others []cost
	for range runs + 1 {
		own, ownErr := w.measure(c.command)
		other, otherErr := w.measure(c.against)
		if err := errors.Join(ownErr, otherErr); err != nil {
			return own, other, err
		}
		owns = append(owns, own)
		others = append(others, other)
	}
	return median(owns[1:]), median(others[1:]), nil // The first run warms the caches.
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	return costs[len(costs)/2]
}

func (w workspace) measure(line string) (cost, error) {
	command := exec.Command("sh", "-c", line)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = w.folder, &stderr
	command.Env = append(os.Environ(), "LC_ALL=C", "PATH="+w.bin+":"+os.Getenv("PATH"))
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	if err != nil && command.ProcessState.ExitCode() != 1 { // 1 is findings.
		return cost{}, fmt.Errorf("%s: %w\n%s", line, err, &stderr)
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return cost{elapsed, peak}, nil
}
