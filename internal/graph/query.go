package graph

import (
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Owners returns the teams that the topic's declarations name, sorted.
func (t *Topic) Owners() []string {
	var teams []string
	for _, n := range t.Declared {
		if d := n.Declaration(); d != nil && d.Team != "" {
			teams = append(teams, d.Team)
		}
	}
	slices.Sort(teams)
	return slices.Compact(teams)
}

// Writers returns the applications that write the topic, sorted.
func (t *Topic) Writers() []string {
	return t.applications(func(access inventory.Access) bool { return access&inventory.Write != 0 })
}

// Readers returns the applications that read the topic, sorted.
func (t *Topic) Readers() []string {
	return t.applications(func(access inventory.Access) bool { return access&inventory.Read != 0 })
}

// Users returns every application that uses the topic, sorted.
func (t *Topic) Users() []string { return t.applications(func(inventory.Access) bool { return true }) }

// OtherUsers returns the applications that name the topic, but are not known to read or write it.
func (t *Topic) OtherUsers() []string {
	known := t.applications(func(access inventory.Access) bool { return access != inventory.UnknownAccess })
	return slices.DeleteFunc(t.Users(), func(user string) bool {
		_, isKnown := slices.BinarySearch(known, user)
		return isKnown
	})
}

func (t *Topic) applications(wanted func(inventory.Access) bool) []string {
	names := []string{}
	for _, use := range t.Uses {
		if wanted(use.Access) {
			names = append(names, use.Application)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// OnlyAccess returns Read or Write if all that is in sight does only that, and otherwise UnknownAccess.
func (t *Topic) OnlyAccess() inventory.Access {
	var all inventory.Access
	for _, use := range t.Uses {
		all |= use.Access
	}
	if all == inventory.ReadWrite || len(t.OtherUsers()) > 0 {
		return inventory.UnknownAccess
	}
	return all
}

// Select returns the topics that match one of some names and that one of some
// applications uses. An empty list allows all, and "*" stands for any text.
func (g *Graph) Select(names, applications []string) []*Topic {
	return slices.DeleteFunc(slices.Clone(g.Topics), func(t *Topic) bool {
		isUsed := len(applications) == 0 || slices.ContainsFunc(t.Uses, func(use Use) bool {
			return matchesAny(applications, use.Application)
		})
		return !isUsed || len(names) > 0 && !matchesAny(names, t.Name)
	})
}

func matchesAny(globs []string, text string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches, _ := path.Match(glob, text) // Text that is no glob can still be equal.
		return matches || glob == text
	})
}

// Applications returns the users of some topics, sorted.
func Applications(topics []*Topic) []string {
	names := []string{}
	for _, t := range topics {
		names = append(names, t.Users()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
