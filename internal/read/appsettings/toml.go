package appsettings

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

var tooDeep = fmt.Sprintf("it nests deeper than the limit of %d levels", tree.MaxDepth)

// ParseTOML reads TOML into the tree that YAML and JSON share. An error is a *tree.Error.
func ParseTOML(file *inventory.File) (*tree.Node, error) {
	if tree.IsTooDense(file.Text) || strings.Count(file.Text, "\n") > tree.MaxValues {
		return nil, tree.TooManyValues(file)
	}
	b := tomlBuilder{file: file, children: map[tomlChild]*tree.Node{}}
	root := b.newMap(0)
	table, tableDepth := root, 0
	var parser unstable.Parser
	data := []byte(file.Text)
	parser.Reset(data)
	for b.err == nil && parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			b.assign(table, expression, tableDepth)
			continue
		}
		keys := b.keys(expression, 0)
		table, tableDepth = b.table(root, keys, expression.Kind == unstable.ArrayTable), len(keys)
	}
	if err := parser.Error(); err != nil {
		offset := len(data)
		if placed, ok := errors.AsType[*unstable.ParserError](err); ok && placed.Highlight != nil {
			offset = max(cap(data)-cap(placed.Highlight), 0)
		}
		return nil, syntaxError(file, offset, "it is not valid TOML") // The parser's message may quote a secret.
	}
	if b.err != nil {
		return nil, b.err
	}
	return root, nil
}

type tomlChild struct {
	parent *tree.Node
	key    string
}

type tomlBuilder struct {
	file     *inventory.File
	children map[tomlChild]*tree.Node
	err      error
}

func (b *tomlBuilder) newMap(at int) *tree.Node {
	return &tree.Node{Value: b.file.Value(at, at), Kind: tree.Map}
}

func (b *tomlBuilder) keys(expression *unstable.Node, depth int) (keys []inventory.Value) {
	for parts := expression.Key(); parts.Next(); {
		keys = append(keys, b.scalar(parts.Node()))
	}
	if depth+len(keys) > tree.MaxDepth {
		b.err = syntaxError(b.file, int(keys[0].Start), tooDeep)
	}
	return keys
}

// table follows keys down, and makes the tables that are missing. With appends, the last is a new item of a list.
func (b *tomlBuilder) table(node *tree.Node, keys []inventory.Value, appends bool) *tree.Node {
	for i, key := range keys {
		child := b.children[tomlChild{node, key.Text}]
		if child == nil {
			child = b.newMap(int(key.Start))
			b.children[tomlChild{node, key.Text}] = child
			node.Pairs = append(node.Pairs, tree.Pair{Key: key, Value: child})
		}
		if appends && i == len(keys)-1 {
			child.Kind = tree.List
			child.List = append(child.List, b.newMap(int(key.Start)))
		}
		node = child
		if child.Kind == tree.List {
			node = child.List[len(child.List)-1]
		}
	}
	return node
}

func (b *tomlBuilder) assign(table *tree.Node, pair *unstable.Node, depth int) {
	keys := b.keys(pair, depth)
	last := keys[len(keys)-1]
	table = b.table(table, keys[:len(keys)-1], false)
	table.Pairs = append(table.Pairs, tree.Pair{Key: last, Value: b.value(pair.Value(), int(last.End), depth+len(keys))})
}

func (b *tomlBuilder) value(source *unstable.Node, at, depth int) *tree.Node {
	node := b.newMap(at)
	if depth > tree.MaxDepth {
		b.err = syntaxError(b.file, at, tooDeep)
	}
	switch source.Kind {
	case unstable.InlineTable:
		for pairs := source.Children(); b.err == nil && pairs.Next(); {
			b.assign(node, pairs.Node(), depth)
		}
	case unstable.Array:
		node.Kind = tree.List
		for items := source.Children(); b.err == nil && items.Next(); {
			node.List = append(node.List, b.value(items.Node(), at, depth+1))
		}
	default:
		return &tree.Node{Value: b.scalar(source), Kind: tree.Scalar, Quoted: source.Kind == unstable.String}
	}
	return node
}

// scalar is placed inside the quotes.
func (b *tomlBuilder) scalar(source *unstable.Node) inventory.Value {
	start, end := int(source.Raw.Offset), int(source.Raw.Offset+source.Raw.Length)
	raw := b.file.Text[start:end]
	quotes := 0
	if strings.HasPrefix(raw, `"""`) || strings.HasPrefix(raw, "'''") {
		quotes = 3
	} else if isQuoted(raw) {
		quotes = 1
	}
	return b.file.Value(start+quotes, end-quotes).WithText(string(source.Data))
}
