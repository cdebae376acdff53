package kustomize

import (
	"fmt"
	"sync"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// The limits. docs/reference/limits.md lists them.
const (
	maxFolders = 20_000
	maxDepth   = 50
	// maxResources counts the resources, patches, replaced fields and kustomizations of one overlay.
	maxResources = 2_000
	maxBytes     = tree.MaxRenderedBytes
	// maxCopiedBytes is for the "copy" operations of all JSON patches, each of which can double a resource.
	maxCopiedBytes = 1 << 20
)

// The library's own message is not shown, as it may quote a secret.
const refused = `it cannot be built ("kustomize build" says why)`

func overLimit(most int, of string) string {
	return fmt.Sprintf("it has more than the limit of %s %s", prose.Number(most), of)
}

// library guards Kustomize's global state.
var library sync.Mutex

// build returns an overlay's resources, or else the reason why there are none.
// If lenient is set, a patch that matches nothing is no error.
func build(top *kustomization, lenient bool) (s *stage, resources []*tree.Node, reason string) {
	s = newStage(lenient)
	folder := s.addKustomization(top)
	if s.failure != "" {
		return nil, nil, s.failure
	}
	library.Lock()
	defer library.Unlock()
	defer func() {
		if recover() != nil { // The library panics on some malformed resources.
			reason = refused
		}
	}()
	jsonpatch.AccumulatedCopySizeLimit = int64(maxCopiedBytes / max(s.movingPatches, 1))
	options := &krusty.Options{
		Reorder: krusty.ReorderOptionNone, LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig(),
	}
	built, err := krusty.MakeKustomizer(options).Run(s.files, "/"+folder)
	if err != nil {
		return nil, nil, refused
	}
	for _, resource := range built.Resources() {
		resources = append(resources, toTree(resource.YNode()))
	}
	return s, resources, ""
}

// toTree returns a tree whose nodes have no places.
func toTree(source *yaml.Node) *tree.Node {
	node := &tree.Node{}
	switch {
	case source.Kind == yaml.MappingNode:
		node.Kind = tree.Map
		for i := 0; i+1 < len(source.Content); i += 2 {
			node.Pairs = append(node.Pairs, tree.Pair{Key: toTree(source.Content[i]).Value, Value: toTree(source.Content[i+1])})
		}
	case source.Kind == yaml.SequenceNode:
		node.Kind = tree.List
		for _, item := range source.Content {
			node.List = append(node.List, toTree(item))
		}
	case source.Kind == yaml.ScalarNode && source.ShortTag() != yaml.NodeTagNull:
		node.Kind = tree.Scalar
		node.Text = source.Value
		node.Quoted = source.ShortTag() == yaml.NodeTagString
	}
	return node
}
