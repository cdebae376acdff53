package config

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// A shape is what a part of a file may contain. The same shapes check a file and
// give editors its JSON Schema, so the two cannot drift apart.
type shape struct {
	// name is the key of the part, where it is a field.
	name, about string
	kind        tree.Kind
	required    bool
	// types are JSON Schema's for a scalar; none means a string.
	types  []string
	words  []string
	fields []shape
	// each is the shape of a list's items, or of the values of a map with free keys.
	each *shape
	// keys limits free keys.
	keys []string
	// hints are free keys for an editor to offer.
	hints []string
}

func text(name, about string, words ...string) shape {
	return shape{name: name, about: about, kind: tree.Scalar, words: words}
}

func number(name, about string) shape {
	return shape{name: name, about: about, kind: tree.Scalar, types: []string{"integer"}}
}

func listOf(name, about string, each shape) shape {
	return shape{name: name, about: about, kind: tree.List, each: &each}
}

func mapOf(name, about string, each shape, keys ...string) shape {
	return shape{name: name, about: about, kind: tree.Map, each: &each, keys: keys}
}

func record(fields ...shape) shape { return shape{kind: tree.Map, fields: fields} }

func (s shape) called(name, about string) shape {
	s.name = name
	s.about = about
	return s
}

func (s shape) needed() shape {
	s.required = true
	return s
}

func (s shape) suggesting(keys []string) shape {
	s.hints = keys
	return s
}

func (s shape) orNumber() shape {
	s.types = []string{"string", "number"}
	return s
}

// mistake is an error at a place in one of the user's files.
func mistake(at inventory.Span, format string, args ...any) error {
	return fmt.Errorf("%s: %s", at.Location(), fmt.Sprintf(format, args...))
}

var wholeNumber = lazy.Regexp(`^\d{1,9}$`)

// check returns the first mistake in node, which a message calls label.
func (s *shape) check(node *tree.Node, label string) error {
	if node.Kind == tree.Null && s.kind != tree.Scalar && s.fields == nil {
		return nil
	}
	if node.Kind != s.kind {
		wanted := map[tree.Kind]string{tree.Scalar: "one value", tree.List: "a list, as in [a, b]", tree.Map: "keys and values"}[s.kind]
		if s.kind == tree.Scalar && node.Kind != tree.Null {
			wanted += "; a value that starts with { or [ needs quotes"
		}
		return mistake(node.Span, "%s must be %s", label, wanted)
	}
	if slices.Equal(s.types, []string{"integer"}) && !wholeNumber().MatchString(node.Text) {
		return mistake(node.Span, "%s must be a whole number, not %s", label, glyph.Quote(node.Text))
	}
	if s.words != nil && !slices.Contains(s.words, node.Text) {
		return mistake(node.Span, "%s cannot be %s%s", label, glyph.Quote(node.Text), offer(node.Text, s.words))
	}
	for _, item := range node.List {
		if err := s.each.check(item, "an entry of "+label); err != nil {
			return err
		}
	}
	return s.checkKeys(node, label)
}

func (s *shape) checkKeys(node *tree.Node, label string) error {
	known := s.keys
	for _, field := range s.fields {
		known = append(known, field.name)
	}
	seen := map[string]bool{}
	for _, pair := range node.Pairs {
		key, inner := pair.Key, s.each
		i := slices.Index(known, key.Text)
		switch {
		case seen[key.Text]:
			return mistake(key.Span, "%s is given twice", glyph.Quote(key.Text))
		case known != nil && i < 0:
			return mistake(key.Span, "%s has no key %s%s", label, glyph.Quote(key.Text), offer(key.Text, known))
		case s.fields != nil:
			inner = &s.fields[i]
		}
		seen[key.Text] = true
		if err := inner.check(pair.Value, key.Text); err != nil {
			return err
		}
	}
	for _, field := range s.fields {
		if field.required && !seen[field.name] {
			return mistake(node.Span, "%s needs the key %q", label, field.name)
		}
	}
	return nil
}

func offer(word string, choices []string) string {
	if guess := spelling.DidYouMean(word, choices); guess != "" {
		return guess
	}
	return "; write " + prose.Or(prose.Few(choices, 10))
}

func (s *shape) schema() map[string]any {
	schema := map[string]any{}
	if s.about != "" {
		schema["description"] = s.about
	}
	switch {
	case s.words != nil:
		schema["enum"] = s.words
	case s.types != nil:
		schema["type"] = s.types
	case s.kind == tree.Scalar:
		schema["type"] = "string"
	case s.kind == tree.List:
		schema["type"], schema["items"] = []string{"array", "null"}, s.each.schema()
	case s.fields == nil && s.keys == nil:
		schema["type"], schema["additionalProperties"] = []string{"object", "null"}, s.each.schema()
		hinted := map[string]bool{}
		for _, key := range s.hints {
			hinted[key] = true
		}
		schema["properties"] = hinted
	default:
		properties, required := map[string]any{}, []string{}
		for _, key := range s.keys {
			properties[key] = s.each.schema()
		}
		for _, field := range s.fields {
			properties[field.name] = field.schema()
			if field.required {
				required = append(required, field.name)
			}
		}
		schema["type"], schema["properties"], schema["required"], schema["additionalProperties"] = "object", properties, required, false
	}
	return schema
}
