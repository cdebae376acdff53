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
		if Index(text, part) >= 0 {
			return true
		}
	}
	return false
}

// commonBytes are the frequent bytes of code and settings, the most frequent last.
const commonBytes = "NORIACSTEkwyvbhg_-/f.mudpclsoniarte "

// Index is strings.Index, but searches a long text for the rarest byte of the part. The
// standard search stops at each first byte, which is several times slower for a common one.
func Index(text, part string) int {
	const longText = 256
	if len(text) < longText || len(part) < 2 {
		return strings.Index(text, part)
	}
	rarest := 0
	for i := range len(part) {
		if strings.IndexByte(commonBytes, part[i]) < strings.IndexByte(commonBytes, part[rarest]) {
			rarest = i
		}
	}
	for start := 0; start+len(part) <= len(text); start++ {
		skipped := strings.IndexByte(text[start+rarest:], part[rarest])
		if skipped < 0 {
			break
		}
		start += skipped
		if strings.HasPrefix(text[start:], part) {
			return start
		}
	}
	return -1
}
