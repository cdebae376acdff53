// Package connectors reads the configs of Kafka Connect, MirrorMaker 2 and ksqlDB.
package connectors

import "github.com/topicvet/topicvet/internal/read/format"

// Readers are this package's readers.
var Readers = []format.Reader{
	connectorConfig, connectorResource, workerProperties, workerResource, workerVariables, mirrorProperties, mirrorResource, ksqlServer,
}
