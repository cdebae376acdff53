package change

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/topic"
)

// A comparison is the instances of two states.
type comparison struct {
	before, now []*inventory.Name
	// foreign are the declarations of other repositories.
	foreign  []*inventory.Name
	released map[*inventory.Name]bool

	// successors has the new instance of each old one whose name stays.
	successors map[*inventory.Name]*inventory.Name
	// oldEnvironments and newEnvironments show which environments only one side has, as when a file is renamed.
	oldEnvironments, newEnvironments map[inventory.Environment]bool
	newRoots                         map[string]bool
}

func (c *comparison) changes() (changes []*Change) {
	gone, added := c.pairByName()
	isGone, isAdded := setOf(gone), setOf(added)
	isRenamed := map[*inventory.Name]bool{}
	rename := func(e Edit, sure bool) {
		if !isRenamed[e.Old] && !isRenamed[e.New] && !c.released[e.Old] && topic.Validate(e.Old.Text) == nil {
			changes = append(changes, &Change{Kind: Renamed, Old: e.Old, New: e.New, Sure: sure, Recreated: !isGone[e.Old]})
			isRenamed[e.Old] = true
			isRenamed[e.New] = true
		}
	}
	for _, e := range c.editsOfResources() {
		rename(e, true)
	}
	if len(gone) > 0 && len(added) > 0 {
		for _, e := range EditsInPlace(c.before, c.now, func(*inventory.Name) string { return "" }) {
			if isGone[e.Old] && isAdded[e.New] {
				rename(e, letters(e.Old.Text) == letters(e.New.Text))
			}
		}
	}
	keepsPartitions := c.successorsThatKeepPartitions()
	for _, old := range c.before {
		switch successor := c.successors[old]; {
		case isRenamed[old]:
		case isGone[old]:
			isReleased := c.released[old] || declarationOf(old).Step == inventory.PlanKeeps
			changes = append(changes, &Change{Kind: Removed, Old: old, Released: isReleased})
		case successor == nil:
		case c.isRecreated(old, successor):
			changes = append(changes, &Change{
				Kind: Removed, Old: old, New: successor, Recreated: true, Differences: differences(old, successor),
			})
		default:
			if found := differences(old, successor); found != nil {
				isOrphan := c.isEnvironmentGone(old) && keepsPartitions[successor]
				changes = append(changes, &Change{Kind: Changed, Old: old, New: successor, Differences: found, EnvironmentGone: isOrphan})
			}
		}
	}
	for _, n := range added {
		if !isRenamed[n] {
			changes = append(changes, &Change{Kind: Added, New: n})
		}
	}
	return changes
}

// successorsThatKeepPartitions returns the new instances that continue some old one without taking partitions from it.
func (c *comparison) successorsThatKeepPartitions() map[*inventory.Name]bool {
	keeps := map[*inventory.Name]bool{}
	if len(c.oldEnvironments) < 2 {
		return keeps
	}
	removesPartitions := func(d Difference) bool { return d.Fewer && d.Key == topicconfig.Partitions }
	for old, successor := range c.successors {
		keeps[successor] = keeps[successor] || !slices.ContainsFunc(differences(old, successor), removesPartitions)
	}
	return keeps
}

// isEnvironmentGone reports whether an old instance had an environment of its own, and its successor has none.
func (c *comparison) isEnvironmentGone(old *inventory.Name) bool {
	was := old.Environment().Name
	return was != "" && was != format.DefaultEnvironment && c.successors[old].Environment().Name == ""
}

// isRecreated reports whether the old resource goes, and takes the topic with it, although the name stays.
func (c *comparison) isRecreated(old, successor *inventory.Name) bool {
	was, is := declarationOf(old), declarationOf(successor)
	switch {
	case was.Step != inventory.NotInPlan:
		return was.Step == inventory.PlanDeletes
	case !DeletesRecords(old) || c.released[old] || was.Resource == "":
		return false
	case was.Format != is.Format:
		return true
	case rootOf(old) != rootOf(successor) && c.newRoots[rootOf(old)]:
		return true // The old root module is still applied.
	}
	return is.Resource != "" && resourceOf(old) != resourceOf(successor)
}

// A pairKey is equal for an old and a new instance that are the same, as far as one pass can tell.
type pairKey struct {
	name, site, detail string
	cluster            inventory.Cluster
}

// pairByName fills successors, and returns the instances that have no counterpart.
func (c *comparison) pairByName() (gone, added []*inventory.Name) {
	c.successors = map[*inventory.Name]*inventory.Name{}
	c.oldEnvironments = environmentsOf(c.before)
	c.newEnvironments = environmentsOf(c.now)
	c.newRoots = map[string]bool{}
	for _, n := range c.now {
		c.newRoots[rootOf(n)] = true
	}
	gone, added = c.before, c.now
	// The nearest match goes first. The later passes find what was moved.
	for _, identify := range []func(*inventory.Name) (site, detail string){
		func(n *inventory.Name) (string, string) {
			return siteOf(n), resourceOf(n) + "\x00" + n.Environment().Name
		},
		func(n *inventory.Name) (string, string) { return path.Base(siteOf(n)), path.Base(n.Environment().Name) },
		func(n *inventory.Name) (string, string) { return "", settingsOf(n) },
		func(*inventory.Name) (string, string) { return "", "" },
	} {
		gone, added = c.pair(gone, added, func(n *inventory.Name) pairKey {
			site, detail := identify(n)
			return pairKey{n.Text, site, detail, c.clusterOf(n)}
		})
	}
	gone, added = c.pairLoosely(gone, added)
	return c.withoutRepeats(gone, slices.Concat(c.now, c.foreign), added), c.withoutRepeats(added, c.before, gone)
}

func (c *comparison) pair(before, now []*inventory.Name, keyOf func(*inventory.Name) pairKey) (gone, added []*inventory.Name) {
	waiting := make(map[pairKey][]*inventory.Name, len(before))
	for _, n := range before {
		key := keyOf(n)
		waiting[key] = append(waiting[key], n)
	}
	for _, n := range now {
		key := keyOf(n)
		if olds := waiting[key]; len(olds) > 0 {
			c.successors[olds[0]] = n
			waiting[key] = olds[1:]
		} else {
			added = append(added, n)
		}
	}
	return slices.DeleteFunc(slices.Clone(before), func(n *inventory.Name) bool { return c.successors[n] != nil }), added
}

// pairLoosely pairs what passes to another tool, or to or from the first environments. One instance may then become several.
func (c *comparison) pairLoosely(before, now []*inventory.Name) (gone, added []*inventory.Name) {
	candidates, isPaired := byText(now), map[*inventory.Name]bool{}
	for _, old := range before {
		for _, n := range candidates[old.Text] {
			if c.clusterOf(old).IsKnownToDiffer(c.clusterOf(n)) {
				continue
			}
			isPaired[n] = true
			if best := c.successors[old]; best == nil || len(differences(old, n)) < len(differences(old, best)) {
				c.successors[old] = n
			}
		}
		if c.successors[old] == nil {
			gone = append(gone, old)
		}
	}
	return gone, slices.DeleteFunc(now, func(n *inventory.Name) bool { return isPaired[n] })
}

// withoutRepeats drops the instances that only repeat a declaration which both states have.
func (c *comparison) withoutRepeats(instances, others, unpaired []*inventory.Name) []*inventory.Name {
	if len(instances) == 0 {
		return nil
	}
	byName, isUnpaired := byText(others), setOf(unpaired)
	return slices.DeleteFunc(slices.Clone(instances), func(n *inventory.Name) bool {
		d := declarationOf(n)
		return d.Step == inventory.NotInPlan && slices.ContainsFunc(byName[n.Text], func(other *inventory.Name) bool {
			switch {
			case isUnpaired[other] || !n.MayShareCluster(other):
				return false
			case DeletesRecords(n):
				return siteOf(n) == siteOf(other) && resourceOf(n) == resourceOf(other) && d.Namespace == declarationOf(other).Namespace
			}
			// Two folders with files of one kind are often two environments.
			return siteOf(n) == siteOf(other) || n.IsDeployedWith(other) || other.File.IsForeign() ||
				d.IfAbsent || d.Format != declarationOf(other).Format
		})
	})
}

// clusterOf gives one name to all the environments that only one state has, as their files may have been renamed.
func (c *comparison) clusterOf(n *inventory.Name) inventory.Cluster {
	cluster := n.Cluster()
	cluster.Instance = ""
	cluster.Environment = n.Environment()
	if !c.oldEnvironments[cluster.Environment] || !c.newEnvironments[cluster.Environment] {
		cluster.Environment.Name = ""
	}
	return cluster
}

// editsOfResources finds the resources that stay while their topic changes.
func (c *comparison) editsOfResources() (edits []Edit) {
	isAnonymous := func(n *inventory.Name) bool { return declarationOf(n).Resource == "" }
	sides := [2][]*inventory.Name{
		slices.DeleteFunc(slices.Clone(c.before), isAnonymous), slices.DeleteFunc(slices.Clone(c.now), isAnonymous),
	}
	// Environments repeat a resource, so the nearest match goes first. Only in Terraform is the folder part of what a resource is.
	for _, moved := range []bool{false, true} {
		matches := map[pairKey][2][]*inventory.Name{}
		var keys []pairKey
		for side, names := range sides {
			for _, n := range names {
				d := declarationOf(n)
				key := pairKey{d.Resource, siteOf(n), d.Format, c.clusterOf(n)}
				if moved && d.Format != terraform {
					key.site = ""
				}
				match, known := matches[key]
				if !known {
					keys = append(keys, key)
				}
				match[side] = append(match[side], n)
				matches[key] = match
			}
		}
		sides = [2][]*inventory.Name{}
		for _, key := range keys {
			match := matches[key]
			gone, added := without(match[0], TextsOf(match[1])), without(match[1], TextsOf(match[0]))
			if len(gone) == 1 && len(added) == 1 {
				edits = append(edits, Edit{gone[0], added[0]})
			} else {
				sides[0] = append(sides[0], gone...)
				sides[1] = append(sides[1], added...)
			}
		}
	}
	return edits
}

var withoutSeparators = strings.NewReplacer(".", "", "_", "", "-", "")

func letters(name string) string { return withoutSeparators.Replace(strings.ToLower(name)) }

func environmentsOf(names []*inventory.Name) map[inventory.Environment]bool {
	environments := map[inventory.Environment]bool{}
	for _, n := range names {
		environments[n.Environment()] = true
	}
	return environments
}

func setOf(names []*inventory.Name) map[*inventory.Name]bool {
	set := make(map[*inventory.Name]bool, len(names))
	for _, n := range names {
		set[n] = true
	}
	return set
}

func byText(names []*inventory.Name) map[string][]*inventory.Name {
	groups := make(map[string][]*inventory.Name, len(names))
	for _, n := range names {
		groups[n.Text] = append(groups[n.Text], n)
	}
	return groups
}

func without(names []*inventory.Name, texts map[string]bool) []*inventory.Name {
	return slices.DeleteFunc(slices.Clone(names), func(n *inventory.Name) bool { return texts[n.Text] })
}
