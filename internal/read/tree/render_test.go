package tree

import (
	"errors"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// FuzzRender checks that rendered documents parse to the same scalars, which lead back to their places.
func FuzzRender(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add("a: {b: [1, '2', true, null, {}, []], \"c d\": \"x\\ty\"}\n---\n- - k: |\n      one \n" +
		"        two\n\n    l: \" lead\\nend\"\n")
	corpus.Fuzz(func(t *testing.T, text string) error {
		documents, err := ParseYAML(&inventory.File{Text: strings.ToValidUTF8(text, "?")})
		if err != nil {
			return err
		}
		if len(text) > 1000 || strings.Contains(text, "*") || inventory.HoldsSecret(text) {
			return errors.New("it is too long, or has an alias or a secret")
		}
		root := &Node{Kind: List, List: documents}
		rendering := Render(root)
		again, err := ParseYAML(&inventory.File{Text: rendering.Text()})
		if err != nil {
			t.Fatalf("%v in\n%s", err, rendering.Text())
		}
		compareRendered(t, rendering, root, again[0])
		return nil
	})
}

func compareRendered(t *testing.T, rendering *Rendering, want, got *Node) {
	t.Helper()
	if got.Kind != want.Kind || got.Text != want.Text || len(got.Pairs) != len(want.Pairs) || len(got.List) != len(want.List) {
		t.Fatalf("got %q, want %q in\n%s", got.Text, want.Text, rendering.Text())
	}
	if want.Is(Scalar) && !strings.Contains(want.Text, "\n") {
		if at := rendering.Locate(inventory.Range{Start: int(got.Start), End: int(got.End)}); at != want.Span {
			t.Errorf("%q is placed at %q", want.Text, at.Raw())
		}
	}
	for i := range want.Pairs {
		compareRendered(t, rendering, want.Pairs[i].Value, got.Pairs[i].Value)
	}
	for i := range want.List {
		compareRendered(t, rendering, want.List[i], got.List[i])
	}
}
