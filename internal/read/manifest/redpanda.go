package manifest

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const redpandaGroup = "cluster.redpanda.com"

var redpandaReader = format.Reader{
	Name:     "Redpanda",
	Keywords: []string{redpandaGroup},
	Document: readRedpanda,
	Claims:   format.ClaimsResource("Topic", redpandaGroup),
}

var redpandaOperator = operator{
	name: "Redpanda", nameField: "overwriteTopicName", partitionsField: "partitions", replicasField: "replicationFactor",
	settings:    "additionalConfig",
	otherFields: []string{"cluster", "kafkaApiSpec", "metricsNamespace", "interval"},
	cluster: func(resource *tree.Node) inventory.Cluster {
		return referredCluster("redpanda", resource.Get("spec", "cluster", "clusterRef"), resource)
	},
}

// readRedpanda reads a Topic, which may have Redpanda's own settings and values besides Kafka's.
func readRedpanda(root *tree.Node, in *format.Input) bool {
	if root.APIGroup() != redpandaGroup {
		return false
	}
	switch root.String("kind") {
	case "Topic":
		redpandaOperator.readTopic(root, in)
	case "TopicList":
		for _, item := range root.Get("items").Items() {
			redpandaOperator.readTopic(item, in)
		}
	default:
		return false
	}
	return true
}
