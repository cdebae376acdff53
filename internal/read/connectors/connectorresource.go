package connectors

import (
	"cmp"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const connectorKind = "KafkaConnector"

// connectorResource reads Strimzi's KafkaConnector and Confluent's Connector.
var connectorResource = format.Reader{
	Name:     "Kafka Connect connector",
	Plans:    true,
	Keywords: []string{connectorKind, format.ConfluentGroup},
	Document: func(root *tree.Node, in *format.Input) bool {
		if !isConnectorResource(root) {
			return false
		}
		spec := root.Get("spec")
		settings := append(spec.Get("config").Settings(), spec.Get("configs").Settings()...)
		if class := spec.Scalar("class"); class.IsSet() {
			settings = append(settings, inventory.Setting{Key: class.WithText(classKey), Value: class})
		}
		earlier := len(in.Connectors)
		readConnector(cmp.Or(spec.Scalar("name"), root.Scalar("metadata", "name")), settings, in)
		for _, connector := range in.Connectors[earlier:] {
			connector.Runtime = in.RuntimeOf(inventory.ConnectWorkers, root)
		}
		return true
	},
	Claims: claimsKind(connectorKind),
}

func isConnectorResource(root *tree.Node) bool {
	return isStrimzi(root, connectorKind) || root.APIGroup() == format.ConfluentGroup && root.String("kind") == "Connector"
}
