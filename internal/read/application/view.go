package application

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// view is the settings that apply while one profile is active.
type view struct {
	*output
	// entries leaves out those that are overridden.
	entries []entry
	byID    map[string]entry
	// lists holds each value, or the items of each list, under the id without an index.
	lists map[string][]inventory.Value
	id    func(key string) string
	// file is every profile of the file.
	file profiles
}

// newView stacks layers, of which the last is the strongest.
func newView(out *output, id func(string) string, file profiles, layers ...[]entry) *view {
	v := &view{output: out, byID: map[string]entry{}, lists: map[string][]inventory.Value{}, id: id, file: file}
	for _, e := range slices.Backward(slices.Concat(layers...)) {
		e.id = id(e.key)
		if _, overridden := v.byID[e.id]; !overridden {
			v.byID[e.id], v.entries = e, append(v.entries, e)
			v.lists[withoutIndex(e.id)] = append(v.lists[withoutIndex(e.id)], e.value)
		}
	}
	slices.Reverse(v.entries)
	return v
}

// get returns the value of the first id that is set, resolved and trimmed.
func (v *view) get(ids ...string) inventory.Value {
	for _, id := range ids {
		if e, ok := v.byID[id]; ok {
			return v.resolve(e.value)
		}
	}
	return inventory.Value{}
}

// getUntrimmed is get for a producer's topic.
func (v *view) getUntrimmed(ids ...string) inventory.Value {
	for _, id := range ids {
		if e, ok := v.byID[id]; ok {
			return v.resolveUntrimmed(e.value)
		}
	}
	return inventory.Value{}
}

// list returns the items of a list, whether it is written with commas or indexes.
func (v *view) list(id string) []inventory.Value {
	var items []inventory.Value
	for _, value := range v.lists[id] {
		items = append(items, v.items(value)...)
	}
	return items
}

// items splits before it resolves, so that each item keeps its own place.
func (v *view) items(list inventory.Value) []inventory.Value {
	var items []inventory.Value
	for _, written := range splitList(list) {
		items = append(items, splitList(v.resolve(written))...)
	}
	return items
}

// has reports whether any id starts with one of the prefixes.
func (v *view) has(prefixes ...string) bool {
	return slices.ContainsFunc(v.entries, func(e entry) bool { return startsWithAny(e.id, prefixes...) })
}

// isEncrypted knows the marks of Spring Cloud Config and of Jasypt.
func isEncrypted(value inventory.Value) bool { return startsWithAny(value.Text, "{cipher}", "ENC(") }

func isResolved(value inventory.Value) bool {
	return value.Text != "" && !isEncrypted(value) && inventory.PlaceholderReason(value.Text) == ""
}
