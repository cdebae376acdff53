//go:build conformance

package kafka

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// broker is one node's files and process.
type broker struct {
	id    int
	dir   string
	addrs map[string]string // by listener name

	process *os.Process   // nil until launched
	exited  chan struct{} // closed once the process is gone
	exitErr error         // set before exited is closed
}

func (b *broker) configFile() string { return filepath.Join(b.dir, "server.properties") }
func (b *broker) logFile() string    { return filepath.Join(b.dir, "server.log") }

// format writes the node's configuration and prepares its storage.
func (b *broker) format(ctx context.Context, clusterID string, properties map[string]string, extra []string) error {
	if err := os.Mkdir(b.dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(b.configFile(), encodeProperties(properties), 0o600); err != nil {
		return err
	}
	// An id may begin with a dash, so it cannot be an argument of its own.
	args := append([]string{"format", "--cluster-id=" + clusterID, "--config", b.configFile()}, extra...)
	cmd, err := Java(ctx, "kafka.tools.StorageTool", args...)
	if err != nil {
		return err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("format broker %d: %w\n%s", b.id, err, out)
	}
	return nil
}

// launch starts the process, which runs until it is signalled.
func (b *broker) launch(jvmFlags []string) error {
	flags := append([]string{logLevel("info"), "-Dorg.slf4j.simpleLogger.showDateTime=true"}, jvmFlags...)
	cmd, err := javaWith(context.Background(), flags, "kafka.Kafka", b.configFile())
	if err != nil {
		return err
	}
	log, err := os.Create(b.logFile())
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = log, log
	started := make(chan error)
	go b.supervise(cmd, started)
	return errors.Join(<-started, log.Close())
}

func (b *broker) supervise(cmd *exec.Cmd, started chan<- error) {
	// The parent-death signal follows the starting thread, so that thread must outlive the broker.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		started <- err
		return
	}
	b.process, b.exited = cmd.Process, make(chan struct{})
	started <- nil
	b.exitErr = cmd.Wait()
	close(b.exited)
}

func (b *broker) running() bool {
	select {
	case <-b.exited:
		return false
	default:
		return b.process != nil
	}
}

// stop signals the process and waits for it to end.
func (b *broker) stop(ctx context.Context, signal os.Signal) error {
	if !b.running() {
		return nil
	}
	if err := b.process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return fmt.Errorf("stop broker %d: %w", b.id, err)
	}
	select {
	case <-b.exited:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("stop broker %d: %w", b.id, ctx.Err())
	}
}

// logTail returns the end of the log. A broker that fails logs a long shutdown
// after the cause, so the first error is added if it comes earlier.
func (b *broker) logTail() string {
	const tailLines, errorLines = 40, 8
	content, err := os.ReadFile(b.logFile())
	if err != nil {
		return fmt.Sprintf("--- broker %d has no log: %v\n", b.id, err)
	}
	lines := strings.SplitAfter(string(content), "\n")
	tail := max(0, len(lines)-tailLines)
	var cause string
	for i, line := range lines[:tail] {
		if strings.Contains(line, "] ERROR ") {
			cause = strings.Join(lines[i:min(i+errorLines, tail)], "") + "[...]\n"
			break
		}
	}
	return fmt.Sprintf("--- log of broker %d\n%s%s", b.id, cause, strings.Join(lines[tail:], ""))
}
