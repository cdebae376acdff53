package connectors

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/source/tree"
)

const (
	strimziGroup   = "kafka.strimzi.io/"
	ibmGroup       = "eventstreams.ibm.com/"
	confluentGroup = "platform.confluent.io/"
)

func isResource(root *tree.Node, group, kind string) bool {
	return root.String("kind") == kind && strings.HasPrefix(root.String("apiVersion"), group)
}

// isStrimzi also takes IBM's copy of a Strimzi resource.
func isStrimzi(root *tree.Node, kind string) bool {
	return isResource(root, strimziGroup, kind) || isResource(root, ibmGroup, kind)
}

// claimsKind knows a broken Strimzi resource by its kind, at the start of a line.
func claimsKind(kind string) func(*inventory.File) bool {
	return func(file *inventory.File) bool {
		for line := range strings.Lines(file.Text) {
			if rest, ok := strings.CutPrefix(line, "kind:"); ok && strings.Trim(rest, " \t\n\"'") == kind {
				return strings.Contains(file.Text, strimziGroup) || strings.Contains(file.Text, ibmGroup)
			}
		}
		return false
	}
}

// eachMap visits every map of a document once, whatever aliases repeat it.
func eachMap(root *tree.Node, visit func(node, parent *tree.Node)) {
	seen := map[*tree.Node]bool{}
	var walk func(node, parent *tree.Node)
	walk = func(node, parent *tree.Node) {
		if !node.Is(tree.Map) && !node.Is(tree.List) || seen[node] {
			return
		}
		if seen[node] = true; node.Is(tree.Map) {
			visit(node, parent)
		}
		for _, pair := range node.Pairs {
			walk(pair.Value, node)
		}
		for _, item := range node.List {
			walk(item, node)
		}
	}
	walk(root, nil)
}

func firstSet(values ...inventory.Value) inventory.Value {
	for _, value := range values {
		if value.IsSet() {
			return value
		}
	}
	return inventory.Value{}
}
