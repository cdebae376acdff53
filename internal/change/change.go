// Package change compares two states of a project, and says what the change does to each topic.
//
// A declaration counts once for each cluster, environment and Terraform root module that has it.
// Old and new declarations of one name are paired first. What is left over is a rename, a removal or an addition.
package change

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/topic"
)

// Kind is what happens to a topic.
type Kind uint8

// The kinds, the most serious first.
const (
	Removed Kind = iota
	Renamed
	Changed
	Added
)

func (k Kind) String() string { return [...]string{"removed", "renamed", "changed", "added"}[k] }

// Change is what happens to one topic, in all the places where it is the same.
type Change struct {
	Kind Kind
	// Old is nil for an added topic. New is nil for a removed one, unless that is created again.
	Old, New *inventory.Name
	// Sure is set for a rename that more than the names' positions prove.
	Sure bool
	// Recreated is set if the old name is still declared, but its tool deletes the topic and creates it again.
	Recreated bool
	// Released is set if the tool has been told to leave the removed topic alone.
	Released bool
	// EnvironmentGone is set if Old's environment is deleted, and New is what another environment had.
	// The files do not show whether Old's topic is now deployed as New, or not at all.
	EnvironmentGone bool
	// LastWrite is set if Old is no declaration, but the last write to a topic that others still read.
	LastWrite   bool
	Differences []Difference
	// Where names the clusters and environments, if they are known.
	Where []string
	// Uses are those after the change. For a rename they are the uses of the old name.
	Uses []graph.Use

	// instances are the topic in each of its environments.
	instances []*inventory.Name
}

// Topic returns the topic's name, which for a rename is the new one.
func (c *Change) Topic() string { return cmp.Or(c.New, c.Old).Text }

// Team returns who is responsible for the topic, or "".
func (c *Change) Team() string {
	return cmp.Or(declarationOf(c.New).Team, declarationOf(c.Old).Team)
}

// Users returns the applications of Uses, sorted.
func (c *Change) Users() []string { return (&graph.Topic{Uses: c.Uses}).Users() }

// Review returns the changes from before to now, and those of the Terraform plans in now.
// Both inventories are sorted, and before may be nil. The result is nil if there is nothing to compare.
func Review(before, now *inventory.Inventory) []*Change {
	planned := declaredIn(now, func(d *inventory.Declaration) bool { return d.Step == inventory.AfterPlan })
	if before == nil && len(planned)+len(now.Prior) == 0 {
		return nil
	}
	changes := comparePlans(now.Prior, planned)
	if before != nil {
		changes = append(changes, compareStates(before, now)...)
	}
	changes = merge(changes)
	if before != nil {
		changes = append(changes, lastWrites(before, now, changes)...)
	}
	changes = findUses(changes, now)
	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.harmlessness(), b.harmlessness()),
			strings.Compare(a.Topic(), b.Topic()), slices.Compare(a.Where, b.Where),
			cmp.Or(a.New, a.Old).Compare(cmp.Or(b.New, b.Old).Span))
	})
	return append([]*Change{}, changes...)
}

// harmlessness is 1 for changed values that carry no risk, so that they do not push the others out of a short table.
func (c *Change) harmlessness() int {
	isRisky := func(d Difference) bool { return d.Fewer || d.Risk != nil }
	if c.Kind == Changed && !c.LastWrite && !slices.ContainsFunc(c.Differences, isRisky) {
		return 1
	}
	return 0
}

func comparePlans(prior []inventory.Name, planned []*inventory.Name) (changes []*Change) {
	plans := map[string]*comparison{}
	planOf := func(n *inventory.Name) *comparison {
		if plans[n.File.Path] == nil {
			plans[n.File.Path] = &comparison{}
		}
		return plans[n.File.Path]
	}
	for _, n := range planned {
		plan := planOf(n)
		plan.now = append(plan.now, n)
	}
	for i := range prior {
		plan := planOf(&prior[i])
		plan.before = append(plan.before, &prior[i])
	}
	for _, plan := range plans {
		changes = append(changes, plan.changes()...)
	}
	return changes
}

func compareStates(before, now *inventory.Inventory) []*Change {
	isInFiles := func(d *inventory.Declaration) bool { return d.Step == inventory.NotInPlan }
	c := comparison{before: instancesOf(declaredIn(before, isInFiles)), now: instancesOf(declaredIn(now, isInFiles))}
	c.released = applyMoves(c.before, before.Moves, now.Moves)
	c.noteUnmanaged(now)
	for i := range now.Names {
		if n := &now.Names[i]; isDeclared(n) && n.File.IsForeign() {
			c.foreign = append(c.foreign, n)
		}
	}
	hidden := outOfSight(before, now)
	// The broker never made a topic whose name it refuses.
	return slices.DeleteFunc(c.changes(), func(change *Change) bool {
		return change.Kind == Removed && (hidden.contains(change.Old) && !change.Recreated || topic.Validate(change.Old.Text) != nil)
	})
}

func isDeclared(n *inventory.Name) bool {
	return n.Kind == inventory.Topic && n.Role == inventory.Declared
}

func declaredIn(inv *inventory.Inventory, wanted func(*inventory.Declaration) bool) (names []*inventory.Name) {
	for i := range inv.Names {
		if n := &inv.Names[i]; isDeclared(n) && wanted(declarationOf(n)) && !n.File.IsForeign() {
			names = append(names, n)
		}
	}
	return names
}

var noDeclaration = &inventory.Declaration{}

// declarationOf is never nil. A name in a bare list has an empty declaration.
func declarationOf(n *inventory.Name) *inventory.Declaration {
	if n == nil || n.Declaration() == nil {
		return noDeclaration
	}
	return n.Declaration()
}

// merge leaves one change for those that differ only in their environment or root module.
func merge(changes []*Change) (merged []*Change) {
	type identity struct {
		kind                      Kind
		old, new                  inventory.Value
		sure, recreated, released bool
		differences               string
	}
	valueOf := func(n *inventory.Name) inventory.Value { return cmp.Or(n, &inventory.Name{}).Value }
	firsts := map[identity]*Change{}
	for _, c := range changes {
		key := identity{c.Kind, valueOf(c.Old), valueOf(c.New), c.Sure, c.Recreated, c.Released, c.DescribeDifferences()}
		if firsts[key] == nil {
			firsts[key] = c
			merged = append(merged, c)
		}
		first, instance := firsts[key], cmp.Or(c.Old, c.New)
		first.instances = append(first.instances, instance)
		if where := whereOf(cmp.Or(c.New, c.Old)); where != "" && !slices.Contains(first.Where, where) {
			first.Where = append(first.Where, where)
		}
	}
	for _, c := range merged {
		slices.Sort(c.Where)
	}
	return merged
}

// whereOf names a declaration's cluster and environment, as in "main@overlays/prod".
func whereOf(n *inventory.Name) string {
	cluster := n.Cluster()
	if cluster.Scheme != inventory.ConfigScheme && cluster.ID == "default" {
		cluster.ID = "" // It only means Terraform's provider without an alias.
	}
	cluster.Environment = n.Environment()
	switch root := rootOf(n); {
	case root == "" || root == "." || cluster.Scheme == inventory.ConfigScheme:
	case cluster.Environment.Name == "":
		cluster.Instance = root
	case cluster.Environment.Name == format.DefaultEnvironment:
		cluster.Environment.Name = root
	default:
		cluster.Environment.Name = path.Join(root, cluster.Environment.Name)
	}
	return strings.TrimPrefix(cluster.String(), "@")
}
