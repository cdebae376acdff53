package code

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// fewItems is how many items of a literal are searched faster without an index.
const fewItems = 32

type literalIn struct {
	expr  *syntax.Expr
	frame *frame
}

// keysOf returns all texts that the key of a literal's item can be.
func (r *resolver) keysOf(literal value, item syntax.Item) []string {
	if item.Key == nil {
		return nil
	}
	keys := []string{item.Key.Text}
	isMap := literal.expr.Kind == syntax.List && !literal.expr.Scope.File.Language.Is(syntax.JavaScript)
	if item.Key.Kind == syntax.String || !isMap && item.Key.Kind != syntax.Member {
		return keys
	}
	for _, v := range r.evaluate(item.Key, literal.frame) {
		if v.kind == textValue {
			keys = append(keys, v.Text)
		}
	}
	return keys
}

// valuesUnder returns, in order, the expressions that a literal has under a key.
func (r *resolver) valuesUnder(literal value, key string) (found []*syntax.Expr) {
	if len(literal.expr.Items) > fewItems {
		return remember(r.literals, literalIn{literal.expr, literal.frame}, func() literalIndex { return r.indexLiteral(literal) })[key]
	}
	for _, item := range literal.expr.Items {
		if item.Key != nil && item.Key.Text == key || slices.Contains(r.keysOf(literal, item), key) {
			found = append(found, item.Value)
		}
	}
	return found
}

// A literalIndex has the values of a large map or object, by key.
type literalIndex map[string][]*syntax.Expr

// indexLiteral has a budget of its own, because later arguments use the result too.
func (r *resolver) indexLiteral(literal value) literalIndex {
	steps := r.steps
	r.steps = 0
	index := literalIndex{}
	for _, item := range literal.expr.Items {
		for _, key := range r.keysOf(literal, item) {
			if known := index[key]; len(known) == 0 || known[len(known)-1] != item.Value {
				index[key] = append(known, item.Value)
			}
		}
	}
	r.steps = steps + (r.steps+len(literal.expr.Items))/16
	return index
}
