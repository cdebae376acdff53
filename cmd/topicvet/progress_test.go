//go:build unix

package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestALongRunShowsProgressOnATerminalAndRemovesIt(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "topics.txt"), []byte("orders\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // This only ends a run that hangs.
	defer cancel()
	command := exec.CommandContext(ctx, "topicvet", "check", "-", ".", "--color", "never")
	command.Dir = folder
	command.Env = append(os.Environ(), "TERM=xterm")
	stdin, err := command.StdinPipe() // The run lasts until this is closed.
	if err != nil {
		t.Fatal(err)
	}
	terminal, err := pty.StartWithAttrs(command, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var screen strings.Builder
	for !strings.Contains(screen.String(), "Checking: ") {
		if _, err := io.CopyN(&screen, terminal, 1); err != nil {
			t.Fatalf("no progress in %q", &screen)
		}
	}
	_ = stdin.Close()
	_, _ = io.Copy(&screen, terminal) // Linux reports the end of a terminal as an error.
	if err := command.Wait(); err != nil {
		t.Fatal(err)
	}
	drawn := strings.Split(screen.String(), "\r\x1b[K")
	if last := drawn[len(drawn)-1]; !strings.HasPrefix(last, "No problems in 1 topic") {
		t.Errorf("after the last erasure, the terminal shows %q", last)
	}
}
