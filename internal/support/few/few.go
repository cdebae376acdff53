// Package few has helpers for short lists.
package few

import (
	"sort"
	"strings"
)

// Sort is a stable sort whose code all types share. Go compiles slices.SortFunc again
// for each type, and each copy adds about 5 kB to the page's first download.
func Sort[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 {
		sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
	}
}

// ContainsAny reports whether text contains one of some parts.
func ContainsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
