package terraform

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

type kind uint8

const (
	unknown kind = iota // Only Terraform can work it out.
	failed              // Terraform would report an error, which try() catches.
	null
	text
	number
	boolean
	list
	set
	object
)

// value is the result of an expression. Unlike cty's values, each part knows
// where it was written, and an unknown knows why. Values are never changed.
type value struct {
	kind  kind
	scope specificity
	// text is a scalar as a string, or why the value is unknown or failed.
	text string
	at   inventory.Span
	// keys are an object's, in order; items are its values or a list's.
	keys, items []*value
	// nested counts the parts within, and the weight of their text.
	nested int
	// symbol tells one unknown from another, as two clusters' ids must be.
	symbol string
	// attribute works out, on demand, the attributes of a module or a resource.
	attribute func(name string) *value
}

// specificity is how much a value says about one topic, and not about many.
type specificity uint8

const (
	shared specificity = iota
	perModule
	perItem
)

func newText(s string, at inventory.Span) *value {
	return &value{kind: text, text: s, at: at, nested: len(s) / bytesPerStep}
}
func newInt(n int) *value   { return &value{kind: number, text: strconv.Itoa(n)} }
func newBool(b bool) *value { return &value{kind: boolean, text: strconv.FormatBool(b)} }
func newNull() *value       { return &value{kind: null} }

func newUnknown(symbol, reason string) *value {
	if len(symbol) > 200 {
		symbol = fmt.Sprintf("%.8x", sha256.Sum256([]byte(symbol)))
	}
	return &value{kind: unknown, symbol: symbol, text: reason}
}

// dependsOn is an unknown that can be named. why completes "which".
func dependsOn(name, why string) *value {
	return newUnknown(name, "it depends on "+name+", which "+why)
}

func failure(why string) *value {
	return &value{kind: failed, text: "Terraform cannot evaluate it: " + why}
}

func newList(items []*value) *value { return newCollection(list, nil, items) }

func newCollection(k kind, keys, items []*value) *value {
	v := &value{kind: k, keys: keys, items: items}
	for _, part := range slices.Concat(keys, items) {
		if part.kind == failed {
			return part
		}
		v.nested += 1 + part.nested
		limit(v.nested, maxValueSize, "parts in one value")
	}
	return v
}

// newObject sorts the keys, which are strings. Of repeated keys the last wins.
func newObject(keys, items []*value) *value {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = len(keys) - 1 - i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(keys[a].text, keys[b].text) })
	order = slices.CompactFunc(order, func(a, b int) bool { return keys[a].text == keys[b].text })
	sortedKeys, sortedItems := make([]*value, len(order)), make([]*value, len(order))
	for i, from := range order {
		sortedKeys[i], sortedItems[i] = keys[from], items[from]
	}
	return newCollection(object, sortedKeys, sortedItems)
}

// newSet is unknown if any part is, as it may equal another.
func newSet(items []*value) *value {
	if gap := firstGap(items...); gap != nil {
		return gap
	}
	items = distinct(items)
	slices.SortStableFunc(items, func(a, b *value) int {
		if a.kind == number && b.kind == number {
			return a.cty().AsBigFloat().Cmp(b.cty().AsBigFloat())
		}
		return compareTexts(a, b)
	})
	return newCollection(set, nil, items)
}

func distinct(items []*value) []*value {
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item *value) bool {
		identity := item.identity()
		repeated := seen[identity]
		seen[identity] = true
		return repeated
	})
}

func (v *value) isKnown() bool    { return v.kind > failed }
func (v *value) isScalar() bool   { return v.kind >= text && v.kind <= boolean }
func (v *value) isSequence() bool { return v.kind == list || v.kind == set }
func (v *value) isTrue() bool     { return v.kind == boolean && v.text == "true" }

// get returns an object's attribute, or nil.
func (v *value) get(name string) *value {
	if v.attribute != nil {
		return v.attribute(name)
	}
	if i, found := v.find(name); found {
		return v.items[i]
	}
	return nil
}

func (v *value) find(name string) (int, bool) {
	return slices.BinarySearchFunc(v.keys, name, func(key *value, name string) int { return strings.Compare(key.text, name) })
}

// key returns what a for expression calls the key of an item.
func (v *value) key(i int) *value {
	switch v.kind {
	case object:
		return v.keys[i]
	case set:
		return v.items[i]
	}
	return newInt(i)
}

func (v *value) placedAt(at inventory.Span) *value {
	placed := *v
	placed.at = at
	return &placed
}

func (v *value) within(scope specificity) *value {
	if v.scope >= scope {
		return v
	}
	narrowed := *v
	narrowed.scope = scope
	return &narrowed
}

// label is a scalar's text, or an unknown's symbol.
func (v *value) label() string {
	if v.isKnown() {
		return v.text
	}
	return v.symbol
}

// identity is the same for two known values only if they are equal.
func (v *value) identity() string {
	var b strings.Builder
	v.walk(func(part *value) {
		b.WriteByte(byte(part.kind))
		b.WriteString(strconv.Itoa(len(part.items)) + " " + strconv.Itoa(len(part.text)) + " " + part.text)
	})
	return b.String()
}

func (v *value) walk(visit func(*value)) {
	visit(v)
	for i, item := range v.items {
		if v.keys != nil {
			visit(v.keys[i])
		}
		item.walk(visit)
	}
}

// gapAmong returns what is made from values if any of them is not known, or nil.
func gapAmong(values ...*value) *value {
	first := slices.IndexFunc(values, func(v *value) bool { return !v.isKnown() })
	if first < 0 {
		return nil
	}
	var symbol strings.Builder
	for _, v := range values {
		if v.kind == failed {
			return v
		}
		label := v.label()
		symbol.WriteString(label[:min(len(label), 256)])
	}
	return newUnknown(symbol.String(), values[first].text)
}

// firstGap is gapAmong for values and all their parts.
func firstGap(values ...*value) *value {
	if gap := gapAmong(values...); gap != nil {
		return gap
	}
	for _, v := range values {
		if gap := firstGap(v.items...); gap != nil {
			return gap
		}
	}
	return nil
}

func compareTexts(a, b *value) int { return strings.Compare(a.text, b.text) }
