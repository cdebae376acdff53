package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet/internal/read"
)

// Each case is a file, and then a file "want" that describes its names.
func TestResourcesOfOperatorsAndClouds(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/resources.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		file, want := archive.Files[i], archive.Files[i+1]
		inv, err := read.Load([]read.Input{{Path: file.Name, Content: strings.NewReader(string(file.Data))}}, read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		inv.Sort()
		var got strings.Builder
		for _, name := range inv.Names {
			fmt.Fprintf(&got, "%s %s <%s>", name.Role, name.Text, name.Raw())
			if d := name.Declaration(); d != nil {
				fmt.Fprintf(&got, " on %q %sx%s", name.Cluster(), d.Partitions.Text, d.Replicas.Text)
				for _, setting := range d.Settings {
					fmt.Fprintf(&got, " %s=%s", setting.Key.Text, setting.Value.Text)
				}
			}
			got.WriteString("\n")
		}
		for _, skipped := range inv.Unchecked {
			fmt.Fprintf(&got, "unchecked %s: %s\n", skipped.Text, skipped.Reason)
		}
		if diff := cmp.Diff(string(want.Data), got.String()); diff != "" {
			t.Errorf("%s: %s", file.Name, diff)
		}
	}
}
