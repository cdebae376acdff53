package properties_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "",
		"k=v\nk: w\n\tk  x":             "<k|v><k|w><k|x>",
		"k = = v ":                      "<k|= v >",
		"k\n=v":                         "<k|><|v>",
		"# no\n ! no \\\nk=v # yes":     "<k|v # yes>",
		"k=one,\\\n    two":             "<k|one,two>",
		"k=v\\\n# kept":                 "<k|v# kept>",
		"k=v\\\n\nj=w":                  "<k|v><j|w>",
		"k=v\\\\\nj=w\\":                `<k|v\><j|w>`,
		"to\\\n  pic=v":                 "<topic|v>",
		`k\=\ \:=\t\q`:                  "<k= :|\tq>",
		`k=\u00e9\uD83D\uDE00\uD83Dx`:   "<k|é😀\uFFFDx>",
		"k=\\u00\\\n  41":               "<k|A>",
		`pattern=orders\.eu\\..*, "x" `: `<pattern|orders.eu\..*, "x" >`,
	} {
		settings, err := properties.Parse(&inventory.File{Text: text})
		var got strings.Builder
		for _, s := range settings {
			fmt.Fprintf(&got, "<%s|%s>", s.Key.Text, s.Value.Text)
		}
		if err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got.String(), err, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	settings, err := properties.Parse(&inventory.File{Path: "f", Text: "# é\n  topics = caf\\u00e9,\\\n    tea\n"})
	if err != nil {
		t.Fatal(err)
	}
	items := settings[0].Value.Split(",")
	if got, want := fmt.Sprint(settings[0].Key.Location(), items[0].Location(), items[1].Location()), "f:2:3 f:2:12 f:3:5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMalformedEscape(t *testing.T) {
	for _, value := range []string{`\u`, `\u12`, `\users`, `\u+123`, "\\u12\n34"} {
		_, err := properties.Parse(&inventory.File{Path: "f", Text: "a=b\nk=" + value})
		if bad, ok := errors.AsType[*tree.Error](err); !ok || bad.At.Location().String() != "f:2:3" {
			t.Errorf("%q: got %v, want an error at f:2:3", value, err)
		}
	}
}

func TestByteOrderMarkJoinsTheFirstKey(t *testing.T) {
	settings, err := properties.Parse(&inventory.File{Text: "a=1\nb=2", HadBOM: true})
	if err != nil || settings.Get("a").IsSet() || settings.Text("\uFEFFa") != "1" || settings.Text("b") != "2" {
		t.Errorf("got %v, %v", settings, err)
	}
}
