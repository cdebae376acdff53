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
		once := func(kind inventory.Kind, access inventory.Access, value inventory.Value, facts *inventory.Facts) bool {
			if value.IsSet() && !seen[value.Span] {
				seen[value.Span] = true
				use(kind, access, value, facts, in)
			}
			return value.IsSet()
		}
		eachEnvironment(root, in, func(variables inventory.Settings) {
			for _, prefix := range variablePrefixes {
				group, servers := variables.Get(prefix+"GROUP_ID"), variables.Text(prefix+"BOOTSTRAP_SERVERS")
				facts := storageOfGroup(group.Trim().Text, servers)
				if facts != nil && root.Get("services") != nil {
					facts.Ownership.Servers += " in " + in.File.Path // Each Compose file has its own network.
				}
				isWorker := false
				for _, store := range stores {
					topic := variables.Get(prefix + strings.ToUpper(store) + storeSuffix)
					isWorker = once(inventory.Topic, inventory.ReadWrite, topic, facts) || isWorker
				}
				if isWorker {
					once(inventory.Group, inventory.UnknownAccess, group, nil)
				}
			}
		})
		return len(seen) > 0
	},
	Claims: format.MatchesAll(format.TopKey("services"), "OFFSET"+storeSuffix),
}

// eachEnvironment calls read with the variables of each container, and gives what it records to that service or workload.
func eachEnvironment(root *tree.Node, in *format.Input, read func(variables inventory.Settings)) {
	services := map[*tree.Node]inventory.Value{}
	for _, service := range root.Get("services").Entries() {
		services[service.Value] = service.Key
	}
	in.Within(workloadOf(root), func() {
		eachMap(root, func(node, _ *tree.Node) {
			variables := append(node.Get("environment").Variables(), node.Get("env").Variables()...)
			if len(variables) > 0 {
				in.Within(inventory.NewApplication(inventory.ComposeApplication, services[node]), func() { read(variables) })
			}
		})
	})
}
