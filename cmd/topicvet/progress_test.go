//go:build unix

package main

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// slowProject has one topic, and a git that waits until the file "go" exists, so that check --since lasts as long as a test needs.
const slowProject = `set -e
echo orders >topics.txt
git init -q .
git add .
git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q -m before
mkdir bin
printf '#!/bin/sh\nuntil [ -e go ]; do sleep 0.1; done\nexec "%s" "$@"\n' "$(command -v git)" >bin/git
chmod +x bin/git`

const (
	slowCheck = "topicvet check --since HEAD --color never"
	// goLater lets slowCheck end once its progress would have been shown.
	goLater = "(sleep 2; touch go) & "
)

// inSlowProject returns a shell's command that runs a line there.
func inSlowProject(t *testing.T, line string) *exec.Cmd {
	t.Helper()
	folder := t.TempDir()
	if said := shell(folder, slowProject); said != "" {
		t.Fatal(said)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // This only ends a run that hangs.
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Dir = folder
	command.Env = append(os.Environ(), "TERM=xterm", "PATH="+filepath.Join(folder, "bin")+":"+os.Getenv("PATH"))
	return command
}

func TestALongRunShowsProgressOnATerminalAndRemovesIt(t *testing.T) {
	command := inSlowProject(t, slowCheck)
	screen := answerOnTerminal(t, command, "Checking: ", func() string {
		shell(command.Dir, "touch go")
		return ""
	})
	drawn := strings.Split(screen, "\r\x1b[K")
	if last := drawn[len(drawn)-1]; !strings.HasPrefix(last, "No ") {
		t.Errorf("after the last erasure, the terminal shows %q", last)
	}
}

func TestProgressLeavesASharedTerminalAlone(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = silent.Close() })
	for name, run := range map[string]struct{ line, want string }{
		"stdin":      {"(sleep 2; echo orders) | topicvet check -", "No problems"},
		"named pipe": {"mkfifo pipe; (sleep 2; echo orders) >pipe & topicvet check pipe", "No problems"},
		"pager":      {goLater + slowCheck + " | cat", "No "},
		"background": {"set -m; " + goLater + slowCheck + " & wait", "No "},
		"login":      {"topicvet check --timeout 2s -b " + silent.Addr().String(), silent.Addr().String()},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			screen := answerOnTerminal(t, inSlowProject(t, run.line), run.want, func() string { return "" })
			if strings.Contains(screen, "\x1b[K") {
				t.Errorf("the line was erased: %q", screen)
			}
		})
	}
}
