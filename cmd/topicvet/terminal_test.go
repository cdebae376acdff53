//go:build unix

package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	fakecluster "github.com/topicvet/topicvet/internal/cluster/sandbox"
)

// applyCommand returns an apply that creates the topic "new", on a sandbox that has the topic "old".
func applyCommand(t *testing.T, flags ...string) (*exec.Cmd, *kfake.Cluster) {
	t.Helper()
	running, err := fakecluster.Start(fakecluster.Options{}, kfake.SeedTopics(1, "old"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Close)
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "topics.yaml"), []byte("topicvet: 1\ntopics:\n  - {name: new}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	// This only ends a run that hangs.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "topicvet", append([]string{"apply", "topics.yaml", "-b", running.Address()}, flags...)...)
	command.Dir = folder
	return command, running.Fake
}

// answerOnTerminal runs a command on a pseudo-terminal, types keys once it shows a prompt, and returns all that it showed.
func answerOnTerminal(t *testing.T, command *exec.Cmd, prompt string, keys func() string) string {
	t.Helper()
	terminal, err := pty.Start(command)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var screen bytes.Buffer
	for !strings.HasSuffix(screen.String(), prompt) {
		if _, err := io.CopyN(&screen, terminal, 1); err != nil {
			t.Fatalf("no prompt %q in:\n%s", prompt, &screen)
		}
	}
	if _, err := terminal.WriteString(keys()); err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(&screen, terminal) // Linux reports the end of a terminal as an error.
	_ = command.Wait()
	return screen.String()
}

func topicsOn(fake *kfake.Cluster) string {
	var names []string
	for _, name := range []string{"new", "old"} {
		if fake.TopicInfo(name) != nil {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

const plainPrompt, gravePrompt = "? [y/N] ", `? This cannot be undone. Type "yes": `

func TestApplyPrompt(t *testing.T) {
	const endedBySignal = -1
	deletion := []string{"--delete", "old"}
	for name, c := range map[string]struct {
		flags        []string
		prompt, keys string
		status       int
		topics       string
	}{
		"y":                  {nil, plainPrompt, "y\n", 0, "new old"},
		"n":                  {nil, plainPrompt, "n\n", 2, "old"},
		"Enter":              {nil, plainPrompt, "\n", 2, "old"},
		"Ctrl-D":             {nil, plainPrompt, "\x04", 2, "old"},
		"y for a deletion":   {deletion, gravePrompt, "y\n", 2, "old"},
		"yes for a deletion": {deletion, gravePrompt, "yes\n", 0, "new"},
		"Ctrl-C":             {deletion, gravePrompt, "yes\x03", endedBySignal, "old"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command, fake := applyCommand(t, c.flags...)
			screen := answerOnTerminal(t, command, c.prompt, func() string { return c.keys })
			status, topics := command.ProcessState.ExitCode(), topicsOn(fake)
			if status != c.status || topics != c.topics || !strings.Contains(screen, "create new") {
				t.Errorf("status %d with the topics %q; want %d with %q:\n%s", status, topics, c.status, c.topics, screen)
			}
		})
	}
}

func TestClusterThatChangesDuringThePrompt(t *testing.T) {
	t.Parallel()
	command, fake := applyCommand(t, "--delete", "old")
	screen := answerOnTerminal(t, command, gravePrompt, func() string {
		if err := fake.DeleteTopic("old"); err != nil {
			t.Error(err)
		}
		return "yes\n"
	})
	if command.ProcessState.ExitCode() != 2 || topicsOn(fake) != "" || !strings.Contains(screen, "has changed since the plan was made") {
		t.Errorf("%v with the topics %q:\n%s", command.ProcessState, topicsOn(fake), screen)
	}
}

func TestInterruptWhileARequestIsInFlight(t *testing.T) {
	t.Parallel()
	command, fake := applyCommand(t, "--yes", "--delete", "old")
	inFlight := make(chan struct{})
	fake.ControlKey(kmsg.CreateTopics.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		if !request.(*kmsg.CreateTopicsRequest).ValidateOnly {
			fake.DropControl()
			close(inFlight)
			time.Sleep(2 * time.Second) // The signal arrives meanwhile.
		}
		return nil, nil, false
	})
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // Its status is checked below.
		close(ended)
	}()
	select {
	case <-ended:
		t.Fatalf("it sent no creation:\n%s", &output)
	case <-inFlight:
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	<-ended
	if command.ProcessState.ExitCode() != 2 || topicsOn(fake) != "new old" {
		t.Errorf("%v with the topics %q", command.ProcessState, topicsOn(fake))
	}
	for _, want := range []string{"created new", "the run stopped first", "interrupted", "run the same command again"} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no %q in:\n%s", want, &output)
		}
	}
}
