package terraform

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
)

// scope is where an expression is evaluated.
type scope struct {
	*instance
	file     *inventory.File
	bindings *binding
	// origin, if set, stands for every place: the syntax was parsed from text
	// that is not in the file verbatim.
	origin inventory.Span
}

// binding is a name such as each, or the variable of a for expression.
type binding struct {
	name  string
	value *value
	outer *binding
}

// splatItem is the binding of the item in a[*].b. No identifier looks like it.
const splatItem = "*"

func (s *scope) with(name string, v *value) *scope {
	inner := *s
	inner.bindings = &binding{name, v, s.bindings}
	return &inner
}

func (s *scope) in(file *inventory.File) *scope {
	return &scope{instance: s.instance, file: file, bindings: s.bindings}
}

func (s *scope) span(r hcl.Range) inventory.Span {
	if s.origin.File != nil {
		return s.origin
	}
	return spanOf(s.file, r)
}

// evaluate returns the value of an expression, placed there if nowhere better.
func (s *scope) evaluate(e hclsyntax.Expression) *value {
	s.spend(1)
	s.depth++
	limit(s.depth, maxDepth, "levels of expressions and references")
	v := s.compute(e)
	s.depth--
	if v.kind == number && (len(v.text) > 18 || strings.Contains(v.text, ".")) {
		s.spend(200) // Writing it out took arithmetic on 512 bits.
	}
	if v.at.File == nil && v.isScalar() {
		// The place says nothing about any one item.
		v = v.placedAt(s.span(e.Range()))
		v.scope = shared
	}
	return v
}

func (s *scope) evaluateAll(expressions []hclsyntax.Expression) []*value {
	values := make([]*value, len(expressions))
	for i, e := range expressions {
		values[i] = s.evaluate(e)
	}
	return values
}

func (s *scope) compute(e hclsyntax.Expression) *value {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return fromCty(e.Val, func(literal string) *value { return newText(literal, s.span(e.SrcRange)) })
	case *escapedTemplate:
		inner := *s
		inner.origin = s.span(e.at)
		return inner.evaluate(e.Expression)
	case *hclsyntax.ParenthesesExpr:
		return s.evaluate(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.evaluate(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.template(e)
	case *hclsyntax.TemplateJoinExpr:
		return join(s, []*value{newText("", inventory.Span{}), s.evaluate(e.Tuple)})
	case *hclsyntax.ScopeTraversalExpr:
		return s.traverse(s.lookUp(e.Traversal.RootName()), e.Traversal[1:])
	case *hclsyntax.RelativeTraversalExpr:
		return s.traverse(s.evaluate(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		key := s.evaluate(e.Key)
		return index(s.evaluate(e.Collection), key).within(key.scope)
	case *hclsyntax.AnonSymbolExpr:
		return s.lookUp(splatItem)
	case *hclsyntax.SplatExpr:
		return s.splat(e)
	case *hclsyntax.TupleConsExpr:
		return newList(s.evaluateAll(e.Exprs))
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return newText(name, s.span(e.Range()))
		}
		return s.evaluate(e.Wrapped)
	case *hclsyntax.ForExpr:
		return s.loop(e)
	case *hclsyntax.ConditionalExpr:
		return s.choose(e)
	case *hclsyntax.UnaryOpExpr:
		return s.callLibrary(e.Op.Impl, []*value{s.evaluate(e.Val)})
	case *hclsyntax.BinaryOpExpr:
		return s.operate(e)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	}
	return newUnknown("", "it uses syntax that is not read")
}

func (s *scope) lookUp(name string) *value {
	for b := s.bindings; b != nil; b = b.outer {
		if b.name == name {
			return b.value
		}
	}
	return s.reference(name)
}

func (s *scope) traverse(v *value, steps hcl.Traversal) *value {
	s.spend(len(steps))
	for _, step := range steps {
		v = index(v, stepKey(step))
	}
	return v
}

func stepKey(step hcl.Traverser) *value {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return &value{kind: text, text: step.Name}
	case hcl.TraverseIndex:
		return fromCty(step.Key, func(key string) *value { return &value{kind: text, text: key} })
	}
	return wrongType()
}

func index(v, key *value) *value {
	var found *value
	switch {
	case v.attribute != nil && key.isScalar():
		found = v.attribute(key.text)
	case v.kind == unknown && key.kind != failed:
		return newUnknown(v.symbol+"."+key.label(), v.text)
	case !v.isKnown() || !key.isKnown():
		return gapAmong(v, key)
	case v.kind == object && key.isScalar():
		found = v.get(key.text)
	case v.kind == list:
		if i, err := strconv.Atoi(key.text); err == nil && i >= 0 && i < len(v.items) {
			found = v.items[i]
		}
	}
	if found == nil {
		return failure("it asks for an attribute or an item that is not there")
	}
	return found.within(v.scope)
}

func (s *scope) splat(e *hclsyntax.SplatExpr) *value {
	source := s.evaluate(e.Source)
	items := source.items
	switch {
	case !source.isKnown() && source.attribute == nil:
		return source
	case source.kind != null && !source.isSequence():
		items = []*value{source}
	}
	results := make([]*value, len(items))
	for i, item := range items {
		results[i] = s.with(splatItem, item).evaluate(e.Each)
	}
	return newList(results)
}

func (s *scope) object(e *hclsyntax.ObjectConsExpr) *value {
	keys, items := make([]*value, len(e.Items)), make([]*value, len(e.Items))
	for i, item := range e.Items {
		keys[i], items[i] = s.evaluate(item.KeyExpr).need(text), s.evaluate(item.ValueExpr)
	}
	if gap := gapAmong(keys...); gap != nil {
		return gap
	}
	return newObject(keys, items)
}

func (s *scope) loop(e *hclsyntax.ForExpr) *value {
	over := s.evaluate(e.CollExpr)
	if !over.isKnown() {
		return gapAmong(over)
	} else if over.kind < list {
		return wrongType()
	}
	var keys, items []*value
	for i, item := range over.items {
		s.spend(2)
		inner := s.with(e.KeyVar, over.key(i).within(perItem)).with(e.ValVar, item.within(perItem))
		if e.CondExpr != nil {
			if keep := inner.evaluate(e.CondExpr).need(boolean); !keep.isKnown() {
				return gapAmong(keep)
			} else if !keep.isTrue() {
				continue
			}
		}
		items = append(items, inner.evaluate(e.ValExpr))
		if e.KeyExpr != nil {
			keys = append(keys, inner.evaluate(e.KeyExpr).need(text))
		}
	}
	if e.KeyExpr == nil {
		return newList(items)
	}
	if gap := gapAmong(keys...); gap != nil {
		return gap
	}
	if e.Group {
		return grouped(keys, items)
	}
	result := newObject(keys, items)
	if result.isKnown() && len(result.keys) < len(keys) {
		return failure("a for expression gives the same key twice")
	}
	return result
}

func grouped(keys, items []*value) *value {
	groups := map[string][]*value{}
	var firsts, lists []*value
	for i, key := range keys {
		if groups[key.text] == nil {
			firsts = append(firsts, key)
		}
		groups[key.text] = append(groups[key.text], items[i])
	}
	for _, key := range firsts {
		lists = append(lists, newList(groups[key.text]))
	}
	return newObject(firsts, lists)
}

func (s *scope) choose(e *hclsyntax.ConditionalExpr) *value {
	switch condition := s.evaluate(e.Condition).need(boolean); {
	case !condition.isKnown():
		return gapAmong(condition)
	case condition.isTrue():
		return s.evaluate(e.TrueResult)
	}
	return s.evaluate(e.FalseResult)
}

func (s *scope) operate(e *hclsyntax.BinaryOpExpr) *value {
	left, right := s.evaluate(e.LHS), s.evaluate(e.RHS)
	switch e.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		left, right = left.need(boolean), right.need(boolean)
		decisive := newBool(e.Op == hclsyntax.OpLogicalOr)
		if equal(left, decisive) || equal(right, decisive) {
			return decisive
		} else if gap := gapAmong(left, right); gap != nil {
			return gap
		}
		return newBool(!decisive.isTrue())
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		same := false
		if gap := gapAmong(left, right); gap != nil {
			return gap
		} else if left.kind == right.kind {
			s.spend(left.nested + right.nested)
			if gap := firstGap(left, right); gap != nil {
				return gap
			}
			same = equal(left, right)
		}
		return newBool(same == (e.Op == hclsyntax.OpEqual))
	}
	return s.callLibrary(e.Op.Impl, []*value{left, right})
}

func equal(a, b *value) bool {
	return a.kind == b.kind && a.text == b.text && len(a.items) == len(b.items) &&
		(len(a.items) == 0 || a.identity() == b.identity())
}
