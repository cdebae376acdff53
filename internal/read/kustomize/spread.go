package kustomize

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/topicvet/topicvet/internal/read/tree"
)

// This file refuses an overlay that writes a large value into very many resources.
// The library cannot be stopped once it runs, so the result's size is estimated beforehand.

func (s *stage) spread(bytes, resources int) {
	s.spreadBytes += int64(bytes) * int64(resources)
	if s.spreadBytes > maxBytes {
		s.fail("its labels, patches and replacements may add more than the limit of 32 MiB")
	}
}

// spreadCommonFields counts what a kustomization gives to each of its resources.
func (s *stage) spreadCommonFields(staged *types.Kustomization) {
	text, _ := json.Marshal([]any{staged.NamePrefix, staged.NameSuffix, staged.Namespace, staged.Labels, staged.CommonAnnotations})
	s.spread(len(text), len(s.reached()))
}

// reached returns the resources that the kustomization being staged can change.
func (s *stage) reached() []origin { return s.origins[s.firstReached:] }

// countSelected estimates how many resources a selector takes. Lower layers may have changed the names,
// so a plain name counts as the name of one resource, and a regex as the name of all.
func (s *stage) countSelected(selector *types.Selector) (count int) {
	if selector == nil || strings.Trim(selector.Name, ".") != "" && isPlain(strings.ReplaceAll(selector.Name, ".", "")) {
		return 1
	}
	isAnyKind := selector.Kind == "" || !isPlain(selector.Kind)
	for _, resource := range s.reached() {
		if isAnyKind || resource.root.String("kind") == selector.Kind {
			count++
		}
	}
	return count
}

func isPlain(selector string) bool { return regexp.QuoteMeta(selector) == selector }

// noteSizes records the largest value under each key, and returns the node's own size.
func (s *stage) noteSizes(node *tree.Node) int {
	size := 1 + len(node.Text)
	for _, item := range node.List {
		size += s.noteSizes(item)
	}
	for _, pair := range node.Pairs {
		own := s.noteSizes(pair.Value)
		s.largestByKey[pair.Key.Text] = max(s.largestByKey[pair.Key.Text], own)
		size += len(pair.Key.Text) + own
	}
	return size
}

// writtenSizeAt estimates the most that the files write at a path, by its last plain key.
func (s *stage) writtenSizeAt(path []string) int {
	for _, step := range slices.Backward(path) {
		if size, isKey := s.largestByKey[step]; isKey {
			return max(size, s.largestByKey["value"]) // A JSON patch can put its value anywhere.
		}
	}
	return s.largestFile
}
