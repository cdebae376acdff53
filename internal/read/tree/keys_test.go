package tree

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestLargeMapIsIndexed(t *testing.T) {
	var text strings.Builder
	for i := range manyKeys {
		fmt.Fprintf(&text, `"k%d": "v%d", `, i, i)
	}
	file := &inventory.File{Text: "{" + text.String() + `"k3": "last"}`}
	for _, parse := range []func(*inventory.File) ([]*Node, error){ParseYAML, ParseJSONDocument} {
		roots, err := parse(file)
		if err != nil {
			t.Fatal(err)
		}
		root := roots[0]
		if !root.isIndexed() || root.String("k9") != "v9" || root.String("k3") != "last" || root.Get("absent") != nil {
			t.Errorf("indexed: %v, k9: %q, k3: %q", root.isIndexed(), root.String("k9"), root.String("k3"))
		}
		reversed := *root
		reversed.Pairs = slices.Clone(root.Pairs)
		slices.Reverse(reversed.Pairs)
		if got := reversed.String("k3"); got != "v3" {
			t.Errorf("a copy with other pairs gives %q", got)
		}
	}
}

func TestAliasesAreLimitedInBytes(t *testing.T) {
	megabyte := strings.Repeat("a", 1<<20)
	for _, anchored := range []string{megabyte, "[[" + megabyte + "]]", "{? " + megabyte + " : 1}"} {
		text := "- &a " + anchored + "\n" + strings.Repeat("- *a\n", 31)
		if _, err := ParseYAML(&inventory.File{Text: text}); err != nil {
			t.Errorf("31 MiB: %v", err)
		}
		_, err := ParseYAML(&inventory.File{Text: text + "- *a\n- *a\n"})
		if err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
			t.Errorf("33 MiB: %v", err)
		}
	}
}
