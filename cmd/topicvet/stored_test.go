package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet"
)

// The files under testdata/stored are as users have them. They are never edited.
const storedV1 = "testdata/stored/v1"

// shell runs a line in a folder, and returns stdout and stderr together.
func shell(folder, line string) string {
	command := exec.Command("sh", "-c", line)
	command.Dir = folder
	out, _ := command.CombinedOutput()
	return string(out)
}

func TestStoredConfigAndBaselineKeepTheirMeaning(t *testing.T) {
	var report topicvet.Report
	if err := json.Unmarshal(output(t, storedV1+"/project", "check", "--format", "json"), &report); err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range report.Findings {
		found = append(found, strings.Join([]string{string(f.Severity), f.Rule, f.Name}, " "))
	}
	for key, want := range map[string]string{
		"kafka-version": "error topic-config retail.log.read",
		"preset":        "error convention shop.orders",
		"one-of":        "error convention sales.order.placed",
		"pattern":       "error convention retail.order.placed.x1",
		"volatile":      "warning volatile-word retail.team-blue.placed",
		"max-length":    "error too-long retail.order.placed-with-a-name-that-is-too-long",
		"require-copy":  "error mirror-uncovered retail.team-blue.placed",
		"rules":         "error uppercase Vendor.feed",
	} {
		if !slices.Contains(found, want) {
			t.Errorf("%s has lost its effect: %q is not among %q", key, want, found)
		}
	}
	if s := report.Summary; s.Baselined != 2 || s.Suppressed != 1 || s.ByRule["metric-risk"]+s.ByRule["illegal-character"] > 0 {
		t.Errorf("the baseline, ignore, off or exclude has lost its effect: %+v", s)
	}
	derived := shell(storedV1+"/project", "topicvet list --derived")
	for _, want := range []string{"basket-totals-totals-changelog", "payments.card.charged.from-prod"} {
		if !strings.Contains(derived, want) {
			t.Errorf("%s is not derived:\n%s", want, derived)
		}
	}
}

func TestStoredTopicsKeepTheirMeaning(t *testing.T) {
	exported := shell(storedV1, "topicvet sandbox topics.yaml -- topicvet export")
	for _, want := range []string{"retail.order.placed.v1", "partitions: 6", "replicas: 3", "retention: 7d", "min.insync.replicas: ", "retention: forever"} {
		if !strings.Contains(exported, want) {
			t.Errorf("the cluster lacks %q:\n%s", want, exported)
		}
	}
}

// The saved plan is applied in package plan, which can choose its cluster's id.
func TestANewerFormatIsRefused(t *testing.T) {
	for name, line := range map[string]string{
		"project/.topicvet.yaml":          "cd project; topicvet check",
		"project/.topicvet-baseline.json": "cd project; topicvet check",
		"topics.yaml":                     "topicvet sandbox -- topicvet plan topics.yaml",
		"plan.json":                       "topicvet sandbox -- topicvet apply --plan plan.json --yes",
	} {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS(storedV1)); err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(filepath.Join(folder, name))
		newer := strings.NewReplacer("version: 1\n", "version: 2\n", `"version": 1`, `"version": 2`, "topicvet: 1", "topicvet: 2").Replace(string(content))
		if err := os.WriteFile(filepath.Join(folder, name), []byte(newer), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := shell(folder, line+`; echo "status $?"`); !strings.Contains(got, "reads version 1") || !strings.HasSuffix(got, "status 2\n") {
			t.Errorf("%s of version 2:\n%s", name, got)
		}
	}
}
