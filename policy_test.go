package topicvet_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet"
	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// auditExample audits a cluster that has the topics of one of the example's files against the other files.
func auditExample(t *testing.T, example string) *topicvet.Report {
	t.Helper()
	options := engine.Options{Config: &config.Config{}}
	load := func(ofCluster bool) *inventory.Inventory {
		var inputs []read.Input
		for _, file := range txtar.Parse([]byte(example)).Files {
			if ofCluster == (file.Name == rules.ExampleCluster) {
				inputs = append(inputs, read.Input{Path: file.Name, Content: bytes.NewReader(file.Data)})
			}
		}
		inv, err := engine.Load(inputs, options)
		if err != nil {
			t.Fatal(err)
		}
		return inv
	}
	snapshot := &audit.Snapshot{}
	for _, n := range load(true).Names {
		partitions, _ := strconv.Atoi(n.Declaration().Partitions.Text)
		replicas, _ := strconv.Atoi(n.Declaration().Replicas.Text)
		snapshot.Topics = append(snapshot.Topics, cluster.Topic{Name: n.Text, Partitions: partitions, Replicas: replicas})
	}
	result := audit.Run(load(false), snapshot, audit.Options{Engine: options})
	report := &topicvet.Report{Summary: topicvet.Summary(result.Summary)}
	for _, finding := range result.Findings {
		at := finding.Describe().Place(finding.Subject).Location()
		report.Findings = append(report.Findings, topicvet.Finding{
			Rule: finding.Rule.ID, Severity: topicvet.Severity(finding.Severity.String()),
			Location: topicvet.Location{Path: at.Path, Line: at.Line, Column: at.Column, EndColumn: at.EndColumn},
		})
	}
	return report
}

func TestConfigExtendsWithoutADisk(t *testing.T) {
	policy := []byte("version: 1\nlimits: {partitions: {max: 10}}\n")
	files := fstest.MapFS{"policy/company.yaml": {Data: policy}}
	topics := topicvet.File("topics.yaml", []byte("topicvet: 1\ntopics: [{name: orders, partitions: 11}]\n"))
	options := topicvet.Options{Config: []byte("version: 1\nextends: [policy/company.yaml]\n")}
	check := func(source string, options topicvet.Options, inputs ...topicvet.Input) {
		report, err := topicvet.Check(options, inputs...)
		if err != nil || len(report.Findings) != 1 || report.Findings[0].Rule != "topic-policy" {
			t.Errorf("from %s: got %+v, error %v", source, report, err)
		}
	}
	check("a folder", options, topics, topicvet.Folder(files))
	check("a file", options, topics, topicvet.File("policy/company.yaml", policy))
	check("the option", topicvet.Options{Config: options.Config, ConfigFiles: files}, topics)
	if _, err := topicvet.Check(options, topics); err == nil || !strings.Contains(err.Error(), "cannot read policy/company.yaml") {
		t.Errorf("a missing file gives the error %v", err)
	}
}
