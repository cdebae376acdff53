package kustomize

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// addPatches gives all three kinds of patch the present form, in the order in which Kustomize applies them.
func (s *stage) addPatches(k *kustomization) (staged []types.Patch) {
	for _, entry := range k.root.Get("patchesStrategicMerge").Items() {
		if isInline(entry.Text) {
			staged = append(staged, s.addPatch(types.Patch{}, s.parseInline(entry.Value))...)
		} else {
			staged = append(staged, s.addPatch(types.Patch{}, s.parseFile(k.inputs[entry.Text]))...)
		}
	}
	entries := slices.Concat(k.root.Get("patches").Items(), k.root.Get("patchesJson6902").Items())
	patches := slices.Concat(k.fields.Patches, k.fields.PatchesJson6902) //nolint:staticcheck // Users still write it.
	if len(entries) != len(patches) {
		s.fail(refused)
		return nil
	}
	for i, patch := range patches {
		if patch.Path != "" {
			staged = append(staged, s.addPatch(patch, s.parseFile(k.inputs[patch.Path]))...)
		} else {
			staged = append(staged, s.addPatch(patch, s.parseInline(entries[i].Scalar("patch")))...)
		}
	}
	return staged
}

func (s *stage) parseFile(d *document) []*tree.Node {
	if d == nil {
		return nil
	}
	if d.roots() == nil {
		s.fail(refused)
	}
	s.patchFiles = append(s.patchFiles, d)
	return d.roots()
}

// parseInline returns a patch whose places are in the kustomization.
func (s *stage) parseInline(patch inventory.Value) []*tree.Node {
	inner := &inventory.File{Text: patch.Text}
	roots := parse(inner)
	if roots == nil || !patch.IsSet() {
		s.fail(refused)
		return nil
	}
	locate := tree.PartLocator(patch)
	move := func(value *inventory.Value) {
		if value.File == inner {
			value.Span = locate(inventory.Range{Start: int(value.Start), End: int(value.End)})
		}
	}
	var moveAll func(node *tree.Node)
	moveAll = func(node *tree.Node) {
		move(&node.Value)
		for i := range node.Pairs {
			move(&node.Pairs[i].Key)
			moveAll(node.Pairs[i].Value)
		}
		for _, item := range node.List {
			moveAll(item)
		}
	}
	for _, root := range roots {
		moveAll(root)
	}
	return roots
}

// addPatch returns one patch for each document.
func (s *stage) addPatch(own types.Patch, roots []*tree.Node) (staged []types.Patch) {
	for _, root := range withoutLists(roots) {
		before := s.bytes
		patch := types.Patch{Path: s.addYAML(root), Target: own.Target, Options: own.Options}
		if s.failure != "" {
			break
		}
		s.spread(s.bytes-before, s.countSelected(own.Target))
		about := written{target: root.String("metadata", "name")}
		if own.Target != nil {
			about.target = own.Target.Name
		} else if s.lenient { // A selector may match nothing.
			patch.Target = &types.Selector{}
			patch.Target.Kind = regexp.QuoteMeta(root.String("kind"))
			patch.Target.Name = regexp.QuoteMeta(about.target)
		}
		staged = append(staged, patch)
		if root.Is(tree.List) {
			s.noteOperations(root, about)
			s.noteMoves(root)
			continue
		}
		changes := appendWritten(nil, root, about)
		selector := root.Scalar("metadata", "name")
		if own.Target == nil { // The name only says which resource is meant.
			changes = slices.DeleteFunc(changes, func(w written) bool { return w.Value == selector })
		}
		s.changes = append(s.changes, changes...)
	}
	return staged
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// noteOperations records what a JSON patch writes.
func (s *stage) noteOperations(operations *tree.Node, about written) {
	for _, operation := range operations.Items() {
		pointer := operation.Scalar("path")
		if !pointer.IsSet() || operation.String("op") == "test" {
			continue
		}
		about.key = pointerEscapes.Replace(path.Base(pointer.Text))
		key := pointer.Slice(strings.LastIndexByte(pointer.Text, '/')+1, len(pointer.Text)).WithText(about.key)
		s.changes = append(s.changes, written{Value: key, isKey: true, target: about.target})
		s.changes = appendWritten(s.changes, operation.Get("value"), about)
	}
}
