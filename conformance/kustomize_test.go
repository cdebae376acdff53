//go:build conformance

package conformance

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

// topicvet builds a rewritten copy of an overlay. Here Kustomize gets the files as they are, as in "kustomize build".
func TestOverlaysHaveKustomizesNames(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/overlays.txtar")
	if err != nil {
		t.Fatal(err)
	}
	tree := fstest.MapFS{}
	files := filesys.MakeFsInMemory()
	for _, file := range archive.Files {
		tree[file.Name] = &fstest.MapFile{Data: file.Data}
		if err := files.WriteFile("/"+file.Name, file.Data); err != nil {
			t.Fatal(err)
		}
	}
	for _, overlay := range []string{"base", "dev", "prod", "prod-eu"} {
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/"+overlay)
		if err != nil {
			t.Fatal(err)
		}
		text, err := built.AsYaml()
		if err != nil {
			t.Fatal(err)
		}
		want := describeResources(t, []read.Input{{Path: "built.yaml", Content: bytes.NewReader(text)}})
		inputs, err := new(walk.Search).Folder(format.Place{Tree: tree, Entry: overlay, Path: overlay})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, describeResources(t, inputs)); diff != "" || len(want) < 4 {
			t.Errorf("%s has %d names: %s", overlay, len(want), diff)
		}
	}
}

func describeResources(t *testing.T, inputs []read.Input) (lines []string) {
	t.Helper()
	inv, err := read.Load(inputs, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range inv.Names {
		line := fmt.Sprint(name.Role, " ", name.Text, " ", name.Cluster())
		if d := name.Declaration(); d != nil {
			line += fmt.Sprintf(" %s %sx%s", d.Resource, d.Partitions.Text, d.Replicas.Text)
			for _, setting := range d.Settings {
				lines = append(lines, name.Text+" "+setting.Key.Text+"="+setting.Value.Text)
			}
		}
		lines = append(lines, line)
	}
	for _, skipped := range inv.Unchecked {
		lines = append(lines, "unchecked "+skipped.Text)
	}
	slices.Sort(lines)
	return lines
}
