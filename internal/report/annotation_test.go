package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
)

// rendered checks a file and returns the result in a format.
func rendered(t *testing.T, format, path, text string) string {
	t.Helper()
	input := read.Input{Path: path, Content: strings.NewReader(text), Virtual: path[0] == '<'}
	result, err := engine.Check([]read.Input{input}, engine.Options{Config: &config.Config{}})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	p := NewPrinter(&out, Style{All: true})
	if p.Result(format, result); p.Flush() != nil {
		t.Fatal(p.Err())
	}
	return out.String()
}

func TestFingerprintsAreUniqueAndOutlastMovedLines(t *testing.T) {
	of := func(path, text string) (found []string) {
		var issues []gitLabIssue
		if err := json.Unmarshal([]byte(rendered(t, "gitlab", path, text)), &issues); err != nil {
			t.Fatal(err)
		}
		for _, issue := range issues {
			found = append(found, issue.Fingerprint)
		}
		return slices.Sorted(slices.Values(found))
	}
	const names = "a/b\na/b\na/b\nc/d\n${X}\n${X}\n"
	before := of("topics.txt", names)
	if len(before) < 4 || len(slices.Compact(slices.Clone(before))) != len(before) {
		t.Errorf("too few, or not unique: %v", before)
	}
	if after := of("./topics.txt", "fine\n\n"+names); !slices.Equal(before, after) {
		t.Errorf("%v became %v", before, after)
	}
	if elsewhere := of("other.txt", names); slices.Contains(before, elsewhere[0]) {
		t.Errorf("two files share %s", elsewhere[0])
	}
}

func TestURIs(t *testing.T) {
	for name, want := range map[string]string{
		"a/b.txt":        "a/b.txt",
		"a b/é#1?%.txt":  "a%20b/%C3%A9%231%3F%25.txt",
		"prod:eu/[a].tf": "prod%3Aeu/%5Ba%5D.tf",
		"<stdin>":        "%3Cstdin%3E",
		"/srv/a b.txt":   "file:///srv/a%20b.txt",
		"C:/work/a.txt":  "file:///C:/work/a.txt",
	} {
		if got := uriOf(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestSARIFMessagesHoldNoPlaceholderOrLink(t *testing.T) {
	for text, want := range map[string]string{"${0}": "${{0}}", `[a-z]\d`: `[a-z]\d`, `\[a](1)`: `\\\[a\](1)`} {
		if got := sarifMessage(text).Text; got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestWorkflowCommandsKeepTextAsText(t *testing.T) {
	out := rendered(t, "github", "a,line=9::%0A\n.json", `["x\r\n::warning::y%0A"]`)
	const want = "::error title=topicvet illegal-character,file=a%2Cline=9%3A%3A%250A<U+000A>.json,line=1,"
	command, rest, _ := strings.Cut(out, "\n")
	if !strings.HasPrefix(command, want) || !strings.Contains(command, "x<U+000D><U+000A>::warning::y%250A") || strings.Contains(rest, "\n::warning::") {
		t.Errorf("got %s", out)
	}
}

func TestACommentIsBoundedAndKeepsNamesInCode(t *testing.T) {
	var names strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&names, "@team%d````%s\n${TEAM_%[1]d}\n", i, strings.Repeat("`é", i))
	}
	out := rendered(t, "markdown", "@team.txt", names.String())
	if len(out) > 65_536 || strings.Count(out, "more not shown") != 2 || !strings.Contains(out, `unchecked: "${TEAM_0}"`) {
		t.Errorf("got %d bytes:\n%s", len(out), out)
	}
	fence := ""
	for line := range strings.SplitSeq(out, "\n") {
		switch {
		case fence == "" && strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, "text")
		case line == fence:
			fence = ""
		case fence == "" && strings.Contains(line, "@"), fence != "" && strings.Contains(line, fence):
			t.Fatalf("this line escapes its block: %s", line)
		}
	}
}
