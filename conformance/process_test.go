//go:build conformance

package conformance

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// runIn runs topicvet in a folder, and returns its stdout if it ends with a status.
func runIn(t *testing.T, folder string, status int, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), kafka.MustBinary(t), args...)
	command.Dir, command.Stderr = folder, &stderr
	stdout, err := command.Output()
	if got := command.ProcessState.ExitCode(); got != status {
		t.Fatalf("topicvet %q: status %d, want %d (%v)\n%s%s", args, got, status, err, stdout, &stderr)
	}
	return stdout
}

// printed returns the stdout of a command that must succeed.
func printed(t *testing.T, cmd *exec.Cmd, input string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(out)
}

func printedLines(t *testing.T, cmd *exec.Cmd, input string) []string {
	t.Helper()
	return strings.FieldsFunc(printed(t, cmd, input), func(r rune) bool { return r == '\n' })
}

// askJava gives a Java source file one question a line, and returns its one word for each.
func askJava(t *testing.T, source string, questions []string) []string {
	t.Helper()
	answers := strings.Fields(printed(t, kafka.MustJava(t, source), strings.Join(questions, "\n")))
	if len(answers) != len(questions) {
		t.Fatalf("%s gave %d answers to %d questions", source, len(answers), len(questions))
	}
	return answers
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
