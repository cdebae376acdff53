package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

const repository = "../.."

var (
	loopback = regexp.MustCompile(`(127\.0\.0\.1|localhost):\d+`)
	// varying is what differs from one sandbox to the next: its address and its cluster id.
	varying = regexp.MustCompile(loopback.String() + `|sandbox-[A-Z2-7]{14}`)
	// sandboxLine is how a page tells its reader to start one: in an sh block, and so with no prompt.
	sandboxLine = regexp.MustCompile(`(?m)^topicvet sandbox\b(.*?)(?: -- .*| [&#].*)?$`)
	portFlag    = regexp.MustCompile(`--port[ =]\d+`)
	hereWord    = regexp.MustCompile(`<<\s*['"]?(\w+)`)
)

// An example is a "$ " line of a console block, and what the page shows below it.
type example struct {
	line    int
	command string
	shown   []string
}

// TestDocs runs the console blocks of every page. One shell runs all of a page's
// commands, beside a copy of examples/. A line "..." stands for any lines.
func TestDocs(t *testing.T) {
	for _, page := range pages(t) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		examples, err := examplesOf(string(text))
		if err != nil {
			t.Errorf("%s:%v", page, err)
		}
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			for i, output := range runPage(t, string(text), examples) {
				if e := examples[i]; !matches(e.shown, linesOf(output)) {
					t.Errorf("%s:%d: $ %s\n--- the page shows\n%s\n--- it prints\n%s", page, e.line, e.command, strings.Join(e.shown, "\n"), output)
				}
			}
		})
	}
}

func pages(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil || len(found) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	inFolders, _ := filepath.Glob(repository + "/docs/*/*.md") // The pattern is well formed.
	return append(append(found, inFolders...), repository+"/README.md")
}

func examplesOf(page string) ([]example, error) {
	var examples []example
	var current *example
	inBlock, indent := false, ""
	for i, line := range strings.Split(page, "\n") {
		if !inBlock {
			indent, inBlock = strings.CutSuffix(line, "```console")
			inBlock, current = inBlock && strings.TrimSpace(indent) == "", nil
			continue
		}
		switch line = strings.TrimPrefix(line, indent); {
		case line == "```":
			inBlock = false
		case current != nil && isUnfinished(current.command):
			current.command += "\n" + line
		case strings.HasPrefix(line, "$ "):
			examples = append(examples, example{line: i + 1, command: line[2:]})
			current = &examples[len(examples)-1]
		case current == nil:
			return nil, fmt.Errorf("%d: a console block must start with a command", i+1)
		default:
			current.shown = append(current.shown, line)
		}
	}
	for i := range examples {
		examples[i].shown = linesOf(strings.Join(examples[i].shown, "\n"))
	}
	return examples, nil
}

func isUnfinished(command string) bool {
	word := hereWord.FindStringSubmatch(command)
	return strings.HasSuffix(command, `\`) || word != nil && !strings.HasSuffix(command, "\n"+word[1])
}

// runPage returns what each example prints, on stdout and stderr together.
func runPage(t *testing.T, page string, examples []example) []string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(repository+"/examples")); err != nil {
		t.Fatal(err)
	}
	const separator = "\x1e"
	var commands strings.Builder
	for _, e := range examples {
		fmt.Fprintf(&commands, "%s\nlast=$?; printf '%s'; (exit $last)\n", e.command, separator)
	}
	script := commands.String()
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "LC_ALL=C", "TZ=UTC", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	if strings.Contains(page, "sandbox") || loopback.MatchString(script) {
		var args []string
		if found := sandboxLine.FindStringSubmatch(page); found != nil {
			args = strings.Fields(portFlag.ReplaceAllString(found[1], ""))
		}
		address, stop, err := startSandbox(folder, args...)
		if err != nil {
			t.Fatal(err)
		}
		defer stop()
		script, env = loopback.ReplaceAllString(script, address), append(env, "TOPICVET_BOOTSTRAP_SERVER="+address)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-c", script+"exit 0")
	shell.Dir, shell.Env, shell.WaitDelay = folder, env, time.Second
	output, err := shell.CombinedOutput()
	outputs := strings.Split(string(output), separator)
	if err != nil || len(outputs) != len(examples)+1 {
		t.Fatalf("the shell got through %d of %d commands: %v\n%s", len(outputs)-1, len(examples), err, output)
	}
	return outputs[:len(examples)]
}

func linesOf(text string) []string {
	if text = strings.TrimRight(varying.ReplaceAllString(text, "<sandbox>"), "\n"); text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

func matches(shown, printed []string) bool {
	gap := slices.Index(shown, "...")
	if gap < 0 {
		return slices.Equal(shown, printed)
	}
	if len(printed) < gap || !slices.Equal(shown[:gap], printed[:gap]) {
		return false
	}
	for resume := gap; resume <= len(printed); resume++ {
		if matches(shown[gap+1:], printed[resume:]) {
			return true
		}
	}
	return false
}

func TestAnEllipsisStandsForAnyLines(t *testing.T) {
	for shown, want := range map[string]bool{
		"a b c": true, "...": true, "a ... c": true, "a b ... c": true, "... b ...": true,
		"": false, "a b": false, "a ... b": false, "b ...": false, "a b c ... c": false,
	} {
		if got := matches(strings.Fields(shown), []string{"a", "b", "c"}); got != want {
			t.Errorf("%q against a b c: %v", shown, got)
		}
	}
}
