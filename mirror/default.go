package mirror

import (
	"strings"
	"unicode/utf8"
)

const heartbeats = "heartbeats"

// Settings are what MirrorMaker configures a policy with.
type Settings struct {
	// Behaviour is the version of MirrorMaker.
	Behaviour Behaviour
	// Separator is replication.policy.separator. It is taken as given, so ""
	// is the empty separator. Kafka's default is ".".
	Separator string
	// DottedInternalTopics keeps dots in the names of MirrorMaker's own topics,
	// as replication.policy.internal.topic.separator.enabled=false does.
	DottedInternalTopics bool
}

// NewDefault returns Kafka's DefaultReplicationPolicy, which puts the source's
// alias and the separator before the name. It never compares what it reads
// with the list of clusters, so it takes "sales.orders" for a copy from "sales".
func NewDefault(s Settings) Policy {
	return &defaultPolicy{ownTopics: newOwnTopics(s), separator: s.Separator}
}

type defaultPolicy struct {
	ownTopics
	separator string
}

func (p *defaultPolicy) RemoteName(source, topic string) string {
	return source + p.separator + topic
}

// split follows Java's split, which drops empty pieces at the end and cuts
// after each character when the separator is empty.
func (p *defaultPolicy) split(topic string) (source, upstream string, ok bool) {
	if p.separator == "" {
		_, size := utf8.DecodeRuneInString(topic)
		source, upstream = topic[:size], topic[size:]
	} else {
		source, upstream, _ = strings.Cut(topic, p.separator)
	}
	rest := upstream
	for p.separator != "" && strings.HasPrefix(rest, p.separator) {
		rest = rest[len(p.separator):]
	}
	if rest == "" {
		return "", "", false
	}
	return source, upstream, true
}

func (p *defaultPolicy) Source(topic string) (string, bool) {
	source, _, ok := p.split(topic)
	return source, ok
}

func (p *defaultPolicy) Upstream(topic string) (string, bool) {
	_, upstream, ok := p.split(topic)
	return upstream, ok
}

func (p *defaultPolicy) Original(topic string) string { return original(p, topic) }

func (p *defaultPolicy) IsHeartbeats(topic string) bool {
	return strings.HasSuffix(topic, heartbeats) && p.Original(topic) == heartbeats
}

// original follows Upstream to its end. The policies of this package shorten
// the name or leave it alone, so there is one.
func original(p Policy, topic string) string {
	for {
		upstream, ok := p.Upstream(topic)
		if !ok || upstream == topic {
			return topic
		}
		topic = upstream
	}
}

// ownTopics names and recognises the topics that MirrorMaker keeps for itself.
type ownTopics struct {
	behaviour         Behaviour
	separator         string
	internalSuffix    string
	checkpointsSuffix string
}

func newOwnTopics(s Settings) ownTopics {
	separator := s.Separator
	if s.DottedInternalTopics {
		separator = "."
	}
	internal := separator + "internal"
	return ownTopics{s.Behaviour, separator, internal, separator + "checkpoints" + internal}
}

func (o *ownTopics) IsInternal(topic string) bool {
	switch {
	case strings.HasPrefix(topic, "__"), strings.HasPrefix(topic, "."):
		return true
	case o.behaviour.before(Kafka40):
		return strings.HasSuffix(topic, o.internalSuffix) || endsInternal(topic)
	}
	return strings.HasPrefix(topic, "mm2") && strings.HasSuffix(topic, o.internalSuffix) ||
		strings.HasSuffix(topic, o.checkpointsSuffix)
}

func endsInternal(topic string) bool {
	return strings.HasSuffix(topic, ".internal") || strings.HasSuffix(topic, "-internal")
}

func (*ownTopics) HeartbeatsTopic() string { return heartbeats }

func (o *ownTopics) CheckpointsTopic(source string) string { return source + o.checkpointsSuffix }

func (o *ownTopics) OffsetSyncsTopic(other string) string {
	return "mm2-offset-syncs" + o.separator + other + o.internalSuffix
}
