package read

import (
	"slices"
	"strings"
	"testing"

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
