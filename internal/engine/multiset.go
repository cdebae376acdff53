package engine

import (
	"slices"
)

// fresh returns the items of now that have no match in before. The keys go
// from the strictest to the loosest.
func fresh[T any, K comparable](before, now []T, keys ...func(*T) K) []*T {
	old, current := pointersTo(before), pointersTo(now)
	for _, key := range keys {
		old, current = subtract(old, current, key)
	}
	return current
}

// subtract takes two multisets from each other, in place.
func subtract[T any, K comparable](before, now []T, key func(T) K) (gone, added []T) {
	for len(before) > 0 && len(now) > 0 && key(before[0]) == key(now[0]) {
		before, now = before[1:], now[1:]
	}
	spare := make(map[K]int, len(before))
	for _, item := range before {
		spare[key(item)]++
	}
	take := func(item T) bool {
		k := key(item)
		if spare[k] == 0 {
			return false
		}
		spare[k]--
		return true
	}
	added = slices.DeleteFunc(now, take)
	return slices.DeleteFunc(before, func(item T) bool { return !take(item) }), added
}

func pointersTo[T any](items []T) []*T {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}

func valuesOf[T any](pointers []*T) []T {
	items := make([]T, len(pointers))
	for i, pointer := range pointers {
		items[i] = *pointer
	}
	return items
}
