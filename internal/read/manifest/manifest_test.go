package manifest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
)

type files = map[string]string

// read gives app/t.yaml to each reader whose keywords it holds.
func read(t *testing.T, text string, neighbours files) *inventory.Inventory {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range neighbours {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	file := &inventory.File{Path: "app/t.yaml", Text: text}
	documents, err := tree.ParseYAML(file)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	in := &format.Input{
		Context: format.Context{Inventory: &inventory.Inventory{}}, File: file, Documents: documents,
		Place: format.Place{Tree: folder, Entry: file.Path, Path: file.Path},
	}
	for _, document := range documents {
		for _, reader := range manifest.Readers {
			if reader.Document != nil && slices.ContainsFunc(reader.Keywords, func(k string) bool { return strings.Contains(text, k) }) {
				reader.Document(document, in)
			}
		}
	}
	return in.Inventory
}

// describe writes a line for each thing read. Where text is not written as it
// reads, what is written follows in brackets.
func describe(inv *inventory.Inventory) []string {
	var lines []string
	for _, name := range inv.Names {
		line := fmt.Sprint(name.Role, " ", name.Kind, " ", name.Text)
		if name.Raw() != name.Text {
			line += " [" + name.Raw() + "]"
		}
		if on := name.Cluster(); on.ID != "" {
			line += " on " + on.Scheme + ":" + on.ID
		}
		if d := name.Declaration(); d != nil {
			line += " " + d.Partitions.Text + "x" + d.Replicas.Text
			for _, setting := range d.Settings {
				line += " " + setting.Key.Text + "=" + setting.Value.Text
			}
			if d.KubernetesName.IsSet() {
				line += fmt.Sprintf(" (%s %s %s %s)", d.Owner, d.Resource, d.KubernetesName.Text, d.NameField)
			}
		}
		lines = append(lines, strings.Replace(line, " topic ", " ", 1))
	}
	for _, unchecked := range inv.Unchecked {
		lines = append(lines, "unchecked "+unchecked.Text)
	}
	for _, broken := range inv.Unreadable {
		lines = append(lines, "broken: "+broken.Reason)
	}
	for _, value := range inv.AutoCreate {
		lines = append(lines, "auto-create "+value.Raw())
	}
	return lines
}

type example struct {
	name, text, want string
	neighbours       files
}

func run(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if diff := cmp.Diff(e.want, strings.Join(describe(read(t, e.text, e.neighbours)), "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestBrokerProperties(t *testing.T) {
	for text, want := range map[string]int{
		"auto.create.topics.enable = TRUE \n":                               1,
		"auto.create.topics.enable=true\nauto.create.topics.enable=false\n": 0,
		"#auto.create.topics.enable=true\n":                                 0,
	} {
		in := &format.Input{Context: format.Context{Inventory: &inventory.Inventory{}}, File: &inventory.File{Text: text}}
		settings, err := properties.Parse(in.File)
		for _, reader := range manifest.Readers {
			if reader.Properties != nil {
				reader.Properties(settings, in)
			}
		}
		if err != nil || len(in.AutoCreate) != want {
			t.Errorf("%q turns it on %d times, want %d (error: %v)", text, len(in.AutoCreate), want, err)
		}
	}
}

func TestClaims(t *testing.T) {
	for text, want := range map[string]string{
		"topicvet: 1\ntopics: [":                                            "topics.yaml",
		`{"topicvet": 1, "topics": [`:                                       "topics.yaml",
		"apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\n[":              "KafkaTopic",
		"apiVersion: 'kafka.jikkou.io/v1'\nkind: 'KafkaTopicList'\n[":       "Jikkou",
		"items:\n- apiVersion: kafka.strimzi.io/v1\n  kind: KafkaTopic\n[":  "KafkaTopic",
		"meta:\nspec:\n  replicationFactor: [":                              "topicctl",
		"context: a\nprojects:\n  - topics: [":                              "JulieOps",
		"topics:\n  a:\n    partitions: 1\n    replication: [":              "kafka-gitops",
		"services:\n  k:\n    environment:\n      KAFKA_CREATE_TOPICS":      "Compose",
		"asyncapi: 3.0.0\nservers: {a: {protocol: kafka":                    "AsyncAPI",
		"asyncapi: 3.0.0\nservers: {a: {protocol: mqtt":                     "",
		"steps:\n  - run: topicvet check [":                                 "",
		"delete:\n- apiVersion: kafka.strimzi.io/v1\n  kind: KafkaTopic\n[": "",
	} {
		got := ""
		for _, reader := range manifest.Readers {
			if reader.Claims != nil && reader.Claims(&inventory.File{Text: text}) {
				got += reader.Name
			}
		}
		if got != want {
			t.Errorf("%q is claimed by %q, want %q", text, got, want)
		}
	}
}
