package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-colorable"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// A run shows nothing until it has taken progressDelay.
const progressDelay, progressInterval = time.Second, 100 * time.Millisecond

// eraseLine also returns to the start of the line.
const eraseLine = "\r\x1b[K"

// endProgress removes the line of progress, if there is one. All output calls it first.
var endProgress = func() {}

// showProgress starts a line on a terminal that counts the inputs that have been opened.
func showProgress(inputs []read.Input) {
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" || mayShareTerminal(inputs) {
		return
	}
	endProgress()
	opened := countOpened(inputs)
	start := time.Now()
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		drawUntil(done, func() string {
			return fmt.Sprintf("Checking: %s read, %d s", prose.Count(int(opened.Load()), "file"), int(time.Since(start).Seconds()))
		})
	})
	endProgress = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
}

// mayShareTerminal reports whether someone else may write to the terminal during the run. That is the user who
// types the input, or another program of a pipeline, such as a pager or an ssh that asks for a password.
func mayShareTerminal(inputs []read.Input) bool {
	return isPipe(os.Stdout.Stat()) || slices.ContainsFunc(inputs, func(input read.Input) bool {
		return input.Virtual || !input.Found && isPipe(os.Stat(input.Path))
	})
}

// isPipe takes sockets for pipes, as some shells use them in pipelines.
func isPipe(info os.FileInfo, err error) bool {
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// countOpened makes each input count itself when it is first opened.
func countOpened(inputs []read.Input) *atomic.Int64 {
	var opened atomic.Int64
	for i := range inputs {
		open := inputs[i].Open
		if open == nil {
			continue
		}
		var first sync.Once
		inputs[i].Open = func() (io.ReadCloser, error) {
			first.Do(func() { opened.Add(1) })
			return open()
		}
	}
	return &opened
}

// drawUntil ignores errors, as progress is no result. In the background it draws nothing, as the line is then the shell's.
func drawUntil(done <-chan struct{}, line func() string) {
	terminal := colorable.NewColorableStderr()
	replaceLine := func(text string) {
		if inForeground() {
			_, _ = io.WriteString(terminal, eraseLine+text)
		}
	}
	timer := time.NewTimer(progressDelay)
	for isDrawn := false; ; isDrawn = true {
		select {
		case <-timer.C:
			replaceLine(line())
			timer.Reset(progressInterval)
		case <-done:
			if isDrawn {
				replaceLine("")
			}
			return
		}
	}
}

// afterProgress is a writer that first removes the line of progress.
type afterProgress struct{ io.Writer }

func (w afterProgress) Write(text []byte) (int, error) {
	endProgress()
	return w.Writer.Write(text)
}
