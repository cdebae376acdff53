package change

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// An Edit is one name put in the place of another.
type Edit struct{ Old, New *inventory.Name }

// EditsInPlace finds where exactly one name went and one came, between the same
// neighbours in one file and under the same label.
func EditsInPlace(before, now []*inventory.Name, label func(*inventory.Name) string) (edits []Edit) {
	type listing struct {
		path, root string
		cluster    inventory.Cluster
	}
	listings := map[listing]*[2][]*inventory.Name{}
	for side, names := range [][]*inventory.Name{before, now} {
		for _, n := range names {
			key := listing{n.File.Path, rootOf(n), n.Cluster()}
			key.cluster.Environment = n.Environment()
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
		came := gapsOf(sides[1], TextsOf(sides[0]), label)
		for at, gone := range gapsOf(sides[0], TextsOf(sides[1]), label) {
			if added := came[at]; len(gone) == 1 && len(added) == 1 {
				edits = append(edits, Edit{gone[0], added[0]})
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

// TextsOf returns the set of some names' texts.
func TextsOf(names []*inventory.Name) map[string]bool {
	texts := make(map[string]bool, len(names))
	for _, n := range names {
		texts[n.Text] = true
	}
	return texts
}
