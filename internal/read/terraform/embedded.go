package terraform

import (
	"cmp"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

const manifestResource = "kubernetes_manifest"

// documentArguments has, for each resource that contains a document of another format, the argument with that document.
var documentArguments = map[string]string{
	manifestResource:        "manifest",
	"confluent_connector":   "config_nonsensitive",
	"aiven_kafka_connector": "config",
}

// gatherDocument gives a Kubernetes resource or a connector's config to the other readers.
func (m *instance) gatherDocument(b *block, one repetition, doubt *value) {
	name := documentArguments[b.labels[0]]
	a, stated := b.arguments[name]
	if !stated {
		return
	}
	document, isManifest := one.field(b, name), b.labels[0] == manifestResource
	m.spend(document.nested)
	if !document.isKnown() {
		if !isManifest || few.ContainsAny(strings.ToLower(b.address()+a.written().Text), "kafka", "topic") {
			m.found.Skip(inventory.Value{Text: b.address(), Span: b.at}, document.text)
		}
		return
	}
	if isManifest && isWholeFile(document) {
		return
	}
	found := m.loader.context.ReadComputed(format.Place{Path: b.at.File.Path}, b.at, toTree(document, a.written().Span))
	if found == nil {
		return
	}
	m.found.Files = append(m.found.Files, b.at.File)
	if doubt == nil {
		m.found.Merge(found)
		return
	}
	m.found.Unchecked = append(m.found.Unchecked, found.Unchecked...)
	for _, name := range found.Names {
		m.found.SkipName(name, doubt.text)
	}
}

// isWholeFile reports whether a manifest is decoded from a plain file, which a search reads by itself.
func isWholeFile(manifest *value) bool {
	kind := manifest.get("kind")
	if kind == nil || kind.at.File == nil {
		return false
	}
	file := kind.at.File
	extension := path.Ext(file.Path)
	return (extension == ".yaml" || extension == ".yml") && !strings.Contains(file.Text, "${")
}

// toTree turns what is unknown into a placeholder. around is the place of a value that has none.
func toTree(v *value, around inventory.Span) *tree.Node {
	node := &tree.Node{Kind: tree.Scalar, Quoted: v.kind == text, Value: inventory.Value{Text: v.text, Span: cmp.Or(v.at, around)}}
	switch {
	case !v.isKnown():
		node.Text = "${" + v.symbol + "}"
	case v.kind == null:
		node.Kind = tree.Null
	case v.kind == object:
		node.Kind = tree.Map
		for i, key := range v.keys {
			written := toTree(key, around).Value
			node.Pairs = append(node.Pairs, tree.Pair{Key: written, Value: toTree(v.items[i], written.Span)})
		}
	case v.isSequence():
		node.Kind = tree.List
		for _, item := range v.items {
			node.List = append(node.List, toTree(item, around))
		}
	}
	return node
}
