package tree

import (
	"encoding/json"
	"errors"
	"strings"
	"unsafe"

	"github.com/topicvet/topicvet/internal/inventory"
)

// ParseJSON reads a file that holds one JSON value.
func ParseJSON(file *inventory.File) (*Node, error) {
	done, err := admit(file)
	if err != nil {
		return nil, err
	}
	defer done()
	return parseJSON(file)
}

func parseJSON(file *inventory.File) (*Node, error) {
	if err := CheckJSON(file); err != nil {
		return nil, err
	}
	cursor := JSONCursor{File: file}
	return cursor.node(0)
}

// ParseJSONDocument is ParseJSON with the results of ParseYAML, for topicvet's own
// files. It has no limit on values, as a baseline that was written must be read.
func ParseJSONDocument(file *inventory.File) ([]*Node, error) {
	root, err := parseJSON(file)
	if err != nil {
		return nil, err
	}
	return []*Node{root}, nil
}

// CheckJSON returns why a file is not JSON, or nil. Comments and trailing commas are allowed.
func CheckJSON(file *inventory.File) error {
	if json.Valid(unsafe.Slice(unsafe.StringData(file.Text), len(file.Text))) { // Only read.
		return nil
	}
	data := withoutTrailingCommas([]byte(WithoutJSONComments(file.Text)))
	if json.Valid(data) {
		return nil
	}
	err := json.Unmarshal(data, new(json.RawMessage))
	offset := len(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	return errorAt(file, offset, "it is not valid JSON: %v", err)
}

// JSONCursor steps through JSON that has passed CheckJSON. The standard
// decoder judges the syntax, but does not say where a value starts.
type JSONCursor struct {
	File   *inventory.File
	offset int
}

// Peek skips space, comments, commas and colons, and returns the next byte.
func (c *JSONCursor) Peek() byte {
	for {
		switch next := c.File.Text[c.offset]; next {
		case ' ', '\t', '\n', ',', ':':
			c.offset++
		case '/':
			c.offset += commentLength(c.File.Text[c.offset:])
		default:
			return next
		}
	}
}

// Step passes the bracket that Peek returned.
func (c *JSONCursor) Step() { c.offset++ }

// Quoted reads the string that Peek found.
func (c *JSONCursor) Quoted() inventory.Value {
	text, start, escaped := c.File.Text, c.offset+1, false
	end := start
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			escaped = true
			end++
		}
	}
	c.offset = end + 1
	value := c.File.Value(start, end)
	if escaped {
		var decoded string
		_ = json.Unmarshal([]byte(text[start-1:end+1]), &decoded) // Known to be valid.
		value.Text = decoded
	}
	return value
}

// Skip passes the next value, and returns it if it is a scalar.
func (c *JSONCursor) Skip() inventory.Value {
	for depth := 0; ; {
		var scalar inventory.Value
		switch c.Peek() {
		case '{', '[':
			depth++
			c.Step()
		case '}', ']':
			depth--
			c.Step()
		case '"':
			scalar = c.Quoted()
		default:
			scalar = c.bare()
		}
		if depth == 0 {
			return scalar
		}
	}
}

// bare reads a number or a boolean. For null the value is unset.
func (c *JSONCursor) bare() inventory.Value {
	start := c.offset
	if length := strings.IndexAny(c.File.Text[start:], " \t\n,]}/"); length >= 0 {
		c.offset += length
	} else {
		c.offset = len(c.File.Text)
	}
	if c.File.Text[start] == 'n' {
		return inventory.Value{}
	}
	return c.File.Value(start, c.offset)
}

func (c *JSONCursor) node(depth int) (*Node, error) {
	opening := c.Peek()
	node := &Node{Value: c.File.Value(c.offset, c.offset), Kind: Scalar}
	switch {
	case depth >= MaxDepth && (opening == '{' || opening == '['):
		return nil, errorAt(c.File, c.offset, "it nests deeper than the limit of %d levels", MaxDepth)
	case opening == '"':
		node.Value, node.Quoted = c.Quoted(), true
	case opening == '{' || opening == '[':
		return node, c.fill(node, opening == '{', depth)
	default:
		if value := c.bare(); value.IsSet() {
			node.Value = value
		} else {
			node.Kind = Null
		}
	}
	return node, nil
}

func (c *JSONCursor) fill(node *Node, isMap bool, depth int) error {
	node.Kind = List
	if isMap {
		node.Kind = Map
	}
	for c.Step(); c.Peek() != '}' && c.Peek() != ']'; {
		var key inventory.Value
		if isMap {
			key = c.Quoted()
		}
		child, err := c.node(depth + 1)
		switch {
		case err != nil:
			return err
		case isMap:
			node.Pairs = append(node.Pairs, Pair{key, child})
		default:
			node.List = append(node.List, child)
		}
	}
	c.Step()
	node.indexKeys()
	return nil
}
