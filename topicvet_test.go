package topicvet_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet"
	"github.com/topicvet/topicvet/internal/rules"
)

// checkExample checks a list of names, or a folder of files in txtar form.
func checkExample(t *testing.T, example string) *topicvet.Report {
	t.Helper()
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
