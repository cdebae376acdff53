package plan

import (
	"maps"
	"slices"
	"strconv"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// Comparison is how a cluster differs from its declarations. Its names are those of the declarations.
type Comparison struct {
	rules.Drift
	// Declares is set if the files say which topics the cluster should have.
	Declares bool
	// Conflicting are the topics that are not compared, because their declarations disagree.
	Conflicting []string
}

// Compare finds the differences that a plan would, and asks the cluster nothing. Unlike a plan,
// it goes on with what is known of the declarations and of the topics' settings.
func Compare(inv *inventory.Inventory, scope Scope, all []cluster.Topic) (*Comparison, error) {
	names, leftOut, err := scope.selectFrom(inv)
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, scope.mayNotBeDeployed)
	_, emptyOnPurpose := scope.unused(inv, names, leftOut)
	c := &Comparison{Declares: len(names) > 0 || emptyOnPurpose}
	c.PartlyRead = unknowns(inv, nil, scope) != nil
	live := make(topics, len(all))
	for i := range all {
		live[all[i].Name] = &all[i]
	}
	byName := map[string][]*inventory.Name{}
	for _, name := range names {
		byName[name.Text] = append(byName[name.Text], name)
	}
	for _, text := range slices.Sorted(maps.Keys(byName)) {
		name := slices.MaxFunc(byName[text], func(a, b *inventory.Name) int { return int(wantOf(a).weight) - int(wantOf(b).weight) })
		w := wantOf(name)
		conflicts := func(n *inventory.Name) bool {
			other := wantOf(n)
			return other.weight == w.weight && w.disagreement(&other) != ""
		}
		switch {
		case isKafkas(text, live[text]):
		case live[text] == nil:
			c.Missing = append(c.Missing, name)
		case slices.ContainsFunc(byName[text], conflicts):
			c.Conflicting = append(c.Conflicting, text)
		case w.weight == managed:
			c.addDifferences(name, &w, live[text])
		}
	}
	return c, nil
}

func (c *Comparison) addDifferences(name *inventory.Name, w *want, t *cluster.Topic) {
	d := name.Declaration()
	// An override may be what an unresolved field states.
	change := new(Plan).compare(w, t, len(d.Unresolved) == 0)
	if change == nil {
		return
	}
	add := func(key, live string, declared inventory.Value) {
		c.Differences = append(c.Differences, rules.Difference{Topic: name, Key: key, Live: live, Declared: declared})
	}
	if change.Partitions > 0 {
		add("partitions", strconv.Itoa(t.Partitions), d.Partitions)
	}
	if change.Replicas > 0 {
		add("replicas", strconv.Itoa(t.Replicas), d.Replicas)
	}
	for _, setting := range change.Settings {
		if setting.From != nil { // Otherwise the cluster has not shown the value.
			add(setting.Key, *setting.From, d.Settings.Get(setting.Key))
		}
	}
}

// mayNotBeDeployed reports whether a declaration is a guess, a part of another, or a test's that nothing ties to the cluster.
func (s Scope) mayNotBeDeployed(n *inventory.Name) bool {
	isOfATest := inventory.IsTestPath(n.File.Path) && n.File.Cluster.ID == "" && !s.Asked[n.File.Path]
	return n.Evidence == inventory.Likely || n.Is(inventory.Patch) || isOfATest
}
