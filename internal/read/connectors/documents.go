package connectors

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// isStrimzi also takes IBM's copy of a Strimzi resource.
func isStrimzi(root *tree.Node, kind string) bool {
	group := root.APIGroup()
	return root.String("kind") == kind && (group == format.StrimziGroup || group == format.IBMGroup)
}

func claimsKind(kind string) func(*inventory.File) bool {
	return format.ClaimsResource(kind, format.StrimziGroup, format.IBMGroup)
}

// workloadOf returns a Kubernetes resource as an application, or nil if it has no name.
func workloadOf(resource *tree.Node) *inventory.Application {
	return inventory.NewApplication(inventory.WorkloadApplication, resource.Scalar("metadata", "name"))
}

// eachMap visits every map of a document once, whatever aliases repeat it.
func eachMap(root *tree.Node, visit func(node, parent *tree.Node)) {
	seen := map[*tree.Node]bool{}
	var walk func(node, parent *tree.Node)
	walk = func(node, parent *tree.Node) {
		if !node.Is(tree.Map) && !node.Is(tree.List) || seen[node] {
			return
		}
		seen[node] = true
		if node.Is(tree.Map) {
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
