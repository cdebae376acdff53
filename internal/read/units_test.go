package read

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

func TestAUnitReaderHandsRenderedTextToTheOthers(t *testing.T) {
	const before = "connector.class=XSink\ntopics="
	render := func(unit *format.Unit) {
		source := unit.Sources[0] // The other file is left for the readers of single files.
		source.Taken = true
		found, err := unit.ReadEmbedded(format.Embedded{
			Name: "c.properties", Text: before + source.File.Text, Host: source.Place,
			Locate: func(at inventory.Range) inventory.Span {
				return source.File.Span(max(at.Start-len(before), 0), max(at.End-len(before), 0))
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		unit.Merge(found)
	}
	l := loader{readers: append(slices.Clone(readers), format.Reader{Files: format.Files{Names: []string{"*.chart"}}, Unit: render})}
	inv, err := l.load([]Input{
		{Path: "a.chart", Content: strings.NewReader("one,two")}, {Path: "b.chart", Content: strings.NewReader("three")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, n := range inv.Names {
		got = append(got, n.Raw()+" "+n.Location().String())
	}
	if want := []string{"three b.chart:1:1", "one a.chart:1:1", "two a.chart:1:5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConfigMapIsParsedForAReaderOfProperties(t *testing.T) {
	const configMap = "kind: ConfigMap\ndata:\n  mm2.properties: |\n    clusters=a,b\n    a->b.enabled=true\n    a->b.topics=orders\n"
	for kind, files := range map[string]map[string]string{
		"plain":    {"map.yaml": configMap},
		"rendered": {"Chart.yaml": "apiVersion: v2\nname: c\n", "templates/map.yaml": "{{/* Rendered. */}}\n" + configMap},
	} {
		tree := fstest.MapFS{}
		var inputs []Input
		for name, text := range files {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
			inputs = append(inputs, Input{
				Path: name, Found: true, Place: format.Place{Tree: tree, Entry: name, Path: name},
				Open: func() (io.ReadCloser, error) { return tree.Open(name) },
			})
		}
		inv, err := Load(inputs, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(inv.Names, func(name inventory.Name) bool { return name.Text == "orders" }) {
			t.Errorf("the topic in the %s ConfigMap is not found", kind)
		}
	}
}
