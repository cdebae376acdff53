package topicvet_test

import (
	"slices"
	"testing"
)

func TestExtractorsOfTheConfigApplyToAFolder(t *testing.T) {
	report := checkExample(t, `-- .topicvet.yaml --
version: 1
extractors:
  - {paths: [catalogue], file-name: true, as: declared}
  - {paths: ["*.lua"], regex: 'listen_to "([^"]+)"', as: read}
  - {call: emit, as: write}
-- catalogue/a+b.schema --
-- app.lua --
listen_to "c/d"
-- app.py --
emit("e f")
`)
	var names []string
	for _, finding := range report.Findings {
		if finding.Rule == "illegal-character" {
			names = append(names, finding.Name)
		}
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"a+b", "c/d", "e f"}) {
		t.Errorf("the illegal names are %q", names)
	}
}
