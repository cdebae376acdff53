package inventory

import (
	"slices"
	"strings"
	"testing"
)

func TestPositionCountsCodePoints(t *testing.T) {
	file := &File{Text: strings.Repeat("é注😀a", 40) + "\n\n" + strings.Repeat("ab\n", 100)}
	line, column := 1, 1
	for offset, r := range file.Text + "$" {
		if gotLine, gotColumn := file.Position(offset); gotLine != line || gotColumn != column {
			t.Fatalf("offset %d is at %d:%d, want %d:%d", offset, gotLine, gotColumn, line, column)
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
	}
}

func TestLocationEndsOnItsFirstLine(t *testing.T) {
	file := &File{Path: "f", Text: "a\nxéy\nz"}
	if got, want := file.Span(3, 8).Location(), (Location{"f", 2, 2, 4}); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestLocateFindsHowTextIsWritten(t *testing.T) {
	for _, c := range []struct{ raw, text, part, want string }{
		{"a/b", "a/b", "/", "/"},
		{`a\/b`, "a/b", "/", `\/`},
		{`a\tb/`, "a\tb/", "\t", `\t`},
		{`\u00e9/`, "é/", "é", `\u00e9`},
		{`a\ud83d\ude00b`, "a😀b", "😀", `\ud83d\ude00`},
		{`a""b`, `a"b`, `"`, `""`},
		{"a\\\n  b/", "ab/", "b/", "b/"},
		{"a/b", "app-a/b-changelog", "/", "/"},
		{"${env}.a/b", "prod.a/b", "/", "/"},
		{"${env}.a", "x/y.a", "/", ""}, // It is written elsewhere.
	} {
		value := (&File{Text: "k=" + c.raw}).Value(2, 2+len(c.raw)).WithText(c.text)
		at := strings.Index(c.text, c.part)
		span, exact := value.Locator().Locate(Range{at, at + len(c.part)})
		if exact != (c.want != "") || exact && span.Raw() != c.want || !exact && span != value.Span {
			t.Errorf("%q of %q in %q: got %q, exact %v", c.part, c.text, c.raw, span.Raw(), exact)
		}
	}
}

func TestSplitAndTrimKeepPlaces(t *testing.T) {
	file := &File{Text: " a, ,b\u00a0 ,\tc\n"}
	whole := file.Value(0, len(file.Text))
	var got []string
	for _, entry := range append(whole.Split(","), whole.Trim()) {
		if got = append(got, entry.Text); entry.Raw() != entry.Text {
			t.Errorf("%q is placed at %q", entry.Text, entry.Raw())
		}
	}
	if want := []string{"a", "b\u00a0", "c", "a, ,b\u00a0 ,\tc"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlaceholders(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"${A}", "a.#{b}", "$(A)", "a.$ENV", "@topic@", "%ENV%.a", "<your-topic>", "{{ .Values.a }}", "<%= a %>"},
		false: {"orders", "price$", "a$b", "a@b", "100%", "a{b}", "a<b", "${open"},
	} {
		for _, text := range texts {
			if reason := PlaceholderReason(text); (reason != "") != want {
				t.Errorf("PlaceholderReason(%q) = %q", text, reason)
			}
		}
	}
}

func TestSortIsByRoleThenPathThenPlace(t *testing.T) {
	a, b := &File{Path: "a", Text: "523"}, &File{Path: "b", Text: "41"}
	name := func(file *File, at int, role Role) Name { return Name{Value: file.Value(at, at+1), Role: role} }
	inv := &Inventory{Files: []*File{b}, Names: []Name{name(b, 0, Declared), name(b, 1, Existing)}}
	inv.Merge(&Inventory{Files: []*File{a}, Names: []Name{name(a, 0, Used), name(a, 2, Declared), name(a, 1, Declared)}})
	inv.Sort()
	got := ""
	for _, n := range inv.Names {
		got += n.Text
	}
	if got != "12345" {
		t.Errorf("the order is %s", got)
	}
}

func TestNamesMeetUnlessKnownToBeApart(t *testing.T) {
	prod := Cluster{Scheme: "label", ID: "prod"}
	on := func(ofFile, own Cluster) *Name {
		return &Name{Value: (&File{Cluster: ofFile}).Value(0, 0), Facts: &Facts{Cluster: own}}
	}
	for _, c := range []struct {
		ofFile, own Cluster
		want        bool
	}{
		{want: true}, {own: prod, want: true}, {own: Cluster{Scheme: "alias", ID: "test"}, want: true},
		{own: Cluster{Scheme: "label", ID: "test"}}, {ofFile: prod, own: Cluster{Scheme: "label", ID: "test"}, want: true},
	} {
		if got := on(Cluster{}, prod).MayShareCluster(on(c.ofFile, c.own)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
