// Package connectors reads the configs of Kafka Connect and MirrorMaker 2.
package connectors

import "github.com/topicvet/topicvet/internal/read/format"

// Readers are this package's readers.
var Readers = []format.Reader{connectorConfig, connectorResource, workerProperties, workerResource, workerVariables, mirrorProperties, mirrorResource}
