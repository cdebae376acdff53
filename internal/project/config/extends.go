package config

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// An Opener reads a file that a config extends. The path starts where the config's own path does.
type Opener func(path string) (*inventory.File, error)

const (
	extendsKey = "extends"
	// maxExtended also ends a cycle through links, in which no path repeats.
	maxExtended = 100
)

func openNothing(string) (*inventory.File, error) {
	return nil, errors.New("only the config's own text is available here, so copy that file's keys into it")
}

// A merger combines a config with the files that it extends.
type merger struct {
	open Opener
	// chain has the files that are being read, each extended by the one before it.
	chain []string
	// extended has every file but the first.
	extended []string
	merged   *tree.Node
}

// add merges the files that a file extends, and then the file itself.
func (m *merger) add(file *inventory.File) error {
	root, err := document(file, tree.ParseYAML, configShape(), "the config")
	if err != nil {
		return err
	}
	m.chain = append(m.chain, path.Clean(file.Path))
	for _, item := range root.Get(extendsKey).Items() {
		if err := m.extend(item.Value); err != nil {
			return err
		}
	}
	m.chain = m.chain[:len(m.chain)-1]
	own := *root
	own.Pairs = slices.DeleteFunc(slices.Clone(root.Pairs), func(pair tree.Pair) bool { return pair.Key.Text == extendsKey })
	m.merged = merge(m.merged, &own)
	return nil
}

func (m *merger) extend(written inventory.Value) error {
	name := path.Join(path.Dir(written.File.Path), written.Text)
	if filepath.IsAbs(written.Text) {
		name = path.Clean(filepath.ToSlash(written.Text))
	}
	switch {
	case written.Text == "" || strings.Contains(written.Text, "://"):
		return mistake(written.Span, "an entry of extends must be the path of a local file; topicvet downloads nothing")
	case slices.Contains(m.chain, name):
		cycle := m.chain[slices.Index(m.chain, name):]
		return mistake(written.Span, "extends forms a cycle: %s -> %s", strings.Join(cycle, " -> "), name)
	case slices.Contains(m.extended, name):
		return nil
	case len(m.extended) == maxExtended:
		return mistake(written.Span, "a config can extend at most %d files", maxExtended)
	}
	file, err := m.open(name)
	if err != nil {
		return mistake(written.Span, "cannot read %s, which this config extends: %v", name, decode.Cause(err))
	}
	m.extended = append(m.extended, name)
	return m.add(file)
}

// merge joins lists, merges maps key by key, and takes the later of two single values.
// It changes neither node, because a YAML alias may share one.
func merge(earlier, later *tree.Node) *tree.Node {
	switch {
	case earlier == nil || earlier.Is(tree.Null) || later.Is(tree.Scalar):
		return later
	case later.Is(tree.Null):
		return earlier
	}
	merged := *later
	merged.List = slices.Concat(earlier.List, later.List)
	merged.Pairs = slices.Clone(earlier.Pairs)
	index := map[string]int{}
	for i, pair := range merged.Pairs {
		index[pair.Key.Text] = i
	}
	for _, pair := range later.Pairs {
		if i, found := index[pair.Key.Text]; found {
			merged.Pairs[i].Value = merge(merged.Pairs[i].Value, pair.Value)
		} else {
			merged.Pairs = append(merged.Pairs, pair)
		}
	}
	return &merged
}

// Extends reports whether the config extends the file at a path, which is then no input.
func (c *Config) Extends(name string) bool {
	return slices.ContainsFunc(c.Extended, func(extended string) bool {
		return path.Base(extended) == path.Base(name) && c.Relative(extended) == c.Relative(name)
	})
}

// Inherits reports whether an entry comes from a file that the config extends. Other projects may need it, so it is never unused.
func (c *Config) Inherits(entry inventory.Span) bool {
	return len(c.Extended) > 0 && entry.File != c.File
}
