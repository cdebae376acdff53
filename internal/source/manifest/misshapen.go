package manifest

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/source/tree"
)

// misshapen returns the keys of a topic that are written in a shape from which
// nothing can be read, as "config: ${SETTINGS}" is. They must not pass for unset.
func misshapen(topic *tree.Node, settings string, counts ...string) []inventory.Value {
	var keys []inventory.Value
	for _, pair := range topic.Entries() {
		key, value := pair.Key.Text, pair.Value
		if key == settings && (value.Is(tree.Scalar) || len(value.Items()) > 0) ||
			slices.Contains(counts, key) && (value.Is(tree.Map) || value.Is(tree.List)) {
			keys = append(keys, pair.Key)
		}
	}
	return keys
}
