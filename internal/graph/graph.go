// Package graph groups an inventory's mentions by topic: where each topic is
// declared, and which applications write and read it.
package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Graph is every topic, sorted by name and then by cluster.
type Graph struct {
	Topics []*Topic

	byName map[string][]*Topic
}

// Topic is one name on one cluster, in all of that cluster's environments.
type Topic struct {
	Name    string
	Cluster inventory.Cluster
	// Declared are the mentions that create the topic.
	Declared []*inventory.Name
	// Exists is set if a cluster's listing has the topic.
	Exists bool
	// Cause is set if a tool derives the name.
	Cause *inventory.Cause
	Uses  []Use
}

// Use is one application's use of a topic.
type Use struct {
	// Application is the tool's name if a tool uses the topic for itself.
	Application string
	Access      inventory.Access
	At          inventory.Span
	// Mention is the name, or the pattern that selects it.
	Mention *inventory.Name
}

// Build returns the graph of a sorted inventory.
func Build(inv *inventory.Inventory) *Graph {
	g := &Graph{byName: map[string][]*Topic{}}
	var uses, patterns, copies []*inventory.Name
	for i := range inv.Names {
		switch n := &inv.Names[i]; {
		case n.Kind == inventory.Pattern:
			patterns = append(patterns, n)
		case n.Kind != inventory.Topic:
		case n.Role == inventory.Used:
			uses = append(uses, n)
		default:
			g.addOrigin(n)
			if cause := n.Cause(); cause != nil && cause.Mirrored {
				copies = append(copies, n)
			}
		}
	}
	for _, n := range uses {
		for _, t := range g.findOrAdd(n) {
			t.addUse(n, n.Access)
		}
	}
	for _, n := range copies {
		g.addMirrorRead(n)
	}
	g.addSubscriptions(patterns)
	slices.SortStableFunc(g.Topics, func(a, b *Topic) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Cluster.String(), b.Cluster.String()))
	})
	return g
}

// Named returns the topics that have a name, on any cluster.
func (g *Graph) Named(name string) []*Topic { return g.byName[name] }

func clusterOf(n *inventory.Name) inventory.Cluster {
	cluster := n.Cluster()
	cluster.Environment = inventory.Environment{}
	return cluster
}

// findOrAdd returns every topic that a mention may mean, and at least one.
func (g *Graph) findOrAdd(n *inventory.Name) []*Topic {
	cluster := clusterOf(n)
	var found []*Topic
	for _, t := range g.byName[n.Text] {
		if !t.Cluster.IsKnownToDiffer(cluster) {
			found = append(found, t)
		}
	}
	if found == nil {
		found = []*Topic{{Name: n.Text}}
		g.Topics = append(g.Topics, found[0])
		g.byName[n.Text] = append(g.byName[n.Text], found[0])
	}
	if len(found) == 1 && found[0].Cluster.ID == "" && cluster.ID != "" {
		found[0].Cluster = cluster
	}
	return found
}

func (g *Graph) addOrigin(n *inventory.Name) {
	for _, t := range g.findOrAdd(n) {
		t.Exists = t.Exists || n.Role == inventory.Existing
		if n.Role == inventory.Declared {
			t.Declared = append(t.Declared, n)
		}
		if cause := n.Cause(); cause != nil {
			t.Cause = cmp.Or(t.Cause, cause)
			t.addUse(n, cmp.Or(n.Access, inventory.Write))
		} else if n.Access != inventory.UnknownAccess {
			t.addUse(n, n.Access)
		}
	}
}

func (t *Topic) addUse(n *inventory.Name, access inventory.Access) {
	t.Uses = append(t.Uses, Use{Application: userOf(n), Access: access, At: n.UsedAt(), Mention: n})
}

// addMirrorRead records that MirrorMaker reads the topic that a copy is made from.
func (g *Graph) addMirrorRead(copied *inventory.Name) {
	from := copied.Cause().From
	for _, t := range g.byName[from.Text] {
		if t.Cluster != clusterOf(copied) {
			t.Uses = append(t.Uses, Use{Application: copied.Cause().Tool, Access: inventory.Read, At: from.Span, Mention: copied})
		}
	}
}

func userOf(n *inventory.Name) string {
	switch {
	case n.Application() != nil:
		return n.Application().Name
	case n.Cause() != nil:
		return n.Cause().Tool
	}
	return n.File.Path
}
