package read

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

func TestAPlanTakesANewFormatOnlyFromWhatIsNamed(t *testing.T) {
	declare := func(context *format.Context, name string) {
		context.Declare((&inventory.File{Path: name, Text: name}).Value(0, len(name)), inventory.Cluster{}, &inventory.Declaration{})
	}
	single := format.Reader{Files: format.Files{Names: []string{"*.new"}}, Keywords: []string{""}, Text: func(in *format.Input) bool {
		declare(&in.Context, in.File.Path)
		return true
	}}
	whole := format.Reader{Files: format.Files{Names: []string{"Chart.yaml"}}, Unit: func(unit *format.Unit) {
		for _, source := range unit.Sources {
			declare(&unit.Context, source.Path)
		}
	}}
	for _, c := range []struct {
		file, searched string
		want           bool
	}{
		{"a/x.new", "", true},
		{"a/x.new", "a", false},
		{"a/Chart.yaml", "", true},
		{"a/Chart.yaml", "a", true},
		{"a/b/Chart.yaml", "a", false},
		{"Chart.yaml", ".", false},
	} {
		for _, planning := range []bool{false, true} {
			l := loader{readers: []format.Reader{single, whole}, options: Options{Planning: planning}}
			input := Input{Path: c.file, Content: strings.NewReader("a: b\n"), Found: c.searched != "", SearchedFolder: c.searched}
			inv, err := l.load([]Input{input})
			if err != nil {
				t.Fatal(err)
			}
			got := slices.ContainsFunc(inv.Names, func(name inventory.Name) bool { return path.Clean(name.Text) == c.file })
			if got != (c.want || !planning) {
				t.Errorf("%s in a search of %q, planning %v: read is %v", c.file, c.searched, planning, got)
			}
		}
	}
}
