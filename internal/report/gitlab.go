//go:build !light

package report

import (
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/rules"
)

// gitLabIssue is one entry of a code quality report. GitLab needs every field,
// so a name from no file has its label, such as "<stdin>", for a path.
type gitLabIssue struct {
	CheckName   string `json:"check_name"`
	Severity    string `json:"severity"`
	Description string `json:"description"`
	Fingerprint string `json:"fingerprint"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(p *Printer, result *engine.Result) {
	severities := [...]string{rules.Note: "info", rules.Warning: "minor", rules.Error: "major"}
	seen := fingerprints{}
	p.Array(streamOver(annotations(result), func(a annotation) gitLabIssue {
		issue := gitLabIssue{
			CheckName: a.key.Rule, Severity: severities[a.severity],
			Description: oneLine(a.lines()), Fingerprint: seen.next(a.key),
		}
		at := cleanLocation(a.at)
		if isAbsolute(at.Path) {
			at.Path = result.Options.Config.Relative(at.Path)
		}
		issue.Location.Path, issue.Location.Lines.Begin = at.Path, at.Line
		return issue
	}), "")
	p.Printf("\n")
}

// oneLine joins sentences. The last may end in a name, so it gains no full stop.
func oneLine(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		text.WriteString(line)
		if i < len(lines)-1 {
			if !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "?") {
				text.WriteString(".")
			}
			text.WriteString(" ")
		}
	}
	return text.String()
}
