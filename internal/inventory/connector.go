package inventory

import "strings"

// Connector is one Kafka Connect connector, with its settings as the worker
// gets them: "connector.class" is always among them.
type Connector struct {
	Name     Value
	Settings Settings
	// Resource is set if an operator makes the connector from a MirrorMaker resource.
	Resource *MirrorResource
	// Runtime refers to the workers of a Strimzi KafkaConnector.
	Runtime RuntimeID
	// Environment and EnvironmentOwner are as in a name's Facts. The names that the connector makes get them.
	Environment      Environment
	EnvironmentOwner string
}

// MirrorResource is what a resource says of one mirror, apart from the connectors' settings.
type MirrorResource struct {
	// Name is the resource's, after its namespace if that is stated.
	Name string
	// Version is the Kafka version that runs the connectors, as written. It may be empty.
	Version string
	// Aliases has the resource's own alias for "source" and "target". A connector's config may use others.
	Aliases map[string]string
}

// ConnectorClass returns the class in lower case.
func ConnectorClass(settings Settings) string {
	return strings.ToLower(settings.Text("connector.class"))
}

// ConnectorAlias returns the short form of the class that Connect also takes, in lower case.
func ConnectorAlias(settings Settings) string {
	class := ConnectorClass(settings)
	return strings.TrimSuffix(class[strings.LastIndexByte(class, '.')+1:], "connector")
}

// MirrorKind is which of MirrorMaker's connectors one is.
type MirrorKind uint8

// The kinds, in the order in which they define a flow.
const (
	NotMirror MirrorKind = iota
	MirrorSource
	MirrorCheckpoint
	MirrorHeartbeat
)

// MirrorKind goes by the class, or by its alias.
func (c *Connector) MirrorKind() MirrorKind {
	switch ConnectorAlias(c.Settings) {
	case "mirrorsource":
		return MirrorSource
	case "mirrorcheckpoint":
		return MirrorCheckpoint
	case "mirrorheartbeat":
		return MirrorHeartbeat
	}
	return NotMirror
}
