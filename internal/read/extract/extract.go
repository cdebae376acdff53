// Package extract applies the config's extractors that take names from a file's
// name, a key path or a regex. The reader of source code applies those for calls.
package extract

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// Covering returns the extractors of this package that apply to a path.
func Covering(all []format.Extractor, file string) (covering []*format.Extractor) {
	for i := range all {
		if e := &all[i]; e.Call == "" && !strings.HasPrefix(path.Base(file), ".topicvet") && e.Covers(file) {
			covering = append(covering, e)
		}
	}
	return covering
}

// NeedsContent reports whether any extractor looks inside the file.
func NeedsContent(extractors []*format.Extractor) bool {
	return slices.ContainsFunc(extractors, func(e *format.Extractor) bool { return !e.FileName })
}

// A Parser returns the documents of a file. With an error, it may return those before it.
type Parser func(*inventory.File) ([]*tree.Node, error)

// Apply returns what the extractors find in a file.
func Apply(extractors []*format.Extractor, file *inventory.File, parse Parser) *inventory.Inventory {
	inv := &inventory.Inventory{}
	var documents []*tree.Node
	if slices.ContainsFunc(extractors, func(e *format.Extractor) bool { return e.Key != nil }) {
		var err error
		documents, err = parse(file)
		if broken, ok := errors.AsType[*tree.Error](err); ok {
			inv.Unreadable = append(inv.Unreadable, inventory.Unreadable{At: broken.At, Reason: broken.Reason})
		} else if err != nil {
			inv.Unreadable = append(inv.Unreadable, inventory.Unreadable{At: file.Span(0, 0), Reason: err.Error()})
		}
	}
	for _, e := range extractors {
		switch {
		case e.FileName:
			fromFileName(e, file, inv)
		case e.Regex != nil:
			fromRegex(e, file, inv)
		default:
			for _, document := range documents {
				fromKey(e, document, e.Key, inv)
			}
		}
	}
	return inv
}

// fromFileName passes over hidden files, such as .gitkeep.
func fromFileName(e *format.Extractor, file *inventory.File, inv *inventory.Inventory) {
	if name := path.Base(file.Path); !strings.HasPrefix(name, ".") {
		e.Record(inv, file.Value(0, 0).WithText(strings.TrimSuffix(name, path.Ext(name))))
	}
}

// fromRegex takes the first group that has a part in the match, so that each alternative of a regex can have its own.
func fromRegex(e *format.Extractor, file *inventory.File, inv *inventory.Inventory) {
	for _, match := range e.Regex.FindAllStringSubmatchIndex(file.Text, -1) {
		for group := 2; group < len(match); group += 2 {
			if match[group] < match[group+1] {
				e.Record(inv, file.Value(match[group], match[group+1]))
				break
			}
		}
	}
}

func fromKey(e *format.Extractor, node *tree.Node, steps []format.KeyStep, inv *inventory.Inventory) {
	if len(steps) == 0 {
		for _, item := range append([]*tree.Node{node}, node.Items()...) {
			if item.Is(tree.Scalar) {
				e.Record(inv, item.Value)
			}
		}
		return
	}
	for _, child := range children(node, steps[0]) {
		fromKey(e, child, steps[1:], inv)
	}
}

func children(node *tree.Node, step format.KeyStep) (found []*tree.Node) {
	switch items := node.Items(); {
	case step.IsIndex && step.Every:
		return items
	case step.IsIndex:
		return items[min(step.Index, len(items)):min(step.Index+1, len(items))]
	case step.Every:
		for _, entry := range node.Entries() {
			found = append(found, entry.Value)
		}
		return found
	}
	return []*tree.Node{node.Get(step.Key)}
}
