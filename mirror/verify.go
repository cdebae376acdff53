package mirror

import (
	"slices"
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
	// LawInternal says that checkpoints and offset syncs are treated as internal,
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
// [SampleAliases], and returns the laws that break. A violation is certain; finding
// none is evidence, but not proof.
//
// With a separator such as "." or "_", the default policy keeps every law,
// except for an alias that contains the separator, runs into it ("a_" before "__"),
// or makes copies illegal or internal ("__a"). The identity policy always breaks
// [LawNesting], [LawDistinct] and [LawNoReturn].
func Verify(policy Policy, aliases ...string) []Violation {
	aliases = SampleAliases(aliases...)
	// A second hop goes through a sound alias where there is one, so that one
	// alias's fault is not blamed on the others.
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
