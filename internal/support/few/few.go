// Package few sorts short lists with code that all types share. Go compiles slices.SortFunc
// again for each type, and each copy adds about 5 kB to the page's first download.
package few

import "sort"

// Sort is a stable sort.
func Sort[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 {
		sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
	}
}
