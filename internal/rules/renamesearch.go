package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

type resourceKey struct {
	folder, format, resource string
	cluster                  inventory.Cluster
}

// editsOfResources finds the resources that stay while their topic changes.
func editsOfResources(before, now []*inventory.Name) (edits []edit) {
	isAnonymous := func(n *inventory.Name) bool { return n.Declaration() == nil || n.Declaration().Resource == "" }
	sides := [2][]*inventory.Name{slices.DeleteFunc(slices.Clone(before), isAnonymous), slices.DeleteFunc(slices.Clone(now), isAnonymous)}
	// Environments repeat a resource, so the nearest match goes first. Only in
	// Terraform is the folder part of what a resource is.
	for _, moved := range []bool{false, true} {
		matches := map[resourceKey][2][]*inventory.Name{}
		for side, names := range sides {
			for _, n := range names {
				key := resourceKey{n.File.Folder(), n.Declaration().Format, n.Declaration().Resource, n.Cluster()}
				if moved && n.Declaration().Owner != terraform {
					key.folder = ""
				}
				match := matches[key]
				match[side] = append(match[side], n)
				matches[key] = match
			}
		}
		sides = [2][]*inventory.Name{}
		for _, match := range matches {
			gone, added := without(match[0], textsOf(match[1])), without(match[1], textsOf(match[0]))
			if len(gone) == 1 && len(added) == 1 {
				edits = append(edits, edit{gone[0], added[0]})
			} else {
				sides[0], sides[1] = append(sides[0], gone...), append(sides[1], added...)
			}
		}
	}
	return edits
}

// topicsOfUneditedResources returns the topics of resources that were not edited. If one has
// an edit's old name, Terraform may have been told of a move.
func topicsOfUneditedResources(edits []edit, now []*inventory.Name) map[resourceKey]bool {
	edited, held := map[*inventory.Name]bool{}, map[resourceKey]bool{}
	for _, e := range edits {
		edited[e.new] = true
	}
	for _, n := range now {
		if n.Declaration() != nil && !edited[n] {
			held[resourceKey{folder: n.File.Folder(), cluster: n.Cluster(), resource: n.Text}] = true
		}
	}
	return held
}

// editsInPlace finds where exactly one name went and one came, between the same
// neighbours in one file and under the same label.
func editsInPlace(before, now []*inventory.Name, label func(*inventory.Name) string) (edits []edit) {
	type listing struct {
		path    string
		cluster inventory.Cluster
	}
	listings := map[listing]*[2][]*inventory.Name{}
	for side, names := range [][]*inventory.Name{before, now} {
		for _, n := range names {
			key := listing{n.File.Path, n.Cluster()}
			if listings[key] == nil {
				listings[key] = &[2][]*inventory.Name{}
			}
			listings[key][side] = append(listings[key][side], n)
		}
	}
	for _, sides := range listings {
		if slices.EqualFunc(sides[0], sides[1], func(a, b *inventory.Name) bool { return a.Text == b.Text }) {
			continue
		}
		came := gapsOf(sides[1], textsOf(sides[0]), label)
		for at, gone := range gapsOf(sides[0], textsOf(sides[1]), label) {
			if added := came[at]; len(gone) == 1 && len(added) == 1 {
				edits = append(edits, edit{gone[0], added[0]})
			}
		}
	}
	return edits
}

// A gap is the place between two names that stay.
type gap struct{ above, below, label string }

func gapsOf(names []*inventory.Name, stays map[string]bool, label func(*inventory.Name) string) map[gap][]*inventory.Name {
	slices.SortStableFunc(names, func(a, b *inventory.Name) int { return cmp.Compare(a.Start, b.Start) })
	gaps, above, start := map[gap][]*inventory.Name{}, "", 0
	for i := 0; i <= len(names); i++ {
		below := ""
		if i < len(names) {
			below = names[i].Text
			if !stays[below] {
				continue
			}
		}
		for _, n := range names[start:i] {
			at := gap{above, below, label(n)}
			gaps[at] = append(gaps[at], n)
		}
		above = below
		start = i + 1
	}
	return gaps
}

// settingOf returns the word before a name on its line, which is mostly its key.
func settingOf(n *inventory.Name) string {
	const punctuation = " \t:=\"'"
	lead := strings.TrimRight(n.File.Text[:n.Start], punctuation)
	return lead[strings.LastIndexAny(lead, punctuation+"\n{,")+1:]
}

func namesWhere(inv *inventory.Inventory, wanted func(*inventory.Name) bool) (names []*inventory.Name) {
	for i := range inv.Names {
		if n := &inv.Names[i]; wanted(n) {
			names = append(names, n)
		}
	}
	return names
}

func textsOf(names []*inventory.Name) map[string]bool {
	texts := make(map[string]bool, len(names))
	for _, n := range names {
		texts[n.Text] = true
	}
	return texts
}

func without(names []*inventory.Name, texts map[string]bool) []*inventory.Name {
	return slices.DeleteFunc(slices.Clone(names), func(n *inventory.Name) bool { return texts[n.Text] })
}
