package manifest_test

import (
	"maps"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/support/seeded"
)

func TestTopicsFile(t *testing.T) {
	one := func(fields string) string { return "topicvet: 1\ntopics: [{" + fields + "}]" }
	const badRetention = "declared a x\n" + `broken: "retention" must be "forever", or a whole number and one of ms, s, m, h, d and w, as in 7d`
	examples := []example{
		{name: "whole", text: one("name: a, description: b, partitions: 6, replicas: 3, config: {cleanup.policy: [compact, delete]}"),
			want: "declared a 6x3 cleanup.policy=compact,delete"},
		{name: "JSON", text: `{"topicvet": 1, "topics": [{"name": "a", "partitions": 2}]}`, want: "declared a 2x"},
		{name: "slip", text: one("name: a, partitons: 1"), want: "declared a x\n" + `broken: the key "partitons" is unknown; did you mean "partitions"?`},
		{name: "another tool's key", text: one("name: a, replicationFactor: 1"),
			want: "declared a x\n" + `broken: the key "replicationFactor" is unknown; did you mean "replicas"?`},
		{name: "unknown key", text: "topicvet: 1\nowner: a", want: `broken: the key "owner" is unknown: use topicvet or topics`},
		{name: "lost dash", text: one("name: a, name: b"), want: "declared b x\n" + `broken: "name" is given twice`},
		{name: "no name", text: one("partitions: 1"), want: `broken: a topic has no "name"`},
		{name: "bare name", text: "topicvet: 1\ntopics: [a]", want: `broken: a topic must be a map: write "- name:" before its name`},
		{name: "map of topics", text: "topicvet: 1\ntopics: {a: {}}", want: `broken: "topics" must be a list, with "- name:" before each name`},
		{name: "empty setting", text: one("name: a, config: {b: }"), want: "declared a x\n" + `broken: this setting has no value: write "" for an empty one`},
		{name: "no unit", text: one("name: a, retention: 7"), want: badRetention},
		{name: "no number", text: one("name: a, retention: d"), want: badRetention},
		{name: "overflow", text: one("name: a, retention: 999999999999w"),
			want: "declared a x\n" + `broken: "retention" is longer than Kafka can count: write "forever"`},
		{name: "two retentions", text: one("name: a, retention: 1s, config: {retention.ms: 5}"),
			want: "declared a x retention.ms=5\n" + `broken: the retention is given twice: keep "retention" or the setting "retention.ms"`},
		{name: "placeholder", text: one("name: a, retention: '${KEEP}'"), want: "declared a x\nunchecked ${KEEP}"},
		{name: "newer", text: "topicvet: 2\ntopics: [{name: a}]",
			want: "broken: it is version 2 of the format, and this topicvet reads version 1: upgrade topicvet"},
		{name: "a CI job", text: "topicvet: {script: [topicvet check]}"},
	}
	for text, want := range map[string]string{
		"2w": "1209600000", "7d": "604800000", "12h": "43200000", "30m": "1800000", "45s": "45000", "500ms": "500", "forever": "-1",
	} {
		examples = append(examples, example{name: text, text: one("name: a, retention: " + text), want: "declared a x retention.ms=" + want})
	}
	run(t, examples)
}

func written(t *testing.T, topics ...manifest.Topic) string {
	t.Helper()
	var text strings.Builder
	if err := manifest.Write(&text, topics); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestWrite(t *testing.T) {
	got := written(t,
		manifest.Topic{Name: "null", Config: map[string]string{"retention.ms": "-1"}},
		manifest.Topic{Name: "a.b", Comment: "One.\nTwo.", Partitions: 6, Replicas: 3,
			Config: map[string]string{"retention.ms": "604800000", "segment.ms": "10", "cleanup.policy": "compact,delete"}})
	const want = `topicvet: 1
topics:
  # One.
  # Two.
  - name: a.b
    partitions: 6
    replicas: 3
    retention: 7d
    config:
      cleanup.policy: compact,delete
      segment.ms: 10
  - name: "null"
    retention: forever
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if lines := describe(read(t, written(t), nil)); lines != nil {
		t.Errorf("no topics read back as %q", lines)
	}
}

func TestWriteReadsBack(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`-?[0-9]{1,5}0{0,6}|null|~|<<|[a-z_., :#-]{0,5}`)).
		Filter(func(s string) bool { return inventory.PlaceholderReason(s) == "" && len(s) < 100 })
	seeded.Check(t, func(r *rapid.T) {
		topic := manifest.Topic{
			Name: text.Draw(r, "name"), Comment: text.Draw(r, "comment"), Partitions: rapid.IntRange(1, 99).Draw(r, "partitions"),
			Config: rapid.MapOf(rapid.OneOf(text, rapid.Just("retention.ms")), text).Draw(r, "config"),
		}
		inv := read(t, written(t, topic), nil)
		if len(inv.Names) != 1 || inv.Unreadable != nil {
			r.Fatalf("read %q", describe(inv))
		}
		declaration, config := inv.Names[0].Declaration(), map[string]string{}
		for _, setting := range declaration.Settings {
			config[setting.Key.Text] = setting.Value.Text
		}
		if inv.Names[0].Text != topic.Name || declaration.Partitions.Text != strconv.Itoa(topic.Partitions) || !maps.Equal(config, topic.Config) {
			r.Fatalf("read %q", describe(inv))
		}
	})
}
