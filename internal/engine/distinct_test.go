package engine

import (
	"strconv"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestCountDistinct(t *testing.T) {
	for _, count := range []int{0, 1, 2, 64, 1000} {
		var names []inventory.Name
		for _, kind := range []inventory.Kind{inventory.Topic, inventory.Group, inventory.Topic, inventory.Pattern} {
			for i := range count {
				names = append(names, inventory.Name{Value: inventory.Value{Text: strconv.Itoa(i)}, Kind: kind})
			}
		}
		names = append(names, inventory.Name{Role: inventory.Derived})
		topics, groups := CountDistinct(names, func(n *inventory.Name) bool { return n.Role != inventory.Derived })
		if topics != count || groups != count {
			t.Errorf("got %d topics and %d groups, want %d of each", topics, groups, count)
		}
	}
}
