package inventory

import "strings"

// Connector is one Kafka Connect connector, with its settings as the worker
// gets them: "connector.class" is always among them.
type Connector struct {
	Name     Value
	Settings Settings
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

// MirrorKind goes by the class, or by the short alias that Connect allows.
func (c *Connector) MirrorKind() MirrorKind {
	class := strings.ToLower(c.Settings.Text("connector.class"))
	switch strings.TrimSuffix(class[strings.LastIndexByte(class, '.')+1:], "connector") {
	case "mirrorsource":
		return MirrorSource
	case "mirrorcheckpoint":
		return MirrorCheckpoint
	case "mirrorheartbeat":
		return MirrorHeartbeat
	}
	return NotMirror
}
