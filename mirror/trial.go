package mirror

import (
	"fmt"

	"github.com/topicvet/topicvet/topic"
)

// trial is the topic name on the cluster source, and its copy remote on other.
type trial struct {
	policy                      Policy
	source, other, name, remote string
}

// from returns the policy as a flow from alias has it. Only the identity policy
// is configured with its source.
func (t trial) from(alias string) Policy {
	if identity, ok := t.policy.(*identityPolicy); ok {
		return &identityPolicy{identity.defaultPolicy, alias}
	}
	return t.policy
}

func (t trial) sayf(format string, args ...any) string {
	return fmt.Sprintf("%q from %q becomes %q", t.name, t.source, t.remote) + fmt.Sprintf(format, args...)
}

// misread says how p reads remote, if not as name from source.
func misread(p Policy, remote, source, name string) string {
	readSource, isCopy := p.Source(remote)
	readName, hasUpstream := p.Upstream(remote)
	switch {
	case !isCopy:
		return "is treated as a local topic"
	case !hasUpstream:
		return "has no upstream name"
	case readSource != source || readName != name:
		return fmt.Sprintf("is read as %q from %q", readName, readSource)
	}
	return ""
}

func (t trial) inverse() string {
	if fault := misread(t.from(t.source), t.remote, t.source, t.name); fault != "" {
		return t.sayf(", which %s", fault)
	}
	return ""
}

func (t trial) nesting() string {
	p := t.from(t.other)
	second := p.RemoteName(t.other, t.remote)
	fault := misread(p, second, t.other, t.remote)
	if inner := misread(p, t.remote, t.source, t.name); fault == "" && inner != "" {
		fault = "loses its first hop: that " + inner
	}
	if fault == "" && p.Original(second) != p.Original(t.name) {
		fault = fmt.Sprintf("has the original name %q instead of %q", p.Original(second), p.Original(t.name))
	}
	if fault != "" {
		return t.sayf("; copied again from %q, it becomes %q, which %s", t.other, second, fault)
	}
	return ""
}

func (t trial) distinct() string {
	switch t.remote {
	case t.name:
		return t.sayf(", and merges with the target's own %q", t.name)
	case t.from(t.other).RemoteName(t.other, t.name):
		return t.sayf(", and so does %q from %q", t.name, t.other)
	}
	return ""
}

// noReturn asks only about the target's alias, as every version does. The copy
// must be stopped on the way straight back, and after one more hop.
func (t trial) noReturn() string {
	p := t.from(t.other)
	back := p.RemoteName(t.other, t.remote)
	if !IsCycle(p, Kafka39, t.other, t.source, t.remote) {
		return t.sayf(", which is copied back to %q as %q", t.source, back)
	}
	if !IsCycle(p, Kafka39, t.other, t.source, back) {
		return t.sayf("; copied again from %q, it becomes %q, which is copied back to %q", t.other, back, t.source)
	}
	return ""
}

func (t trial) ownTopics() []string {
	return []string{t.policy.CheckpointsTopic(t.source), t.policy.OffsetSyncsTopic(t.source)}
}

func (t trial) internal() string {
	for _, own := range t.ownTopics() {
		if !t.policy.IsInternal(own) {
			return fmt.Sprintf("MirrorMaker's own %q is not treated as internal", own)
		}
	}
	if t.policy.IsInternal(t.remote) {
		return t.sayf(", which is treated as internal")
	}
	return ""
}

func (t trial) heartbeats() string {
	local := t.policy.HeartbeatsTopic()
	first := t.from(t.source).RemoteName(t.source, local)
	for _, name := range []string{local, first, t.from(t.other).RemoteName(t.other, first)} {
		if !t.policy.IsHeartbeats(name) {
			return fmt.Sprintf("%q contains heartbeats, but is not treated as a heartbeats topic", name)
		}
	}
	if t.policy.IsHeartbeats(t.remote) {
		return t.sayf(", which is treated as a heartbeats topic")
	}
	return ""
}

func (t trial) legal() string {
	if topic.Validate(t.remote) != nil {
		return t.sayf(", which a broker refuses")
	}
	for _, own := range append(t.ownTopics(), t.policy.HeartbeatsTopic()) {
		if topic.Validate(own) != nil {
			return fmt.Sprintf("a broker refuses MirrorMaker's own %q", own)
		}
	}
	return ""
}
