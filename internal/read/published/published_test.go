package published

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

const sample = `{"names": [
  {"application": "mail", "access": "read", "cluster": "prod@k8s/eu", "scheme": "config", "kind": "topic", "name": "orders", "role": "used",
   "later": {"member": [1]}},
  {"name": "fixture", "kind": "topic", "role": "used", "location": {"path": "src/test/A.java"}}
], "repository": "post", "unchecked": [], "version": 1}`

func TestReadTakesKeysInAnyOrder(t *testing.T) {
	file := &inventory.File{Path: "a.json", Text: sample}
	names, err := Read(file)
	if err != nil || len(names) != 1 || !Resembles(sample) {
		t.Fatalf("got %v, %v", names, err)
	}
	n := names[0]
	onProd := n.Cluster() == inventory.Cluster{Scheme: inventory.ConfigScheme, ID: "prod"}
	if n.Raw() != "orders" || n.Access != inventory.Read || n.Application().Name != "mail" || !onProd || file.Repository != "post" {
		t.Errorf("got %+v with %+v in %q", n, n.Facts, file.Repository)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		``:                                "not valid JSON",
		`[]`:                              "not the output",
		`{"version": 1, "findings": []}`:  "not the output",
		`{"version": 2, "names": [3]}`:    "upgrade topicvet",
		`{"version": 1, "names": [{}]}`:   "entry 1",
		`{"version": 1, "names": [{"name`: "not valid JSON",
	} {
		if _, err := Read(&inventory.File{Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add(sample)
	corpus.Fuzz(func(t *testing.T, text string) error {
		names, err := Read(&inventory.File{Path: "a.json", Text: text})
		if err != nil {
			return err
		}
		return fuzzing.Inspect(t, &inventory.Inventory{Names: names})
	})
}
