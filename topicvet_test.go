package topicvet_test

import (
	"bytes"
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

// checkChange summarises the change from the files under before/ to those under after/.
func checkChange(t *testing.T, example string) *topicvet.Report {
	t.Helper()
	sides := map[string][]read.Input{}
	for _, file := range txtar.Parse([]byte(example)).Files {
		side, path, _ := strings.Cut(file.Name, "/")
		sides[side] = append(sides[side], read.Input{Path: path, Content: bytes.NewReader(file.Data)})
	}
	result, err := engine.CheckSince(sides["before"], sides["after"], engine.Options{Config: &config.Config{}})
	if err != nil {
		t.Fatal(err)
	}
	return &topicvet.Report{Summary: topicvet.Summary(result.Summary)}
}

func TestRuleExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			if bad := checkExample(t, rule.Bad); bad.Summary.ByRule[rule.ID] == 0 {
				t.Errorf("the bad example is not reported: %+v", bad.Findings)
			}
			good := checkExample(t, rule.Good)
			if good.Summary.ByRule[rule.ID] > 0 || good.Summary.Errors > 0 || good.Summary.Files == 0 {
				t.Errorf("the good example is not clean: %+v", good)
			}
		})
	}
}
