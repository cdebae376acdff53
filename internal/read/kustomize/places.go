package kustomize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/topic"
)

// written is a key or a value in one of the user's files.
type written struct {
	inventory.Value
	// key is the nearest one above a value.
	key   string
	isKey bool
	// target is the name of the resource that it is meant for, if that is stated.
	target string
}

// appendWritten adds all keys and values under a node.
func appendWritten(all []written, node *tree.Node, about written) []written {
	if node.Is(tree.Scalar) {
		about.Value = node.Value
		return append(all, about)
	}
	for _, item := range node.Items() {
		all = appendWritten(all, item, about)
	}
	for _, pair := range node.Entries() {
		about.key = pair.Key.Text
		all = append(all, written{Value: pair.Key, isKey: true, target: about.target})
		all = appendWritten(all, pair.Value, about)
	}
	return all
}

// places finds where the text of built resources is written. The library does not say, so it goes by the text.
type places struct {
	*stage
	// changed and original are by text.
	changed, original map[string][]written
}

func newPlaces(s *stage) *places { return &places{stage: s, changed: byText(s.changes)} }

func byText(all []written) map[string][]written {
	index := map[string][]written{}
	for _, w := range all {
		index[w.Text] = append(index[w.Text], w)
	}
	return index
}

// A builtFile is the built resources that come from one file.
type builtFile struct {
	host      *document
	resources []*tree.Node
}

// byOrigin gives all keys and scalars their places. Generated resources belong to the top kustomization.
func (p *places) byOrigin(resources []*tree.Node, top *document) (all []*builtFile) {
	byHost := map[*document]*builtFile{}
	for _, resource := range resources {
		from := origin{in: top}
		if i, err := strconv.Atoi(resource.String(originField)); err == nil && i >= 0 && i < len(p.origins) {
			from = p.origins[i]
		}
		resource.Pairs = slices.DeleteFunc(resource.Pairs, func(pair tree.Pair) bool { return pair.Key.Text == originField })
		p.place(resource, from.root, scalar{from: from})
		if byHost[from.in] == nil {
			byHost[from.in] = &builtFile{host: from.in}
			all = append(all, byHost[from.in])
		}
		byHost[from.in].resources = append(byHost[from.in].resources, resource)
	}
	return all
}

// A scalar is a key or a value of a built resource.
type scalar struct {
	text string
	// key is the nearest one above a value.
	key   string
	isKey bool
	from  origin
	// before is what was in the same position before the build.
	before inventory.Value
}

// place walks a built node beside the one that it was before the build, which may be nil.
func (p *places) place(node, before *tree.Node, at scalar) {
	if node.Is(tree.Scalar) {
		at.text = node.Text
		at.before = before.Scalar()
		node.Span = p.find(&at)
	}
	for i, item := range node.List {
		p.place(item, counterpart(item, i, before.Items()), at)
	}
	earlier := make(map[string]tree.Pair, len(before.Entries()))
	for _, pair := range before.Entries() {
		earlier[pair.Key.Text] = pair
	}
	for i, pair := range node.Pairs {
		at.key = pair.Key.Text
		node.Pairs[i].Key.Span = p.find(&scalar{text: at.key, isKey: true, from: at.from, before: earlier[at.key].Key})
		p.place(pair.Value, earlier[at.key].Value, at)
	}
}

// counterpart finds a list's item as it was before the build. A patch may have moved it.
func counterpart(item *tree.Node, index int, before []*tree.Node) *tree.Node {
	name := item.String("name")
	if index < len(before) && before[index].String("name") == name {
		return before[index]
	}
	for _, old := range before[:min(len(before), maxResources)] {
		if name != "" && old.String("name") == name {
			return old
		}
	}
	return nil
}

func (p *places) find(s *scalar) inventory.Span {
	if s.before.IsSet() && s.before.Text == s.text {
		return s.before.Span
	}
	name := s.from.root.Scalar("metadata", "name")
	if name.IsSet() && s.before == name {
		return p.findName(s)
	}
	if w, found := closest(p.changed[s.text], s); found {
		return w.Span
	}
	if w, found := closest(p.originals()[s.text], s); found { // A replacement has copied it.
		return w.Span
	}
	switch {
	case s.before.IsSet():
		return s.before.Span
	case name.IsSet():
		return name.Span
	}
	return s.from.in.file.Span(0, 0)
}

// findName places a resource's name, which may be made of several parts.
func (p *places) findName(s *scalar) inventory.Span {
	for _, affix := range p.affixes {
		if affix.Text != "" && strings.Contains(s.text, affix.Text) && topic.Validate("x"+affix.Text) != nil {
			return affix.Span
		}
	}
	best := inventory.Value{Span: s.before.Span}
	if strings.Contains(s.text, s.before.Text) {
		best = s.before
	}
	for _, w := range slices.Concat(p.changes, p.originals()[s.text]) {
		isRenaming := w.key == "name" && w.target != "" || best.Text == "" && w.Text == s.text
		if isRenaming && len(w.Text) > len(best.Text) && strings.Contains(s.text, w.Text) {
			best = w.Value
		}
	}
	return best.Span
}

func (p *places) originals() map[string][]written {
	if p.original == nil {
		var all []written
		for _, from := range p.origins {
			all = appendWritten(all, from.root, written{})
		}
		p.original = byText(all)
	}
	return p.original
}

// closest prefers text under the same key, then text for the same resource, then what is applied last.
func closest(candidates []written, s *scalar) (best written, found bool) {
	name, most := s.from.root.String("metadata", "name"), 0
	for _, w := range candidates[max(len(candidates)-maxResources, 0):] {
		score := 0
		if w.key == s.key || s.isKey {
			score += 4
		}
		if w.target != "" && strings.Contains(w.target, name) {
			score++
		}
		if w.target == name {
			score++
		}
		if w.isKey == s.isKey && score >= most {
			best = w
			most = score
			found = true
		}
	}
	return best, found
}
