package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

type valueKind uint8

const (
	// unknownValue is only known at run time, unless a setting has its key.
	unknownValue valueKind = iota
	textValue
	// partialValue is text in which ${...} stands for the unknown parts.
	partialValue
	// literalValue is a map or an object that is written out, or a call of a class from outside the project.
	literalValue
	// instanceValue is an object of one of the project's classes.
	instanceValue
	// scopeValue is a class or a function itself.
	scopeValue
	moduleValue
)

// A value is one thing that an expression can be. An expression evaluates to all of its
// alternatives, and a list to all of its elements, so most code need not tell the two apart.
type value struct {
	kind valueKind
	// isGuess marks a value that was reached by a resemblance, and not by the language's rules.
	isGuess bool
	inList  bool
	// isPattern marks the text of a regex.
	isPattern bool
	// isUntraced marks an object that a parameter has from no known call, and a field of it that several objects may have given.
	isUntraced bool
	// isSecret marks an unknown value that stands for the text of a password or the like.
	isSecret bool
	// Value is the text and where it is written. Of an unknown value it is the key, which is the path of names that leads to it.
	inventory.Value
	// expr is the literal, the constructor's call or the import, and frame the context to evaluate it in.
	expr  *syntax.Expr
	frame *frame
	scope *syntax.Scope
	// via is the outermost call of a wrapper that the value was passed to.
	via *syntax.Expr
}

// A frame says which call gives a function, or a class's constructor, its arguments.
// Without a frame for it, a parameter has the arguments of all calls.
type frame struct {
	scope *syntax.Scope
	call  *syntax.Expr
	// caller is the frame of the arguments. outer is that of the object or the closure that the function belongs to.
	caller, outer *frame
	depth         int
	// typesOnly keeps the evaluation from searching for callers.
	typesOnly bool
}

func (f *frame) isTypesOnly() bool { return f != nil && f.typesOnly }

// maxKeyBytes keeps a long chain of members from costing its square.
const maxKeyBytes = 200

func unknown(at *syntax.Expr, key string) []value {
	return []value{{Value: inventory.Value{Text: key, Span: at.Span()}}}
}

func joinKey(outer, inner string) string {
	if outer == "" || len(outer)+len(inner) > maxKeyBytes {
		return inner
	}
	return outer + "." + inner
}

func text(written inventory.Value) value { return value{kind: textValue, Value: written} }

// changed returns a copy of values, as they may be remembered elsewhere, with a change made to each.
func changed(values []value, change func(*value)) []value {
	copied := append([]value(nil), values...)
	for i := range copied {
		change(&copied[i])
	}
	return copied
}

func guessed(values []value) []value { return changed(values, func(v *value) { v.isGuess = true }) }

func listed(values []value, inList bool) []value {
	return changed(values, func(v *value) { v.inList = inList })
}

// inheriting gives values what is known about the way to the value that they are a part of.
func inheriting(values []value, from value) []value {
	if !from.isGuess && from.via == nil {
		return values
	}
	return changed(values, func(v *value) {
		v.isGuess = v.isGuess || from.isGuess
		if from.via != nil {
			v.via = from.via
		}
	})
}

// untracedIfSeveral marks the values of a field if several objects give them, as it is not known which of those is meant.
func untracedIfSeveral(values []value) []value {
	if !slices.ContainsFunc(values, func(v value) bool { return v.via != nil && v.via != values[0].via }) {
		return values
	}
	return changed(values, func(v *value) { v.isUntraced = true })
}

func hasKind(values []value, kinds ...valueKind) bool {
	for i := range values {
		for _, kind := range kinds {
			if values[i].kind == kind {
				return true
			}
		}
	}
	return false
}

// maxValues limits the alternatives of one expression.
const maxValues = 5000

// distinct drops repeats. Past maxValues, one unknown value stands for the rest.
func distinct(values []value) []value {
	if len(values) < 2 {
		return values
	}
	const fewValues = 8 // So few are compared faster than they are hashed.
	if len(values) <= fewValues && !hasRepeats(values) {
		return slices.Clip(values)
	}
	seen := make(map[value]bool, len(values))
	kept := make([]value, 0, len(values))
	for _, v := range values {
		if len(kept) == maxValues {
			return append(kept, value{Value: v.WithText("")})
		}
		if !seen[v] {
			seen[v] = true
			kept = append(kept, v)
		}
	}
	return kept
}

func hasRepeats(values []value) bool {
	for i := range values {
		if slices.Contains(values[:i], values[i]) {
			return true
		}
	}
	return false
}

var settingsWords = strings.Fields("conf cfg setting prop option opts env param args")

// soundsLikeSettings reports whether a class or a path of names seems to carry an application's settings.
func soundsLikeSettings(name string) bool {
	return few.ContainsAny(strings.ToLower(name), settingsWords...)
}
