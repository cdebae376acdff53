package mirror

import "strings"

// NewIdentity returns Kafka's IdentityReplicationPolicy for a flow from the
// cluster sourceAlias. It keeps each name, unless the name ends with
// "heartbeats": those it treats as the default policy does.
func NewIdentity(sourceAlias string, s Settings) Policy {
	return &identityPolicy{defaultPolicy{newOwnTopics(s), s.Separator}, sourceAlias}
}

type identityPolicy struct {
	defaultPolicy
	sourceAlias string
}

func (p *identityPolicy) RemoteName(source, topic string) string {
	if strings.HasSuffix(topic, heartbeats) {
		return p.defaultPolicy.RemoteName(source, topic)
	}
	return topic
}

func (p *identityPolicy) Source(topic string) (string, bool) {
	if strings.HasSuffix(topic, heartbeats) {
		return p.defaultPolicy.Source(topic)
	}
	return p.sourceAlias, true
}

func (p *identityPolicy) Upstream(topic string) (string, bool) {
	if strings.HasSuffix(topic, heartbeats) {
		return p.defaultPolicy.Upstream(topic)
	}
	return topic, true
}

func (p *identityPolicy) Original(topic string) string { return original(p, topic) }
