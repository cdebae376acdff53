package terraform

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// locate finds a path as Terraform does, from the folder of the root module.
func (s *scope) locate(name string) (place format.Place, inTree bool) {
	place = s.root.Join(name)
	return place, place.Tree != nil && !path.IsAbs(name) && !strings.HasPrefix(name, "~") && fs.ValidPath(place.Entry)
}

func unreadFile(name string) *value {
	return dependsOn(glyph.Quote(name), "is missing, unreadable or outside the folder being checked")
}

func readFile(s *scope, args []*value) *value {
	s.spend(bytesPerStep)
	if place, inTree := s.locate(args[0].text); inTree {
		if file := s.loader.open(place); file != nil {
			limit(len(file.Text), maxTextBytes, "bytes in one string")
			return newText(file.Text, file.Span(0, len(file.Text)))
		}
	}
	return unreadFile(args[0].text)
}

func fileExists(s *scope, args []*value) *value {
	s.spend(bytesPerStep)
	if place, inTree := s.locate(args[0].text); inTree {
		if _, err := fs.Stat(place.Tree, place.Entry); err == nil || errors.Is(err, fs.ErrNotExist) {
			return newBool(err == nil)
		}
	}
	return unreadFile(args[0].text)
}

func fileSet(s *scope, args []*value) *value {
	base, pattern := doublestar.SplitPattern(path.Clean(args[1].text))
	place, inTree := s.locate(path.Join(args[0].text, base))
	if !inTree {
		return unreadFile(args[0].text)
	}
	limit(strings.Count(pattern, "{")+strings.Count(pattern, "**"), 8, "braces and ** in one pattern")
	var names []*value
	err := fs.WalkDir(place.Tree, place.Entry, func(entry string, found fs.DirEntry, err error) error {
		s.spend(bytesPerStep)
		if err != nil || entry == place.Entry {
			return err
		}
		name := strings.TrimPrefix(entry, place.Entry+"/")
		switch {
		case found.IsDir() && !strings.Contains(pattern, "**") && strings.Count(name, "/") >= strings.Count(pattern, "/"):
			return fs.SkipDir
		case !found.IsDir() && doublestar.MatchUnvalidated(pattern, name):
			names = append(names, newText(path.Join(base, name), args[1].at))
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return unreadFile(args[0].text)
	}
	return newSet(names)
}

func templateFile(s *scope, args []*value) *value {
	content := readFile(s, args)
	if !content.isKnown() {
		return content
	}
	template, ok := s.templates[content.at.File]
	if !ok {
		s.spend(len(content.text) / 4)
		template = parseTemplate(content.text, 0)
		s.templates[content.at.File] = template
	}
	if template == nil {
		return dependsOn(glyph.Quote(args[0].text), "is not a valid template")
	}
	inner := &scope{instance: s.instance, file: content.at.File}
	s.spend(len(args[1].keys))
	for i, key := range args[1].keys {
		inner = inner.with(key.text, args[1].items[i])
	}
	result := inner.evaluate(template)
	if result.kind == text && strings.Contains(strings.TrimSpace(result.text), "\n") {
		return result.placedAt(content.at) // It is a document, and no one part tells.
	}
	return result
}

func decodeJSON(s *scope, args []*value) *value { return s.decode(args[0], false) }
func decodeYAML(s *scope, args []*value) *value { return s.decode(args[0], true) }

type document struct {
	source inventory.Value
	isYAML bool
}

// decode remembers its results, as modules often decode one file for each topic.
func (s *scope) decode(source *value, isYAML bool) *value {
	s.spend(source.nested / bytesPerStep)
	key := document{inventory.Value{Text: source.text, Span: source.at}, isYAML}
	if s.documents[key] == nil {
		s.spend(len(source.text) / 4)
		s.documents[key] = s.parseDocument(source, key)
	}
	return s.documents[key]
}

func (s *scope) parseDocument(source *value, d document) *value {
	file, roots, err := &inventory.File{Text: source.text}, make([]*tree.Node, 1), error(nil)
	if d.isYAML {
		roots, err = tree.ParseYAML(file)
	} else {
		roots[0], err = tree.ParseJSON(file)
	}
	if err != nil || len(roots) > 1 {
		if source.at.File == nil {
			return failure("it decodes text that is not valid")
		}
		return failure("it decodes text that is not valid, from " + glyph.Visible(source.at.File.Path))
	} else if len(roots) == 0 {
		return newNull()
	}
	locator, excerpt := d.source.Locator(), s.excerpts(source)
	return fromTree(roots[0], d.isYAML, func(v inventory.Value) inventory.Span {
		s.spend(1)
		if at, exact := locator.Locate(inventory.Range{Start: int(v.Start), End: int(v.End)}); exact {
			return at
		}
		return excerpt(v.Text).at
	})
}

func fromTree(node *tree.Node, isYAML bool, place func(inventory.Value) inventory.Span) *value {
	var keys, items []*value
	switch {
	case node.Is(tree.Scalar):
		return typed(newText(node.Text, place(node.Value)), node.Quoted, isYAML)
	case node.Is(tree.List):
		for _, item := range node.List {
			items = append(items, fromTree(item, isYAML, place))
		}
		return newList(items)
	case node.Is(tree.Map):
		for _, pair := range node.Pairs {
			key := newText(pair.Key.Text, place(pair.Key))
			if isYAML { // A key gets a type too, so "no" becomes "false".
				key = typed(key, isQuoted(pair.Key), isYAML).as(text)
			}
			keys = append(keys, key)
			items = append(items, fromTree(pair.Value, isYAML, place))
		}
		if gap := gapAmong(keys...); gap != nil {
			return gap
		}
		return newObject(keys, items)
	}
	return newNull()
}

func isQuoted(key inventory.Value) bool {
	return key.Start > 0 && strings.IndexByte(`"'`, key.File.Text[key.Start-1]) >= 0
}

func inPlace(v inventory.Value) inventory.Span { return v.Span }

var (
	decimal = lazy.Regexp(`^[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	// Octal, hexadecimal and dates, which yamldecode() rewrites.
	rewritten = lazy.Regexp(`^([-+]?0[0-9]+|[-+]?0[xo][0-9a-fA-F]+|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2})$`)
)

// typed gives a scalar the type that Terraform's decoders give it.
func typed(v *value, quoted, isYAML bool) *value {
	if quoted {
		return v
	}
	switch v.text {
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return newBool(true).placedAt(v.at)
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return newBool(false).placedAt(v.at)
	}
	if decimal().MatchString(v.text) {
		return v.as(number)
	} else if isYAML && rewritten().MatchString(v.text) {
		return newUnknown(v.text, "it depends on an unquoted YAML number or date that Terraform rewrites")
	}
	return v
}
