package tree

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

var typedJSON = []string{
	"// One.\n{\"a\": \"x//y\"}", `{"n": 1/* "two" */, "a": /**/ "x//y",}`, "{\"l\": [1, \"\\\",]\", ], \"a\": \"x//y\", // End.\n}// End.",
}

func TestJSONMayHaveCommentsAndTrailingCommas(t *testing.T) {
	for _, text := range typedJSON {
		root, err := ParseJSON(&inventory.File{Text: text})
		if err != nil || root.Scalar("a").Raw() != "x//y" {
			t.Errorf("%q: got %q, error %v", text, root.String("a"), err)
		}
	}
	for _, text := range []string{`[,]`, `[1,,]`, `{"a":,}`, `{} /* open`, `[1/2]`, `// Nothing.`} {
		if _, err := ParseJSON(&inventory.File{Text: text}); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestYAMLAsToolsLeaveIt(t *testing.T) {
	for text, want := range map[string]string{
		"%YAML 1.2\n---\na: x\n":               "x",
		"b: y\n---\n\ufeffa: x\n":              "x",
		"b: y\n\ufeff---\na: x\n":              "x",
		"b: [@v@, @w@]\na: @project.name@.x\n": "@project.name@.x",
	} {
		documents, err := ParseYAML(&inventory.File{Text: text})
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got := documents[len(documents)-1].Scalar("a"); got.Text != want || got.Raw() != want {
			t.Errorf("%q: got %q", text, got.Text)
		}
	}
}

func FuzzTypedJSON(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, text := range typedJSON {
		corpus.Add(text)
	}
	corpus.Fuzz(func(t *testing.T, text string) error {
		if len(WithoutJSONComments(text)) != len(text) {
			t.Error("the offsets have moved")
		}
		file := &inventory.File{Text: lineEnds.Replace(text)}
		root, err := ParseJSON(file)
		if err == nil && root == nil {
			t.Error("no value and no error")
		}
		return err
	})
}

// lineEnds does what decoding a file does.
var lineEnds = strings.NewReplacer("\r", "\n")
