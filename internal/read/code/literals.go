package code

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// fewItems is how many items of a literal are searched faster without an index.
const fewItems = 32

// A literalIndex has the positions of the items of a large map or object.
type literalIndex struct {
	byKey map[string][]int
	// computed are those whose key must be evaluated.
	computed []int
}

func hasComputedKey(literal *syntax.Expr, item syntax.Item) bool {
	isMap := literal.Kind == syntax.List && !literal.Scope.File.Language.Is(syntax.JavaScript)
	return item.Key.Kind != syntax.String && (isMap || item.Key.Kind == syntax.Member)
}

// itemsFor returns, in order, the items of a literal that may have a key.
func (r *resolver) itemsFor(literal *syntax.Expr, key string) (items []syntax.Item) {
	if len(literal.Items) <= fewItems {
		return literal.Items
	}
	index := remember(r.literals, literal, func() literalIndex { return indexLiteral(literal) })
	positions := slices.Concat(index.byKey[key], index.computed)
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		items = append(items, literal.Items[i])
	}
	return items
}

func indexLiteral(literal *syntax.Expr) literalIndex {
	index := literalIndex{byKey: map[string][]int{}}
	for i, item := range literal.Items {
		if item.Key == nil {
			continue
		}
		index.byKey[item.Key.Text] = append(index.byKey[item.Key.Text], i)
		if hasComputedKey(literal, item) {
			index.computed = append(index.computed, i)
		}
	}
	return index
}
