// Package tree reads YAML and JSON into one kind of tree, whose every scalar
// knows its place in the file.
package tree

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// Kind is the shape of a Node.
type Kind uint8

// The shapes.
const (
	Null Kind = iota
	Scalar
	Map
	List
)

// Node is a part of a document. Its methods take a nil Node as "absent", so
// that a path can be followed without a check at each step.
type Node struct {
	// Value is a scalar's text without its quotes. For other kinds it is empty,
	// and placed at their start.
	inventory.Value
	Kind Kind
	// Quoted tells the string "1" from the number.
	Quoted bool
	Pairs  []Pair
	List   []*Node
	index  *keyIndex
}

// Pair is one entry of a map.
type Pair struct {
	Key   inventory.Value
	Value *Node
}

// Is reports whether the node is present and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get follows keys down through maps. Of repeated keys the last wins.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.child(key)
	}
	return n
}

// Scalar returns the scalar under keys, or an unset Value.
func (n *Node) Scalar(keys ...string) inventory.Value {
	n = n.Get(keys...)
	if n.Is(Scalar) {
		return n.Value
	}
	return inventory.Value{}
}

// String returns the text of the scalar under keys, or "".
func (n *Node) String(keys ...string) string { return n.Scalar(keys...).Text }

// Entries returns a map's pairs, and nothing for any other node.
func (n *Node) Entries() []Pair {
	if n == nil {
		return nil
	}
	return n.Pairs
}

// Items returns a list's items, and nothing for any other node.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.List
}

// Error is why a file could not be parsed. It never quotes the file, which may
// hold secrets.
type Error struct {
	At     inventory.Span
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d: %s", e.At.Location().Line, e.Reason)
}

func errorAt(file *inventory.File, offset int, format string, args ...any) *Error {
	offset = min(max(offset, 0), len(strings.TrimRight(file.Text, "\n")))
	return &Error{file.Span(offset, offset), fmt.Sprintf(format, args...)}
}
