package manifest

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/source/format"
	"github.com/topicvet/topicvet/internal/source/tree"
)

// misshapen leaves unchecked, and returns, the keys of a topic from which nothing
// can be read, as in "config: ${SETTINGS}". They must not pass for unset.
func misshapen(in *format.Input, topic *tree.Node, settings string, counts ...string) []inventory.Value {
	var keys []inventory.Value
	for _, pair := range topic.Entries() {
		key, value := pair.Key.Text, pair.Value
		if key == settings && (value.Is(tree.Scalar) || len(value.Items()) > 0) ||
			slices.Contains(counts, key) && (value.Is(tree.Map) || value.Is(tree.List)) {
			keys = append(keys, pair.Key)
			in.Skip(pair.Key, "its value is not written in a form that can be read")
		}
	}
	return keys
}
