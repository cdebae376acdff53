package mirror

import "strings"

// spareHops is how many hops more than it has bytes a name may be read back by,
// before the policy is assumed to have no end.
const spareHops = 256

func (b Behaviour) before(other Behaviour) bool { return b != 0 && b < other }

// IsCycle reports whether the flow from source to target skips topic because
// it seems to have been on the target already. From 4.4, a topic that seems to
// come from the source itself is skipped too, except under the identity policy.
//
// If the policy's chain of upstream names never ends, IsCycle gives up and
// returns false.
func IsCycle(p Policy, b Behaviour, source, target, topic string) bool {
	_, identity := p.(*identityPolicy)
	sourceCounts := !identity && !b.before(Kafka44)
	for range len(topic) + spareHops {
		alias, ok := p.Source(topic)
		if !ok {
			return false
		}
		if alias == target || sourceCounts && alias == source {
			return true
		}
		upstream, ok := p.Upstream(topic)
		if !ok || upstream == topic {
			return false
		}
		topic = upstream
	}
	return false
}

// DefaultExclude returns the entries of the default topics.exclude. Each is a
// Java regex that must match the whole name.
func DefaultExclude(b Behaviour) []string {
	if b.before(Kafka40) {
		return []string{`.*[\-\.]internal`, `.*\.replica`, `__.*`}
	}
	return []string{`mm2.*\.internal`, `.*\.replica`, `__.*`}
}

// Replicates reports whether the flow from source to target copies topic, with
// the default topics and topics.exclude. It does not ask whether the target
// would accept the copy's name.
func Replicates(p Policy, b Behaviour, source, target, topic string) bool {
	return (passesDefaultFilter(b, topic) || p.IsHeartbeats(topic)) &&
		!p.IsInternal(topic) && !IsCycle(p, b, source, target, topic)
}

// passesDefaultFilter matches ".*" and [DefaultExclude] without a regex engine.
func passesDefaultFilter(b Behaviour, topic string) bool {
	const javaLineEnds = "\n\r\u0085\u2028\u2029" // A dot matches none of them.
	switch {
	case strings.HasPrefix(topic, "__"), strings.HasSuffix(topic, ".replica"), strings.ContainsAny(topic, javaLineEnds):
		return false
	case b.before(Kafka40):
		return !endsInternal(topic)
	}
	return !strings.HasPrefix(topic, "mm2") || !strings.HasSuffix(topic, ".internal")
}
