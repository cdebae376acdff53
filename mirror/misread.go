package mirror

import "slices"

// Misreading is a name that someone may give to a local topic, and that a
// policy treats as a copy. It breaks no law: a policy that marks copies by name
// alone cannot avoid it.
type Misreading struct {
	// Topic is the local name.
	Topic string
	// Source is the cluster that it seems to come from.
	Source string
	// Skipped is set when Source is a real cluster, which then never gets the topic.
	Skipped bool
}

// Misreadings returns examples of the local names that policy treats as copies:
// one that seems to come from no real cluster, and one for each of
// [SampleAliases] that it reads back. A policy that keeps names has none.
func Misreadings(policy Policy, aliases ...string) []Misreading {
	const name = "orders"
	aliases = SampleAliases(aliases...)
	stranger := "sales"
	for slices.Contains(aliases, stranger) {
		stranger += "2"
	}
	var all []Misreading
	for _, alias := range append([]string{stranger}, aliases...) {
		local := policy.RemoteName(alias, name)
		if source, ok := policy.Source(local); ok && source == alias && local != name {
			all = append(all, Misreading{local, source, alias != stranger})
		}
	}
	return all
}
