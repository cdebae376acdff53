package rules

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// usage is the mentions of one name that some application uses.
type usage struct {
	uses []*inventory.Name
	// origins are the mentions that show that the topic exists or will be created.
	origins []*inventory.Name
}

// usageIndex has the legal topics in use, other than tools' own.
type usageIndex struct {
	byName map[string]*usage
	// names are in the order of their first use.
	names []string
	// ownNames is the start of names, without those that only other repositories use.
	ownNames []string
}

func (s *analysis) indexUsage() *usageIndex {
	index := &usageIndex{byName: map[string]*usage{}}
	index.ownNames = s.addUses(index, s.judges)
	if len(index.ownNames) > 0 {
		index.names = slices.Concat(index.ownNames, s.addUses(index, func(n *inventory.Name) bool { return n.File.IsForeign() }))
	}
	for i := 0; i < len(s.Names) && len(index.names) > 0; i++ {
		if n := &s.Names[i]; createsTopic(n) && index.byName[n.Text] != nil {
			index.byName[n.Text].origins = append(index.byName[n.Text].origins, n)
		}
	}
	return index
}

// addUses indexes the wanted uses, and returns the names that are new to the index.
func (s *analysis) addUses(index *usageIndex, wanted func(*inventory.Name) bool) (added []string) {
	for i := range s.Names {
		n := &s.Names[i]
		if n.Role != inventory.Used || n.Kind != inventory.Topic || s.traits[i]&(isRefused|isGenerated) != 0 || !wanted(n) {
			continue
		}
		u := index.byName[n.Text]
		if u == nil {
			u = &usage{}
			index.byName[n.Text] = u
			added = append(added, n.Text)
		}
		u.uses = append(u.uses, n)
	}
	return added
}

func createsTopic(n *inventory.Name) bool {
	return n.Kind == inventory.Topic && n.Role != inventory.Used && !needsDeclaration(n)
}

func needsDeclaration(n *inventory.Name) bool {
	return n.Role == inventory.Derived && n.Cause() != nil && n.Cause().NeedsDeclaration
}

func isDeclaredOrExisting(n *inventory.Name) bool {
	return n.Kind == inventory.Topic && n.Role <= inventory.Declared
}

// undeclaredUses returns this repository's uses on whose cluster nothing creates the topic.
func (u *usage) undeclaredUses() []*inventory.Name {
	return slices.DeleteFunc(slices.Clone(u.uses), func(n *inventory.Name) bool {
		return n.File.IsForeign() || slices.ContainsFunc(u.origins, n.MayShareCluster)
	})
}

// access returns all that the users do with the topic.
func (u *usage) access() (all inventory.Access) {
	for _, n := range u.uses {
		all |= n.Access
	}
	return all
}

// userOf names the application of a use. A module and its workload often have one name.
func userOf(n *inventory.Name) string {
	if application := n.Application(); application != nil {
		return application.Name
	}
	return n.File.ApplicationKey()
}

// soleUser returns the one application that uses the name, or "" if there are several.
func (u *usage) soleUser() string {
	user := userOf(u.uses[0])
	if slices.ContainsFunc(u.uses, func(n *inventory.Name) bool { return userOf(n) != user }) {
		return ""
	}
	return user
}
