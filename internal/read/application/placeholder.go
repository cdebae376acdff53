package application

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// These bound cycles, and placeholders that multiply each other.
const (
	maxExpansions    = 256
	maxExpandedBytes = 64 << 10
)

// resolve fills in ${key} and ${key:default}, and leaves as written what has no
// known value. A value that is one placeholder takes the place of its text.
func (v *view) resolve(value inventory.Value) inventory.Value {
	value = value.Trim()
	e := expansion{view: v}
	resolved := e.expand(value).Trim()
	if e.exceeded || resolved.Text == "" { // ${TOPIC:} expects to be set elsewhere.
		return value
	}
	return resolved
}

// resolveUntrimmed is resolve for a producer's topic. Spring and Quarkus keep
// the spaces around a value, and a producer sends the name as it gets it.
func (v *view) resolveUntrimmed(value inventory.Value) inventory.Value {
	trimmed := v.resolve(value)
	if !isResolved(trimmed) {
		return trimmed
	}
	e := expansion{view: v}
	return e.expand(value)
}

type expansion struct {
	*view
	count    int
	exceeded bool
}

func (e *expansion) expand(value inventory.Value) inventory.Value {
	if !strings.Contains(value.Text, "${") {
		return value
	}
	var text strings.Builder
	locator, done := value.Locator(), 0
	for !e.exceeded {
		before, inside, _ := strings.Cut(value.Text[done:], "${")
		length := indexOutsideBraces(inside, '}')
		if length < 0 {
			break
		}
		start := done + len(before)
		done = start + len("${") + length + len("}")
		filled := e.fill(locator.Slice(start, done))
		if start == 0 && done == len(value.Text) {
			return filled
		}
		text.WriteString(before + filled.Text)
		e.exceeded = e.exceeded || text.Len() > maxExpandedBytes
	}
	return value.WithText(text.String() + value.Text[done:])
}

func (e *expansion) fill(placeholder inventory.Value) inventory.Value {
	e.count++
	if e.count > maxExpansions || len(placeholder.Text) > maxExpandedBytes {
		e.exceeded = true
		return placeholder
	}
	key := placeholder.Slice(len("${"), len(placeholder.Text)-len("}"))
	var fallback inventory.Value
	if colon := indexOutsideBraces(key.Text, ':'); colon >= 0 {
		key, fallback = key.Slice(0, colon), key.Slice(colon+1, len(key.Text))
	}
	key = e.expand(key)
	if inventory.IsSecretKey(key.Text) {
		return placeholder
	}
	if value, ok := e.lookUp(key.Text); ok {
		return e.expand(value)
	}
	if fallback.IsSet() {
		return e.expand(fallback)
	}
	return placeholder
}

// lookUp is relaxed only for a key in lower case with hyphens, as Spring is.
// So ${TOPIC} is not the key "topic".
func (v *view) lookUp(key string) (inventory.Value, bool) {
	e, ok := v.byID[v.id(key)]
	return e.value, ok && (e.key == key || key == strings.ToLower(key) && !strings.Contains(key, "_"))
}

func indexOutsideBraces(text string, c byte) int {
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == c && depth == 0:
			return i
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth > 0:
			depth--
		}
	}
	return -1
}

// splitList cuts at the commas that are in no placeholder.
func splitList(list inventory.Value) []inventory.Value {
	var items []inventory.Value
	locator := list.Locator()
	for start := 0; start < len(list.Text); {
		length := indexOutsideBraces(list.Text[start:], ',')
		if length < 0 {
			length = len(list.Text) - start
		}
		if item := locator.Slice(start, start+length).Trim(); item.Text != "" {
			items = append(items, item)
		}
		start += length + 1
	}
	return items
}
