package mirror

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/topic"
)

// Law is a property that keeps a policy loop-safe and right in a failover.
type Law string

// The laws.
const (
	// LawInverse says that a copy's name reads back as its source and upstream name.
	LawInverse Law = "inverse"
	// LawNesting says that a copy of a copy reads back hop by hop, to the same original.
	LawNesting Law = "nesting"
	// LawDistinct says that a copy shares its name with neither the local topic
	// of that name nor the copy from another cluster.
	LawDistinct Law = "distinct"
	// LawNoReturn says that a copy is not sent back to the cluster that it came from.
	LawNoReturn Law = "no-return"
	// LawInternal says that checkpoints and offset syncs are taken for internal,
	// and that copies of users' topics are not.
	LawInternal Law = "internal"
	// LawHeartbeats says that heartbeats and their copies are recognised.
	LawHeartbeats Law = "heartbeats"
	// LawLegal says that a broker accepts the names that the policy makes.
	LawLegal Law = "legal"
)

// Violation is a broken law.
type Violation struct {
	Law Law
	// Aliases are all the source clusters for which the law is broken.
	Aliases []string
	// Example is a counter-example for the first of them, as a phrase.
	Example string
}

func (v Violation) String() string { return string(v.Law) + ": " + v.Example }

// A check returns a counter-example for the trial, or "".
type check struct {
	law Law
	run func(trial) string
}

func checks() []check {
	return []check{
		{LawInverse, trial.inverse}, {LawNesting, trial.nesting}, {LawDistinct, trial.distinct},
		{LawNoReturn, trial.noReturn}, {LawInternal, trial.internal}, {LawHeartbeats, trial.heartbeats},
		{LawLegal, trial.legal},
	}
}

// Laws returns the laws in the order that [Verify] tries them.
func Laws() []Law {
	var laws []Law
	for _, c := range checks() {
		laws = append(laws, c.law)
	}
	return laws
}

// SampleAliases returns the aliases that [Verify] tries: the given ones without
// repeats, with "east" and "west" added as needed to make two.
func SampleAliases(aliases ...string) []string {
	var all []string
	for i, alias := range slices.Concat(aliases, []string{"east", "west"}) {
		if (i < len(aliases) || len(all) < 2) && !slices.Contains(all, alias) {
			all = append(all, alias)
		}
	}
	return all
}

// Verify tries each law on sample names, copied between the clusters of
// [SampleAliases], and returns the laws that break. A violation is certain; the
// lack of one is evidence, and no proof.
//
// With a separator such as "." or "_", the default policy keeps every law,
// except for an alias that holds the separator, runs into it ("a_" before "__"),
// or makes copies illegal or internal ("__a"). The identity policy always breaks
// [LawNesting], [LawDistinct] and [LawNoReturn].
func Verify(policy Policy, aliases ...string) []Violation {
	aliases = SampleAliases(aliases...)
	// A second hop goes through a sound alias where there is one, so that one
	// alias's fault is not laid on the others.
	sound := slices.DeleteFunc(slices.Clone(aliases), func(alias string) bool {
		return counterExample(trial.inverse, policy, alias, []string{alias}) != ""
	})
	var violations []Violation
	for _, c := range checks() {
		violation := Violation{Law: c.law}
		for _, alias := range aliases {
			others := without(sound, alias)
			if len(others) == 0 {
				others = without(SampleAliases(alias), alias)
			}
			if example := counterExample(c.run, policy, alias, others); example != "" {
				if violation.Aliases == nil {
					violation.Example = example
				}
				violation.Aliases = append(violation.Aliases, alias)
			}
		}
		if violation.Aliases != nil {
			violations = append(violations, violation)
		}
	}
	return violations
}

func without(aliases []string, alias string) []string {
	return slices.DeleteFunc(slices.Clone(aliases), func(other string) bool { return other == alias })
}

func counterExample(run func(trial) string, policy Policy, source string, others []string) string {
	for _, name := range []string{"orders", "sales.orders.v1", "sales-orders", "sales_orders", "Orders2", "x"} {
		for _, other := range others {
			t := trial{policy: policy, source: source, other: other, name: name}
			t.remote = t.from(source).RemoteName(source, name)
			if example := run(t); example != "" {
				return example
			}
		}
	}
	return ""
}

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
		return "is taken for a local topic"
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
		fault = fmt.Sprintf("has the original %q, and not %q", p.Original(second), p.Original(t.name))
	}
	if fault != "" {
		return t.sayf("; copied on from %q it is %q, which %s", t.other, second, fault)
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
		return t.sayf("; copied on from %q it is %q, which is copied back to %q", t.other, back, t.source)
	}
	return ""
}

func (t trial) ownTopics() []string {
	return []string{t.policy.CheckpointsTopic(t.source), t.policy.OffsetSyncsTopic(t.source)}
}

func (t trial) internal() string {
	for _, own := range t.ownTopics() {
		if !t.policy.IsInternal(own) {
			return fmt.Sprintf("MirrorMaker's own %q is not taken for internal", own)
		}
	}
	if t.policy.IsInternal(t.remote) {
		return t.sayf(", which is taken for internal")
	}
	return ""
}

func (t trial) heartbeats() string {
	local := t.policy.HeartbeatsTopic()
	first := t.from(t.source).RemoteName(t.source, local)
	for _, name := range []string{local, first, t.from(t.other).RemoteName(t.other, first)} {
		if !t.policy.IsHeartbeats(name) {
			return fmt.Sprintf("%q holds heartbeats, and is not taken for them", name)
		}
	}
	if t.policy.IsHeartbeats(t.remote) {
		return t.sayf(", which is taken for heartbeats")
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
