package terraform

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// escapedTemplate is a template in a JSON string with escapes, whose own
// offsets do not match the file.
type escapedTemplate struct {
	hclsyntax.Expression
	at hcl.Range
}

func (e *escapedTemplate) Range() hcl.Range { return e.at }

// labelCount is the number of labels of each kind of block that is read, or -1.
func labelCount(kind string) int {
	switch kind {
	case "locals", "moved":
		return 0
	case "variable", "module", "output", "provider":
		return 1
	case "resource":
		return 2
	}
	return -1
}

// parseJSON reads Terraform's JSON syntax into the same blocks as the native one.
func parseJSON(file *inventory.File) (*block, *inventory.Unreadable) {
	root, err := tree.ParseJSON(file)
	if broken, ok := errors.AsType[*tree.Error](err); ok {
		return nil, &inventory.Unreadable{At: broken.At, Reason: broken.Reason}
	}
	whole := &block{arguments: map[string]argument{}}
	for _, pair := range root.Entries() {
		if strings.HasSuffix(file.Path, ".tfvars.json") {
			whole.arguments[pair.Key.Text] = argument{jsonExpression(pair.Value, nil), file, pair.Key.Span}
		} else if labelCount(pair.Key.Text) >= 0 {
			whole.addJSON(block{kind: pair.Key.Text, at: pair.Key.Span}, pair.Value)
		}
	}
	return whole, nil
}

// addJSON adds the blocks under node, whose header is complete up to there.
func (b *block) addJSON(header block, node *tree.Node) {
	for _, item := range node.Items() {
		b.addJSON(header, item)
	}
	if !node.Is(tree.Map) {
		return
	}
	if len(header.labels) < labelCount(header.kind) {
		for _, pair := range node.Pairs {
			b.addJSON(block{kind: header.kind, labels: append(slices.Clip(header.labels), pair.Key.Text), at: pair.Key.Span}, pair.Value)
		}
		return
	}
	header.arguments = map[string]argument{}
	for _, pair := range node.Pairs {
		name, syntax := pair.Key.Text, parseTemplate
		switch {
		case header.kind == "variable" && name == "type", header.kind == "resource" && name == "provider",
			header.kind == "module" && name == "providers":
			syntax = parseExpression
		case header.kind == "variable":
			syntax = nil
		}
		header.arguments[name] = argument{jsonExpression(pair.Value, syntax), node.File, pair.Key.Span}
	}
	b.blocks = append(b.blocks, &header)
}

// jsonExpression converts a JSON value. Its strings are parsed with syntax, or
// are literal if that is nil.
func jsonExpression(node *tree.Node, syntax func(string, int) hclsyntax.Expression) hclsyntax.Expression {
	at := hcl.Range{Start: hcl.Pos{Byte: int(node.Start)}, End: hcl.Pos{Byte: int(node.End)}}
	switch {
	case node.Is(tree.List):
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at}
		for _, item := range node.List {
			tuple.Exprs = append(tuple.Exprs, jsonExpression(item, syntax))
		}
		return tuple
	case node.Is(tree.Map):
		cons := &hclsyntax.ObjectConsExpr{SrcRange: at}
		for _, pair := range node.Pairs {
			if key := (&tree.Node{Value: pair.Key, Kind: tree.Scalar, Quoted: true}); key.Text != "//" {
				cons.Items = append(cons.Items, hclsyntax.ObjectConsItem{KeyExpr: jsonExpression(key, syntax), ValueExpr: jsonExpression(pair.Value, syntax)})
			}
		}
		return cons
	case !node.Quoted || syntax == nil || node.Text == "":
		return &hclsyntax.LiteralValueExpr{Val: fromTree(node, false, inPlace).cty(), SrcRange: at}
	}
	parsed := syntax(node.Text, int(node.Start))
	if parsed == nil {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	} else if node.Text != node.Raw() {
		return &escapedTemplate{parsed, at}
	}
	return parsed
}
