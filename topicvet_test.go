package topicvet_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// checkExample checks a list of names, or a folder of files in txtar form.
func checkExample(t *testing.T, example string) *topicvet.Report {
	t.Helper()
	if strings.HasPrefix(example, "-- before/") {
		return checkChange(t, example)
	}
	if strings.Contains(example, "-- "+rules.ExampleCluster) {
		return auditExample(t, example)
	}
	var options topicvet.Options
	input := topicvet.File("topics.txt", []byte(example))
	if strings.HasPrefix(example, "-- ") {
		folder := fstest.MapFS{}
		for _, file := range txtar.Parse([]byte(example)).Files {
			folder[file.Name] = &fstest.MapFile{Data: file.Data}
			switch file.Name {
			case ".topicvet.yaml":
				options.Config = file.Data
			case ".topicvet-baseline.json":
				options.Baseline = file.Data
			}
		}
		input = topicvet.Folder(folder)
	}
	report, err := topicvet.Check(options, input)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// checkChange checks the change from the files under before/ to those under after/.
func checkChange(t *testing.T, example string) *topicvet.Report {
	t.Helper()
	sides, options := map[string][]read.Input{}, engine.Options{Config: &config.Config{}}
	for _, file := range txtar.Parse([]byte(example)).Files {
		side, path, _ := strings.Cut(file.Name, "/")
		if path == config.BaselineName {
			options, _ = engine.NewOptions(engine.Choices{Baseline: file.Data})
			continue
		}
		sides[side] = append(sides[side], read.Input{Path: path, Content: bytes.NewReader(file.Data)})
	}
	result, err := engine.CheckSince(sides["before"], sides["after"], options)
	if err != nil {
		t.Fatal(err)
	}
	report := &topicvet.Report{Summary: topicvet.Summary(result.Summary)}
	for _, finding := range result.Findings {
		at, side := finding.Describe().Place(finding.Subject).Location(), "before/"
		if slices.Contains(result.Inventory.Files, finding.Subject.File) {
			side = "after/"
		}
		report.Findings = append(report.Findings, topicvet.Finding{
			Rule: finding.Rule.ID, Severity: topicvet.Severity(finding.Severity.String()),
			Location: topicvet.Location{Path: side + at.Path, Line: at.Line, Column: at.Column, EndColumn: at.EndColumn},
		})
	}
	return report
}

// textAt returns the text of an example that a location covers.
func textAt(example string, at topicvet.Location) string {
	for _, file := range txtar.Parse([]byte(example)).Files {
		if file.Name == at.Path {
			example = string(file.Data)
		}
	}
	line := []rune(strings.Split(example, "\n")[at.Line-1])
	return string(line[at.Column-1 : min(at.EndColumn-1, len(line))])
}

func TestRulesAreDocumented(t *testing.T) {
	for _, rule := range rules.All() {
		for field, text := range map[string]string{"Summary": rule.Summary, "What": rule.What, "Why": rule.Why, "Fix": rule.Fix} {
			if !strings.HasSuffix(text, ".") {
				t.Errorf("%s: %s must be one or more sentences, but is %q", rule.ID, field, text)
			}
		}
	}
}

func TestRuleExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			var found []string
			for _, finding := range checkExample(t, rule.Bad).Findings {
				if finding.Rule == rule.ID {
					at := finding.Location
					found = append(found, fmt.Sprintf("%s at %s:%d:%d on %q", finding.Severity, at.Path, at.Line,
						at.Column, textAt(rule.Bad, at)))
				}
			}
			if got := strings.Join(found, "; "); got == "" || got != rule.Want {
				t.Errorf("the bad example gives `%s`, want `%s`", got, rule.Want)
			}
			good := checkExample(t, rule.Good)
			if good.Summary.ByRule[rule.ID] > 0 || good.Summary.Errors > 0 || good.Summary.Files == 0 {
				t.Errorf("the good example is not clean: %+v", good)
			}
		})
	}
}
