package report

import (
	"errors"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestUnderline(t *testing.T) {
	a := func(n int) string { return strings.Repeat("a", n) }
	for _, c := range []struct{ text, marked, shown, carets string }{
		{"", "", "", "^"},
		{"注文", "", "注文", "^^^^"},
		{"a/b/c", "/", "a/b/c", " ^ ^"},
		{"注文/a", "/", "注文/a", "    ^"},
		{"a😀b", "😀", "a😀b", " ^^"},
		{"a\u200bb/", "/", "a<U+200B>b/", "          ^"},
		{"a\x1b", "\x1b", "a<U+001B>", " ^^^^^^^^"},
		{a(200) + "/" + a(200), "/", a(24) + "…" + a(24) + "/" + a(24) + "…", strings.Repeat(" ", 49) + "^"},
		{a(1000), "a", a(160) + "…", strings.Repeat("^", 160)},
	} {
		var marks []inventory.Range
		for i := range c.text {
			if c.marked != "" && strings.HasPrefix(c.text[i:], c.marked) {
				marks = append(marks, inventory.Range{Start: i, End: i + len(c.marked)})
			}
		}
		if got := Underline(c.text, marks); got != (Snippet{c.shown, c.carets}) {
			t.Errorf("got\n%s\n%s\nwant\n%s\n%s", got.Text, got.Carets, c.shown, c.carets)
		}
	}
}

func TestALineShowsNoNeighbouringValue(t *testing.T) {
	for line, want := range map[string]string{
		`  topic: "NAME"`:                        `  topic: "NAME"`,
		`{"password":"s3cret","topic":"NAME"}`:   `…"topic":"NAME"}`,
		`{"topic":"NAME","password":"s3cret"}`:   `{"topic":"NAME"…`,
		"s3cret,NAME,s3cret":                     "…NAME…",
		"password=s3cret\nNAME\npassword=s3cret": "NAME",
	} {
		at := strings.Index(line, "NAME")
		if got := lineOf((&inventory.File{Text: line}).Span(at, at+4), nil); got.Text != want {
			t.Errorf("%q is shown as %q, want %q", line, got.Text, want)
		}
	}
}

func TestDocumentEscapesWhatIsInvisible(t *testing.T) {
	var out strings.Builder
	p := NewPrinter(&out, Style{})
	same := func(text *string) string { return *text }
	p.Document(Field{"none", StreamOf(nil, same)}, Field{"some", StreamOf([]string{"<é>", "\x1b\u009b\u202e\U000e0041"}, same)})
	const want = `{
  "version": 1,
  "none": [],
  "some": [
    "<é>",
    "\u001b\u009b\u202e\udb40\udc41"
  ]
}
`
	if err := p.Flush(); err != nil || out.String() != want {
		t.Errorf("got %s, error %v", &out, err)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsReported(t *testing.T) {
	p := NewPrinter(fullDisk{}, Style{})
	p.Line("orders")
	if err := p.Flush(); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}
