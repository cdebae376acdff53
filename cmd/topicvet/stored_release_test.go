package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/topicvet/topicvet"
)

// storedRelease has what release 0.2.0 added to the formats: a project, and the list that it published.
const storedRelease = "testdata/stored/release-0.2.0"

// copyOfStoredShop returns a copy of that project, outside this repository's own checkout.
func copyOfStoredShop(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(storedRelease)); err != nil {
		t.Fatal(err)
	}
	return folder + "/shop"
}

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing in:\n%s", part, text)
		}
	}
}

// The baseline has an entry for each bound of limits, and for the effects of applies-to and principals.
func TestStoredBaselineHidesWhatTheStoredPolicyFinds(t *testing.T) {
	shop := copyOfStoredShop(t)
	var report topicvet.Report
	if err := json.Unmarshal(output(t, shop, "check", "--format", "json"), &report); err != nil {
		t.Fatal(err)
	}
	if report.Summary.Baselined != 25 {
		t.Errorf("the baseline hides %d of its 25 findings", report.Summary.Baselined)
	}
	for _, finding := range report.Findings {
		if finding.Severity == "error" || finding.Rule == "stale-baseline" || finding.Rule == "unused-suppression" {
			t.Errorf("%s: %s", finding.Rule, finding.Message)
		}
	}
	const hasEntry = `; grep -c metric-collision .topicvet-baseline.json`
	if got := shell(shop, "topicvet baseline sales.json >/dev/null 2>&1"+hasEntry); got != "1\n" {
		t.Errorf("a run over one file has removed the entry with spans-files: %s", got)
	}
}

func TestStoredExtractorsHelmValuesAndOwnerKeepTheirMeaning(t *testing.T) {
	expectParts(t, string(output(t, copyOfStoredShop(t), "graph", "--format", "json")),
		`"name":"shop.refunds.v1","declared":[{"path":"catalogue/refunds.proto"`,
		`"name":"announcements","declared":[],"writers":["events"]`,
		`"name":"shop.order.v1","declared":[],"writers":[],"readers":["events"]`,
		`"name":"shop.stock.v1","declared":[],"writers":[],"readers":[],"other_users":["events"]`,
		`"name":"eu.vans.v1"`, `"owner":"checkout-team"`)
	expectParts(t, string(output(t, copyOfStoredShop(t), "list", "--format", "json")), `"name":"auditors","kind":"group"`)
}

func TestStoredListKeepsEveryMember(t *testing.T) {
	expectParts(t, string(output(t, storedRelease, "graph", "-n", "depot.vans", "--with", "shop.json", "--format", "json")),
		`"writers":[],"readers":["till"]`, `"writers":["till"]`, `"name":"prod.low.v1","cluster":"prod"`, `"made_by":"sales"`)
	// A collision with a name that is only likely is a warning.
	expectParts(t, shell(storedRelease, "topicvet check -n shop_late.v1 -n shop_refunds.v1 --with shop.json"),
		"warning[metric-collision]", "error[metric-collision]")
	const streamsApplication = `echo spring.kafka.streams.application-id=totals >application.properties`
	expectParts(t, shell(copyOfStoredShop(t)+"/..", streamsApplication+"; topicvet check application.properties --with shop.json"),
		"shared-name")
}
