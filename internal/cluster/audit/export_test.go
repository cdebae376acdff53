package audit

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/manifest"
)

// reread exports one topic, checks the file, and returns the settings that it holds.
func reread(t *testing.T, topic cluster.Topic, detected, stated release.Version) (settings map[string]string, notices []string) {
	t.Helper()
	entries, notices := entriesOf([]cluster.Topic{topic}, detected)
	var file bytes.Buffer
	if err := manifest.Write(&file, entries); err != nil {
		t.Fatal(err)
	}
	text := file.String()
	result, err := engine.Check([]read.Input{{Path: "topics.yaml", Content: &file}},
		engine.Options{Config: &config.Config{}, KafkaVersion: stated})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range result.Findings {
		t.Errorf("%s, in:\n%s", finding.Describe().Message, text)
	}
	if len(result.Inventory.Names) != 1 || len(result.Inventory.Unchecked) > 0 {
		t.Fatalf("want one name and nothing unchecked in:\n%s", text)
	}
	settings = map[string]string{}
	for _, setting := range result.Inventory.Names[0].Declaration().Settings {
		settings[setting.Key.Text] = setting.Value.Text
	}
	return settings, notices
}

func TestExportKeepsOddOverridesAndPassesCheck(t *testing.T) {
	overrides := []map[string]string{
		{"only.this.broker.knows": "1"},
		{"message.format.version": "2.8-IV1"},
		{"segment.bytes": "100"},
		{"remote.storage.enable": "true", "local.retention.ms": "-1"},
		{"retention.ms": "0"},
		{"retention.ms": " 60000 "},
		{"retention.ms": "9223372036854775807"},
	}
	for _, value := range []string{
		"", " ", "~", "null", "no", "0x10", "1_000", "0.50", "-0", "a: b", "a #b", `"`, `\`, "*", "&a", "!t", "[1]", `{"a":1}`, "two\nlines\r\n",
		"\x00\x1b[2J\u0085\u00a0\u2028\ufeff", "é😀", "x # topicvet:ignore uppercase why", `" # topicvet:ignore uppercase why`, "---",
	} {
		overrides = append(overrides, map[string]string{"confluent.note": value})
	}
	for _, want := range overrides {
		for _, stated := range []release.Version{{}, release.Newest} {
			got, _ := reread(t, cluster.Topic{Name: "orders", Partitions: 1, Replicas: 1, Overrides: want}, release.Newest, stated)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("the settings changed:\n%s", diff)
			}
		}
	}
}

func TestExportOfATopicThatGrewPastOneRequest(t *testing.T) {
	reread(t, cluster.Topic{Name: "orders", Partitions: 12_000, Replicas: 1}, release.Version{}, release.Version{})
}

func TestExportLeavesOutWhatReadsAsAPlaceholder(t *testing.T) {
	for _, value := range []string{"${topic}-value", "{{ .Name }}", "<none>"} {
		topic := cluster.Topic{Name: "orders", Partitions: 1, Replicas: 1, Overrides: map[string]string{"confluent.subject": value, "segment.ms": "5"}}
		got, notices := reread(t, topic, release.Newest, release.Version{})
		if diff := cmp.Diff(map[string]string{"segment.ms": "5"}, got); diff != "" || len(notices) != 1 {
			t.Errorf("%q: notices %q, settings:\n%s", value, notices, diff)
		}
	}
}
