package terraform

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/few"
)

// brokerResource holds the broker settings of an Amazon MSK cluster.
const brokerResource = "aws_msk_configuration"

// isRead reports whether a type of resource is of any interest.
func isRead(resource string) bool {
	return schemaOf(resource) != nil || resource == brokerResource || documentArguments[resource] != "" || isUnknownTopic(resource) ||
		isAccess(resource)
}

// isPlanned reports whether the plan of a folder takes a type of resource. An upgrade must not change what that creates.
func isPlanned(resource string) bool {
	s := schemaOf(resource)
	return resource == brokerResource || s != nil && s.plans
}

// isUnknownTopic reports whether a type of resource has no schema here, and is plainly a Kafka topic.
func isUnknownTopic(resource string) bool {
	return schemaOf(resource) == nil && strings.HasSuffix(resource, "_topic") && few.ContainsAny(resource, "kafka", "msk_")
}

// nameArguments are where the name of an unknown topic is likely to be.
var nameArguments = []string{"topic_name", "name", "topic"}

func unknownTopicReason(resource string) string { return "the resource " + resource + " is not read" }

// mentionsResources is a cheap test of a file's text for the resources of interest.
func mentionsResources(source string) bool {
	return few.ContainsAny(source, topicKeywords...) || few.ContainsAny(source, accessKeywords...) ||
		few.ContainsAny(source, brokerResource, "azurerm_eventhub", "event_streams_topic",
			"confluent_connector", "aiven_kafka_connector") ||
		strings.Contains(source, "_topic") && few.ContainsAny(source, "kafka", "msk_") ||
		strings.Contains(source, manifestResource) &&
			few.ContainsAny(source, "kafka", "Kafka", "redpanda", "platform.confluent.io", "templatefile")
}
