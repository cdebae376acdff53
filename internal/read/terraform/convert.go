package terraform

import (
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// as converts a scalar as Terraform does. Null, and what is not known, stay so.
func (v *value) as(k kind) *value {
	if v.kind == k || v.kind <= null {
		return v
	}
	converted := *v
	converted.kind = k
	switch {
	case k == text && v.isScalar():
		return &converted
	case k == boolean && v.kind == text && (v.text == "true" || v.text == "false"):
		return &converted
	case k == number && v.kind == text && len(v.text) <= maxExponent:
		if parsed, err := cty.ParseNumberVal(v.text); err == nil {
			return newNumber(parsed.AsBigFloat()).placedAt(v.at)
		}
	}
	return wrongType()
}

// need is as, where null will not do.
func (v *value) need(k kind) *value {
	if v.kind == null {
		return failure("a value is null")
	}
	return v.as(k)
}

func wrongType() *value { return failure("a value has the wrong type") }

func newNumber(n *big.Float) *value {
	if exponent := n.MantExp(nil); n.IsInf() || max(exponent, -exponent) > maxExponent {
		return newUnknown("", "it depends on a number that is out of range")
	}
	if whole, accuracy := n.Int64(); accuracy == big.Exact {
		return &value{kind: number, text: big.NewInt(whole).String()}
	}
	return &value{kind: number, text: n.Text('f', -1)}
}

// conform converts a variable's value to its type constraint. The constraint is
// read from its syntax so that the default of an optional() keeps its place.
func (s *scope) conform(v *value, constraint hclsyntax.Expression) *value {
	s.spend(1)
	switch hcl.ExprAsKeyword(constraint) {
	case "string":
		return v.as(text)
	case "number":
		return v.as(number)
	case "bool":
		return v.as(boolean)
	}
	call, ok := constraint.(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) == 0 {
		return v
	}
	if call.Name == "optional" {
		if v.kind == null && len(call.Args) > 1 {
			v = s.evaluate(call.Args[1])
		}
		return s.conform(v, call.Args[0])
	}
	if v.kind <= null {
		return v
	}
	if v.isScalar() || (v.kind == object) != (call.Name == "map" || call.Name == "object") {
		return wrongType()
	}
	if attributes, ok := call.Args[0].(*hclsyntax.ObjectConsExpr); ok {
		return s.conformObject(v, attributes)
	}
	items := make([]*value, len(v.items))
	for i, item := range v.items {
		itemType := call.Args[0]
		if tuple, ok := itemType.(*hclsyntax.TupleConsExpr); ok && i < len(tuple.Exprs) {
			itemType = tuple.Exprs[i]
		}
		items[i] = s.conform(item, itemType)
	}
	switch call.Name {
	case "set":
		return newSet(items)
	case "map":
		return newCollection(object, v.keys, items)
	}
	return newList(items)
}

func (s *scope) conformObject(v *value, attributes *hclsyntax.ObjectConsExpr) *value {
	var keys, items []*value
	for _, attribute := range attributes.Items {
		key := s.evaluate(attribute.KeyExpr).need(text)
		if !key.isKnown() {
			return key
		}
		item := newNull()
		if i, found := v.find(key.text); found {
			key, item = v.keys[i], v.items[i]
		} else if call, ok := attribute.ValueExpr.(*hclsyntax.FunctionCallExpr); !ok || call.Name != "optional" {
			return failure("an object lacks an attribute that its type requires")
		}
		keys, items = append(keys, key), append(items, s.conform(item, attribute.ValueExpr))
	}
	return newObject(keys, items)
}

// cty converts a value that is wholly known.
func (v *value) cty() cty.Value {
	items := make([]cty.Value, len(v.items))
	for i, item := range v.items {
		items[i] = item.cty()
	}
	switch v.kind {
	case text:
		return cty.StringVal(v.text)
	case number:
		return cty.MustParseNumberVal(v.text)
	case boolean:
		return cty.BoolVal(v.isTrue())
	case list, set:
		return cty.TupleVal(items)
	case object:
		attributes := make(map[string]cty.Value, len(items))
		for i, key := range v.keys {
			attributes[key.text] = items[i]
		}
		return cty.ObjectVal(attributes)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// fromCty converts a library's result. place makes each string in it.
func fromCty(v cty.Value, place func(string) *value) *value {
	switch {
	case !v.IsKnown():
		return newUnknown("", "it depends on a value of no known type")
	case v.IsNull():
		return newNull()
	case v.Type() == cty.String:
		return place(v.AsString())
	case v.Type() == cty.Number:
		return newNumber(v.AsBigFloat())
	case v.Type() == cty.Bool:
		return newBool(v.True())
	}
	isObject := v.Type().IsObjectType() || v.Type().IsMapType()
	var keys, items []*value
	for key, item := range v.Elements() {
		items = append(items, fromCty(item, place))
		if isObject {
			keys = append(keys, place(key.AsString()))
		}
	}
	if isObject {
		return newObject(keys, items)
	}
	return newList(items)
}
