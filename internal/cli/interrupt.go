package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/topicvet/topicvet/internal/project/atomicfile"
)

// windDown is how long interrupted work has to come to an end.
const windDown = 10 * time.Second

var errInterrupted = errors.New("interrupted")

// windingDown runs work that must not be cut off. Ctrl-C ends its context, and
// a second one the process, as the first does at any other time.
func windingDown(ctx context.Context, work func(context.Context) error) (interrupted bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err = <-done:
		signal.Stop(signals)
		return len(signals) > 0, err
	case <-signals:
		signal.Stop(signals)
		cancel()
	}
	deadline := time.AfterFunc(windDown, func() {
		notice("interrupted, and gave up after %v of waiting for the running work to end", windDown)
		os.Exit(int(exitFailure))
	})
	defer deadline.Stop()
	return true, <-done
}

// writeFile writes a file whole.
func writeFile(path string, content []byte) error {
	return writing(path, func(context.Context) error { return atomicfile.Write(path, content) })
}

// writing runs work that writes to path. Ctrl-C waits for that, and then ends the process.
func writing(path string, work func(context.Context) error) error {
	interrupted, err := windingDown(context.Background(), work)
	if interrupted && err == nil {
		notice("interrupted after writing %s", path)
		os.Exit(int(exitFailure))
	}
	return err
}
