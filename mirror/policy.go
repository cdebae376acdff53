package mirror

// Policy answers the questions of Kafka's ReplicationPolicy.
type Policy interface {
	// RemoteName is the name of topic's copy, when it comes from the cluster source.
	RemoteName(source, topic string) string
	// Source is the alias of the cluster that topic was last copied from. It
	// returns false where Kafka returns null: for a topic that it treats as local.
	Source(topic string) (alias string, ok bool)
	// Upstream is the name of topic on the cluster that it was last copied from.
	Upstream(topic string) (name string, ok bool)
	// Original is the name of topic before any copying.
	Original(topic string) string
	// IsInternal reports whether topic is never copied, whatever the filter says.
	IsInternal(topic string) bool
	// IsHeartbeats reports whether topic is treated as a heartbeats topic, or a copy of one.
	IsHeartbeats(topic string) bool
	// HeartbeatsTopic is where heartbeats are written.
	HeartbeatsTopic() string
	// CheckpointsTopic is where the checkpoints of the cluster source are written.
	CheckpointsTopic(source string) string
	// OffsetSyncsTopic is where offset syncs with the cluster other are written.
	OffsetSyncsTopic(other string) string
}

// Behaviour is a range of Kafka versions in which MirrorMaker decides the same way. The
// zero Behaviour is the newest.
type Behaviour int

// The behaviours.
const (
	Kafka39 Behaviour = 39 // Up to 3.9.
	Kafka40 Behaviour = 40 // 4.0 to 4.3.
	Kafka44 Behaviour = 44 // From 4.4.
)
