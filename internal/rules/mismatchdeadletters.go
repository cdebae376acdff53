package rules

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// addMissedDeadLetters finds the readers of a near miss of a default dead-letter topic, such as orders.DLT for orders-dlt.
// The general search leaves them out: one name looks like a tool's own, and the other is often created by nothing.
func (found nearMisses) addMissedDeadLetters(s *analysis) {
	defaults, count := spelling.NewTypoIndex[*inventory.Name](), 0
	for i := range s.Names {
		if n := &s.Names[i]; isDefaultDeadLetters(n) && s.traits[i]&isRefused == 0 {
			defaults.Add(n.Text, n)
			count++
		}
	}
	if count == 0 {
		return
	}
	isFed := map[string]bool{}
	for i := range s.Names {
		if n := &s.Names[i]; n.Kind == inventory.Topic && (n.Role != inventory.Used || n.Access&inventory.Write != 0) {
			isFed[n.Text] = true
		}
	}
	for n, traits := range s.topics(Requested) {
		_, isKnown := found.mismatches[n.Text]
		isReader := n.Kind == inventory.Topic && n.Access == inventory.Read && traits&isRefused == 0
		if !isReader || isKnown || isFed[n.Text] || slices.ContainsFunc(found.declaredTypos[n.Text], n.IsComparedWith) {
			continue
		}
		for meant := range defaults.NearMissesFor(n.Text) {
			if n.IsComparedWith(meant) {
				found.mismatches[n.Text] = mismatch{n, meant}
				break
			}
		}
	}
}

func isDefaultDeadLetters(n *inventory.Name) bool {
	return n.Ownership() != nil && n.Ownership().Purpose == inventory.DeadLetters
}
