package ops

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/topic"
)

// markExisting notes each declared topic that the cluster already has.
func markExisting(entries []entry, inv *inventory.Inventory) {
	existing := map[string]*inventory.Name{}
	for i := range inv.Names {
		if n := &inv.Names[i]; n.Role == inventory.Existing && n.Kind == inventory.Topic {
			existing[n.Text] = n
		}
	}
	if len(existing) == 0 {
		return
	}
	for i, e := range entries {
		if !e.listed || e.subject.Name.Kind != inventory.Topic || !e.subject.HasRole(inventory.Declared) {
			continue
		}
		other := existing[e.subject.Text]
		entries[i].exists = other != nil && other.MayShareCluster(e.subject.Name)
	}
}

// rivalOf returns a topic, other than renamed, that has the candidate name or collides with it.
func rivalOf(candidate string, renamed *inventory.Name, inv *inventory.Inventory) *inventory.Name {
	// Comparing the lengths and the first and last bytes saves most of the work on a long list.
	mayCollide := func(text string) bool {
		isSame := func(i int) bool { return text[i] == candidate[i] || text[i] == '.' || text[i] == '_' }
		return len(text) == len(candidate) && isSame(0) && isSame(len(text)-1)
	}
	at := slices.IndexFunc(inv.Names, func(n inventory.Name) bool {
		return mayCollide(n.Text) && n.Kind == inventory.Topic && n.Role != inventory.Used && n.Text != renamed.Text &&
			topic.CollisionKey(n.Text) == topic.CollisionKey(candidate) && n.MayShareCluster(renamed)
	})
	if at < 0 {
		return nil
	}
	return &inv.Names[at]
}
