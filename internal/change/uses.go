package change

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
)

func isWrite(n *inventory.Name) bool {
	return n.Kind == inventory.Topic && n.Role == inventory.Used && n.Access&inventory.Write != 0
}

// lastWrites returns a change for each topic that loses a writer. findUses keeps those that had no other.
func lastWrites(before, now *inventory.Inventory, known []*Change) (changes []*Change) {
	type writer struct {
		topic   string
		cluster inventory.Cluster
	}
	seen := map[writer]bool{}
	for i := range now.Names {
		if n := &now.Names[i]; isWrite(n) && !inventory.IsTestPath(n.File.Path) {
			seen[writer{n.Text, n.Cluster()}] = true
		}
	}
	isRemoved := map[string]bool{}
	for _, c := range known {
		if c.Kind == Removed && !c.Recreated && !c.Released {
			isRemoved[c.Old.Text] = true
		}
	}
	hidden := outOfSight(before, now)
	for i := range before.Names {
		n := &before.Names[i]
		if !isWrite(n) || seen[writer{n.Text, n.Cluster()}] || isRemoved[n.Text] || hidden.contains(n) ||
			inventory.IsTestPath(n.File.Path) {
			continue
		}
		seen[writer{n.Text, n.Cluster()}] = true
		changes = append(changes, &Change{Kind: Changed, Old: n, LastWrite: true})
	}
	return merge(changes)
}

// Writer returns the application of a last write.
func (c *Change) Writer() string {
	if application := c.Old.Application(); application != nil {
		return application.Name
	}
	return c.Old.File.Path
}

// findUses fills in Uses, and drops the last writes that nobody will miss.
func findUses(changes []*Change, now *inventory.Inventory) []*Change {
	if len(changes) == 0 {
		return nil
	}
	g := graphOf(changes, now)
	for _, c := range changes {
		seen := map[graph.Use]bool{}
		for _, t := range g.Named(c.instances[0].Text) {
			for _, use := range t.Uses {
				if !seen[use] && slices.ContainsFunc(c.instances, func(n *inventory.Name) bool { return isUseOf(use, n) }) {
					seen[use] = true
					c.Uses = append(c.Uses, use)
				}
			}
		}
		slices.SortStableFunc(c.Uses, func(a, b graph.Use) int { return cmp.Compare(a.Mention.Evidence, b.Mention.Evidence) })
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return c.LastWrite && !c.leavesReadersWaiting() })
}

func isUseOf(use graph.Use, n *inventory.Name) bool {
	if use.Mention.Cause() != nil && use.Mention.Text != n.Text {
		return true // MirrorMaker reads the topic, and the mention is its copy on another cluster.
	}
	return n.IsComparedWith(use.Mention)
}

func (c *Change) leavesReadersWaiting() bool {
	mayWrite := func(use graph.Use) bool {
		return use.Access&inventory.Write != 0 || use.Access == inventory.UnknownAccess && use.Application == c.Writer()
	}
	if slices.ContainsFunc(c.Uses, mayWrite) {
		return false
	}
	c.Uses = slices.DeleteFunc(c.Uses, func(use graph.Use) bool { return use.Access != inventory.Read || use.Application == c.Writer() })
	return len(c.Uses) > 0
}

// graphOf builds the graph of only the topics that change. A removed topic is put in, so that patterns select it.
func graphOf(changes []*Change, now *inventory.Inventory) *graph.Graph {
	part, wanted := &inventory.Inventory{}, map[string]bool{}
	for _, c := range changes {
		for _, n := range c.instances {
			wanted[n.Text] = true
			part.Add(inventory.Name{Value: n.Value, Role: inventory.Existing, Facts: &inventory.Facts{Cluster: n.Cluster()}})
		}
	}
	for i := range now.Names {
		if n := &now.Names[i]; wanted[n.Text] || n.Kind == inventory.Pattern || n.Cause() != nil && wanted[n.Cause().From.Text] {
			part.Add(*n)
		}
	}
	return graph.Build(part)
}
