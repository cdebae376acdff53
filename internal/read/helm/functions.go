package helm

import (
	"cmp"
	"slices"
	"strings"
)

// call runs a function of Go's templates, of Helm or of Sprig. Whatever fails gives an unknown value.
func (r *renderer) call(name string, arguments []value) value {
	if after, found := strings.CutPrefix(name, "must"); found && after != "" {
		name = strings.ToLower(after[:1]) + after[1:]
	}
	if result, ok := r.callForChoice(name, arguments); ok {
		return result
	}
	if result, ok := r.callForText(name, arguments); ok {
		return result
	}
	if result, ok := r.callForDict(name, arguments); ok {
		return result
	}
	if result, ok := r.callForList(name, arguments); ok {
		return result
	}
	return r.callSprig(name, arguments)
}

func failed(function string, arguments []value) *scalar {
	if why := firstDoubt(arguments); why != nil {
		return why.value()
	}
	if slices.ContainsFunc(arguments, func(v value) bool { return v == nil }) {
		return unknown(function, unsetReason)
	}
	return unknown(function, "a function of its template fails")
}

func firstDoubt(values []value) *doubt {
	for _, v := range values {
		if why := doubtOf(v); why != nil {
			return why
		}
	}
	return nil
}

// callForChoice has the functions that compare values, or that choose between them.
func (r *renderer) callForChoice(name string, arguments []value) (value, bool) {
	count := len(arguments)
	switch {
	case name == "fail":
		return plainText(""), true
	case name == "list" || name == "tuple":
		return list(arguments), true
	case (name == "not" || name == "empty") && count == 1:
		if isWhollyUnknown(arguments[0]) {
			return arguments[0], true
		}
		return boolean(!isTrue(arguments[0])), true
	case name == "default" && count > 0:
		if count > 1 && isTrue(arguments[1]) {
			return arguments[1], true
		}
		return arguments[0], true
	case name == "coalesce":
		if at := slices.IndexFunc(arguments, isTrue); at >= 0 {
			return arguments[at], true
		}
		return nil, true
	case name == "ternary" && count == 3:
		if why := doubtOf(arguments[2]); why != nil {
			return why.value(), true
		}
		if isTrue(arguments[2]) {
			return arguments[0], true
		}
		return arguments[1], true
	case slices.Contains([]string{"eq", "ne", "lt", "le", "gt", "ge"}, name) && count > 1:
		return r.compare(name, arguments), true
	case slices.Contains([]string{"kindOf", "typeOf", "kindIs", "typeIs", "typeIsLike"}, name) && count > 0:
		return r.callSprig(name, append(slices.Clip(arguments[:count-1]), emptied(arguments[count-1]))), true
	}
	return nil, false
}

// emptied returns a value of the same type that costs nothing to convert.
func emptied(v value) value {
	switch v.(type) {
	case dict:
		return dict{}
	case list:
		return list{}
	}
	if doubtOf(v) != nil && !isWhollyUnknown(v) {
		return plainText("")
	}
	return v
}

func (r *renderer) compare(name string, arguments []value) value {
	if why := firstDoubt(arguments); why != nil {
		return why.value()
	}
	isEqual := func(other value) bool { return r.equal(arguments[0], other) }
	switch name {
	case "eq":
		return boolean(slices.ContainsFunc(arguments[1:], isEqual))
	case "ne":
		return boolean(!isEqual(arguments[1]))
	}
	left, leftIsNumber := numberOf(arguments[0])
	right, rightIsNumber := numberOf(arguments[1])
	if leftIsNumber != rightIsNumber || !isScalar(arguments[0]) || !isScalar(arguments[1]) {
		return failed(name, arguments)
	}
	order := cmp.Compare(left, right)
	if !leftIsNumber {
		order = strings.Compare(textOf(arguments[0]), textOf(arguments[1]))
	}
	return boolean(order == 0 && name[1] == 'e' || order < 0 && name[0] == 'l' || order > 0 && name[0] == 'g')
}

func numberOf(v value) (float64, bool) {
	if s, ok := v.(*scalar); ok {
		switch number := s.native.(type) {
		case int:
			return float64(number), true
		case int64:
			return float64(number), true
		case float64:
			return number, true
		}
	}
	return 0, false
}

func (r *renderer) equal(a, b value) bool {
	left, leftIsNumber := numberOf(a)
	right, rightIsNumber := numberOf(b)
	if leftIsNumber && rightIsNumber {
		return left == right
	}
	first, firstIsScalar := a.(*scalar)
	second, secondIsScalar := b.(*scalar)
	if firstIsScalar && secondIsScalar {
		r.spend(1 + min(len(first.text), len(second.text))/bytesPerStep)
		return first.text == second.text && first.native == second.native
	}
	return r.toJSON(a).text == r.toJSON(b).text
}
