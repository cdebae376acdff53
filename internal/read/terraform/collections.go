package terraform

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// collectionFunctions move values about. cty has most of them, but would lose
// the place of each item.
func collectionFunctions() map[string]builtin {
	return map[string]builtin{
		"length": {"a", length}, "lookup": {"os", lookup}, "element": {"ln", element}, "slice": {"lnn", slice},
		"concat": {"l", concat}, "merge": {"", merge}, "zipmap": {"ll", zipmap}, "setproduct": {"ll", setProduct},
		"coalesce": {"a", coalesce}, "coalescelist": {"a", coalesce}, "one": {"l", one},
		"keys":   {"o", func(s *scope, args []*value) *value { return s.listOf(args[0].keys) }},
		"values": {"o", func(s *scope, args []*value) *value { return s.listOf(args[0].items) }},
		"tolist": {"a", nullOr('l', shallow(func(v *value) *value { return newList(unified(v.items)) }))},
		"toset":  {"a", nullOr('l', deep(func(args []*value) *value { return newSet(unified(args[0].items)) }))},
		"tomap": {"a", nullOr('o', shallow(func(v *value) *value {
			return newCollection(object, v.keys, unified(v.items))
		}))},
		"reverse": {"l", shallow(func(v *value) *value {
			items := slices.Clone(v.items)
			slices.Reverse(items)
			return newList(items)
		})},
		"flatten": {"l", flatten}, "sum": {"l", sum}, "contains": {"la", contains},
		"distinct": {"l", deep(func(args []*value) *value { return newList(distinct(args[0].items)) })},
		"compact": {"l", deep(func(args []*value) *value {
			return newList(slices.DeleteFunc(slices.Clone(args[0].items), isBlank))
		})},
		"sort": {"l", deep(sorted)}, "index": {"la", deep(position)},
		"alltrue": {"l", deep(func(args []*value) *value {
			return newBool(!slices.ContainsFunc(args[0].items, func(v *value) bool { return v.text != "true" }))
		})},
		"anytrue": {"l", deep(func(args []*value) *value {
			return newBool(slices.ContainsFunc(args[0].items, func(v *value) bool { return v.text == "true" }))
		})},
		"setunion":        {"l", func(s *scope, args []*value) *value { return builtins()["toset"].run(s, []*value{concat(s, args)}) }},
		"setsubtract":     {"ll", deep(func(args []*value) *value { return sift(args, false) })},
		"setintersection": {"l", deep(func(args []*value) *value { return sift(args, true) })},
	}
}

type implementation = func(*scope, []*value) *value

// shallow wraps a function that does not look into the items.
func shallow(f func(*value) *value) implementation {
	return func(s *scope, args []*value) *value {
		s.spend(len(args[0].items))
		return f(args[0])
	}
}

// deep wraps a function that needs every part to be known.
func deep(f func(args []*value) *value) implementation {
	return func(s *scope, args []*value) *value {
		for _, arg := range args {
			s.spend(arg.nested)
		}
		if gap := firstGap(args...); gap != nil {
			return gap
		}
		return f(args)
	}
}

func nullOr(want rune, f implementation) implementation {
	return func(s *scope, args []*value) *value {
		if args[0].kind == null {
			return args[0]
		} else if v := checked(args[0], want); !v.isKnown() {
			return v
		}
		return f(s, args)
	}
}

// unified makes strings of all scalars, if any is one.
func unified(items []*value) []*value {
	if !slices.ContainsFunc(items, func(v *value) bool { return v.kind == text }) {
		return items
	}
	return allAs(items, text)
}

func allAs(items []*value, k kind) []*value {
	converted := make([]*value, len(items))
	for i, item := range items {
		converted[i] = item.as(k)
	}
	return converted
}

func isBlank(v *value) bool { return v.isKnown() && v.text == "" && len(v.items) == 0 }

func length(s *scope, args []*value) *value {
	if args[0].kind >= list {
		return newInt(len(args[0].items))
	}
	return s.callLibrary(stdlib.StrlenFunc, args)
}

func lookup(_ *scope, args []*value) *value {
	if args[0].get(args[1].text) == nil && len(args) > 2 {
		return args[2]
	}
	return index(args[0], args[1]).within(args[1].scope)
}

func element(_ *scope, args []*value) *value {
	i, err := strconv.Atoi(args[1].text)
	count := len(args[0].items)
	if err != nil || count == 0 {
		return failure("element() has no such item")
	}
	return args[0].items[(i%count+count)%count].within(perItem)
}

func slice(s *scope, args []*value) *value {
	start, startErr := strconv.Atoi(args[1].text)
	end, endErr := strconv.Atoi(args[2].text)
	if startErr != nil || endErr != nil || start < 0 || start > end || end > len(args[0].items) {
		return failure("slice() is out of range")
	}
	s.spend(end - start)
	return newList(args[0].items[start:end])
}

func one(_ *scope, args []*value) *value {
	switch items := args[0].items; len(items) {
	case 0:
		return newNull()
	case 1:
		return items[0]
	}
	return failure("one() has several items")
}

func coalesce(_ *scope, args []*value) *value {
	for _, arg := range args {
		if !isBlank(arg) {
			return arg
		}
	}
	return failure("every argument of coalesce() is empty")
}

func concat(s *scope, args []*value) *value {
	var items []*value
	for _, arg := range args {
		arg = checked(arg, 'l')
		if !arg.isKnown() {
			return arg
		}
		s.spend(len(arg.items))
		items = append(items, arg.items...)
	}
	return newList(items)
}

func merge(s *scope, args []*value) *value {
	var keys, items []*value
	for _, arg := range args {
		if arg.kind == null {
			continue
		}
		arg = checked(arg, 'o')
		if !arg.isKnown() {
			return gapAmong(arg)
		}
		s.spend(len(arg.items))
		keys, items = append(keys, arg.keys...), append(items, arg.items...)
	}
	return newObject(keys, items)
}

func zipmap(s *scope, args []*value) *value {
	s.spend(len(args[0].items))
	keys := allAs(args[0].items, text)
	if gap := gapAmong(keys...); gap != nil {
		return gap
	} else if len(keys) != len(args[1].items) {
		return failure("zipmap() has lists of different lengths")
	}
	return newObject(keys, args[1].items)
}

func flatten(s *scope, args []*value) *value {
	s.spend(len(args[0].items))
	var items []*value
	for _, item := range args[0].items {
		switch {
		case item.kind == unknown && item.attribute == nil:
			return item // It may be a list.
		case !item.isSequence():
			items = append(items, item)
		default:
			inner := flatten(s, []*value{item})
			if !inner.isKnown() {
				return inner
			}
			s.spend(len(inner.items))
			items = append(items, inner.items...)
		}
	}
	return newList(items)
}

func contains(s *scope, args []*value) *value {
	if known := s.isMember(args[0], args[1]); known != nil {
		return known
	}
	// Comparing scalars is cheap, and real modules do it for each of many topics.
	if args[1].isScalar() {
		s.spend(args[0].nested / bytesPerStep)
	} else {
		s.spend(args[0].nested + len(args[0].items)*args[1].nested)
	}
	if gap := firstGap(args...); gap != nil {
		return gap
	}
	return newBool(position(args).isKnown())
}

func sum(s *scope, args []*value) *value {
	if len(args[0].items) == 0 {
		return failure("sum() has an empty list")
	}
	total := newInt(0)
	for _, item := range args[0].items {
		total = s.callLibrary(stdlib.AddFunc, []*value{total, item})
	}
	return total
}

func position(args []*value) *value {
	if i := slices.IndexFunc(args[0].items, func(item *value) bool { return equal(item, args[1]) }); i >= 0 {
		return newInt(i)
	}
	return failure("index() does not find the item")
}

func sorted(args []*value) *value {
	items := allAs(args[0].items, text)
	slices.SortStableFunc(items, compareTexts)
	return newList(items)
}

// sift keeps the items of the first set that are, or are not, in all the others.
func sift(args []*value, wanted bool) *value {
	items := slices.Clone(args[0].items)
	for _, other := range args[1:] {
		members := map[string]bool{}
		for _, item := range other.items {
			members[item.identity()] = true
		}
		items = slices.DeleteFunc(items, func(item *value) bool { return members[item.identity()] != wanted })
	}
	return newSet(items)
}

func setProduct(s *scope, args []*value) *value {
	count := 1
	for _, arg := range args {
		arg = checked(arg, 'l')
		if !arg.isKnown() {
			return arg
		}
		count *= len(arg.items)
		limit(count*len(args), maxValueSize, "parts in one value")
	}
	s.spend(count * len(args))
	rows := make([]*value, count)
	for i := range rows {
		row, rest := make([]*value, len(args)), i
		for j, arg := range slices.Backward(args) {
			row[j], rest = arg.items[rest%len(arg.items)], rest/len(arg.items)
		}
		rows[i] = newList(row)
	}
	return newList(rows)
}
