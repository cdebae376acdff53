package terraform

import (
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// takeNothing stands for the other readers.
func takeNothing(format.Embedded) (*inventory.Inventory, error) { return nil, nil }

func TestEachOfManyTopicsMaySearchThemAll(t *testing.T) {
	const count = 20_000
	var source strings.Builder
	source.WriteString("locals {\n topics = {\n")
	for i := range count {
		fmt.Fprintf(&source, "  t%d = 1\n", i)
	}
	source.WriteString(` }
}
resource "kafka_topic" "t" {
  for_each = local.topics
  name     = contains(keys(local.topics), each.key) && !contains(keys(local.topics), "${each.key}.dlq") ? each.key : "wrong"
}
`)
	inv := read(t, source.String())
	if len(inv.Names) != count || len(inv.Unreadable) > 0 {
		t.Fatalf("got %d names and %v", len(inv.Names), inv.Unreadable)
	}
	for _, name := range inv.Names {
		if name.Text == "wrong" {
			t.Fatalf("contains() is wrong for %s", name.Declaration().Resource)
		}
	}
}
