package connectors

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const storeSuffix = "_STORAGE_TOPIC"

// variablePrefixes are those of Confluent's image and its like; Debezium's has none.
var variablePrefixes = []string{"CONNECT_", "KAFKA_CONNECT_", ""}

// workerVariables reads a worker's environment, in Compose or in a Kubernetes container.
var workerVariables = format.Reader{
	Name:     workerFormat,
	Plans:    true,
	Keywords: []string{storeSuffix},
	Document: func(root *tree.Node, in *format.Input) bool {
		seen := map[inventory.Span]bool{} // Services often share variables through an anchor.
		once := func(kind inventory.Kind, access inventory.Access, value inventory.Value) bool {
			if value.IsSet() && !seen[value.Span] {
				seen[value.Span] = true
				use(kind, access, value, nil, in)
			}
			return value.IsSet()
		}
		services := map[*tree.Node]inventory.Value{}
		for _, service := range root.Get("services").Entries() {
			services[service.Value] = service.Key
		}
		start := len(in.Names)
		eachMap(root, func(node, _ *tree.Node) {
			first := len(in.Names)
			variables := append(node.Get("environment").Variables(), node.Get("env").Variables()...)
			for _, prefix := range variablePrefixes {
				isWorker := false
				for _, store := range stores {
					isWorker = once(inventory.Topic, inventory.ReadWrite, variables.Get(prefix+strings.ToUpper(store)+storeSuffix)) || isWorker
				}
				if isWorker {
					once(inventory.Group, inventory.UnknownAccess, variables.Get(prefix+"GROUP_ID"))
				}
			}
			inventory.NewApplication(inventory.ComposeApplication, services[node]).Claim(in.Names[first:])
		})
		workloadOf(root).Claim(in.Names[start:])
		return len(seen) > 0
	},
	Claims: format.MatchesAll(format.TopKey("services"), "OFFSET"+storeSuffix),
}
