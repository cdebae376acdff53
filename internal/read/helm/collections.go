package helm

import (
	"maps"
	"slices"
)

// Sprig's functions for maps and lists are written again here, as its own would lose the places of the
// values, and would never end on a map that contains itself.

func (r *renderer) callForDict(name string, arguments []value) (value, bool) {
	count := len(arguments)
	switch {
	case name == "dict":
		d := dict{}
		for pair := range slices.Chunk(arguments, 2) {
			key := r.toText(pair[0])
			d[key.text] = entry{key, append(pair, plainText(""))[1]}
		}
		return d, true
	case count == 0:
		return nil, false
	case name == "deepCopy":
		return r.deepCopy(arguments[0]), true
	case name == "index":
		return r.index(arguments), true
	case name == "dig" && count > 2:
		return dig(arguments[count-1], arguments[:count-2], arguments[count-2]), true
	case name == "pluck":
		var found list
		for _, argument := range arguments[1:] {
			d, _ := argument.(dict)
			if entry, ok := d[textOf(arguments[0])]; ok {
				found = append(found, entry.value)
			}
		}
		return found, true
	}
	d, isDict := arguments[0].(dict)
	if !isDict && arguments[0] != nil {
		return nil, false
	}
	if d == nil {
		d = dict{}
	}
	return r.callOnDict(name, d, arguments[1:])
}

func (r *renderer) callOnDict(name string, d dict, rest []value) (value, bool) {
	switch {
	case (name == "hasKey" || name == "get") && len(rest) == 1:
		entry, found := d[textOf(rest[0])]
		switch {
		case doubtOf(rest[0]) != nil:
			return failed(name, rest), true
		case name == "hasKey":
			return boolean(found), true
		case found:
			return entry.value, true
		}
		return plainText(""), true
	case name == "set" && len(rest) == 2:
		key := r.toText(rest[0])
		d[key.text] = entry{key, rest[1]}
		return d, true
	case name == "unset" && len(rest) == 1:
		delete(d, textOf(rest[0]))
		return d, true
	case name == "len":
		return nativeScalar(len(d)), true
	case name == "keys" || name == "values":
		return r.keysOrValues(name == "keys", append([]value{d}, rest...)), true
	case name == "pick" || name == "omit":
		r.spend(len(d) * (1 + len(rest)/8))
		kept := maps.Clone(d)
		maps.DeleteFunc(kept, func(key string, _ entry) bool {
			return slices.ContainsFunc(rest, func(v value) bool { return textOf(v) == key }) == (name == "omit")
		})
		return kept, true
	case name == "merge" || name == "mergeOverwrite":
		for _, other := range rest {
			if doubtOf(other) != nil {
				return failed(name, rest), true
			}
			from, _ := other.(dict)
			r.merge(d, from, name == "mergeOverwrite")
		}
		return d, true
	}
	return nil, false
}

func (r *renderer) keysOrValues(wantsKeys bool, dicts []value) list {
	var found list
	for _, v := range dicts {
		d, _ := v.(dict)
		r.spend(len(d))
		for _, entry := range d.sorted() {
			if wantsKeys {
				found = append(found, entry.key)
			} else {
				found = append(found, entry.value)
			}
		}
	}
	return found
}

func (b *budget) merge(into, from dict, overwrites bool) {
	b.enter()
	defer b.leave()
	b.spend(len(from))
	for _, other := range from.sorted() {
		key := other.key.text
		own, ownIsDict := into[key].value.(dict)
		more, otherIsDict := other.value.(dict)
		if ownIsDict && otherIsDict {
			b.merge(own, more, overwrites)
		} else if overwrites || !isTrue(into[key].value) {
			into[key] = other
		}
	}
}

func (b *budget) deepCopy(v value) value {
	b.enter()
	defer b.leave()
	switch v := v.(type) {
	case dict:
		copied := make(dict, len(v))
		for key, one := range v {
			copied[key] = entry{one.key, b.deepCopy(one.value)}
		}
		return copied
	case list:
		copied := make(list, len(v))
		for i, item := range v {
			copied[i] = b.deepCopy(item)
		}
		return copied
	}
	return v
}

func (r *renderer) index(arguments []value) value {
	v := arguments[0]
	for _, key := range arguments[1:] {
		position, isNumber := numberOf(key)
		d, isDict := v.(dict)
		items, _ := v.(list)
		switch {
		case isDict && doubtOf(key) == nil:
			v = d[textOf(key)].value
		case isNumber && position >= 0 && position < float64(len(items)):
			v = items[int(position)]
		default:
			return failed("index", []value{v, key})
		}
	}
	return v
}

func dig(v value, keys []value, fallback value) value {
	for _, key := range keys {
		d, isDict := v.(dict)
		if !isDict || doubtOf(key) != nil {
			return failed("dig", []value{v, key})
		}
		entry, found := d[textOf(key)]
		if !found {
			return fallback
		}
		v = entry.value
	}
	return v
}

func (r *renderer) callForList(name string, arguments []value) (value, bool) {
	if len(arguments) == 0 {
		return nil, false
	}
	if name == "has" && len(arguments) == 2 && firstDoubt(arguments) == nil {
		items, _ := arguments[1].(list)
		return boolean(r.contains(items, arguments[0])), true
	}
	items, isList := arguments[0].(list)
	if !isList {
		return nil, false
	}
	r.spend(len(items) / 4)
	rest := arguments[1:]
	switch name {
	case "len":
		return nativeScalar(len(items)), true
	case "first":
		return append(slices.Clone(items[:min(len(items), 1)]), nil)[0], true
	case "last":
		return append(slices.Clone(items[max(len(items)-1, 0):]), nil)[0], true
	case "rest":
		return items[min(len(items), 1):], true
	case "initial":
		return items[:max(len(items)-1, 0)], true
	case "append", "push":
		return slices.Concat(items, rest), true
	case "prepend":
		return slices.Concat(list(rest), items), true
	case "concat":
		return r.concat(arguments), true
	case "compact":
		return slices.DeleteFunc(slices.Clone(items), func(item value) bool { return !isTrue(item) }), true
	case "without":
		return slices.DeleteFunc(slices.Clone(items), func(item value) bool { return r.contains(rest, item) }), true
	case "uniq":
		var kept list
		for _, item := range items {
			if !r.contains(kept, item) {
				kept = append(kept, item)
			}
		}
		return kept, true
	}
	return nil, false
}

// concat keeps an unknown list as one unknown item.
func (r *renderer) concat(lists []value) list {
	var all list
	for _, v := range lists {
		items, isList := v.(list)
		if !isList && v != nil {
			items = list{failed("concat", []value{v})}
		}
		r.spend(len(items))
		all = append(all, items...)
	}
	return all
}

func (r *renderer) contains(items list, wanted value) bool {
	return slices.ContainsFunc(items, func(item value) bool { return r.equal(item, wanted) })
}
