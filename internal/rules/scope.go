package rules

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Scope says how far a name is judged, and which names a rule judges. Each
// scope includes the ones before it.
type Scope uint8

// The scopes.
const (
	// Chosen is the topics whose name the user chose.
	Chosen Scope = iota
	// Created is the topics that will be created, whoever named them.
	Created
	// Requested is all that the broker will be asked for, legal or not.
	Requested
	// Background names are not judged. They appear only as the other half of a pair.
	Background
)

// ScopeByRole is how far a name is judged unless a run says otherwise.
func ScopeByRole(n *inventory.Name) Scope {
	switch {
	case n.Role == inventory.Existing, n.File.IsForeign():
		return Background
	case n.Role == inventory.Used:
		return Requested
	case n.Role == inventory.Derived || n.Cause() != nil:
		return Created
	}
	return Chosen
}

func (s *analysis) scopeOf(n *inventory.Name) Scope {
	if s.customScope == nil {
		return ScopeByRole(n)
	}
	return s.customScope(n)
}

func (s *analysis) judges(n *inventory.Name) bool { return s.scopeOf(n) != Background }

// isTopicWithin reports whether the name at an index is a topic within a scope.
func (s *analysis) isTopicWithin(i int, scope Scope) bool { return s.topicScope(i) <= scope }

func (s *analysis) topicScope(i int) Scope {
	n := &s.Names[i]
	switch {
	case n.Kind != inventory.Topic:
		return Background
	case s.traits[i]&isRefused != 0:
		return max(s.scopeOf(n), Requested)
	case s.traits[i]&isGenerated != 0:
		return max(s.scopeOf(n), Created)
	}
	return s.scopeOf(n)
}

// blameOrder ranks scopes as roles are ranked: of a pair, the later name is reported.
var blameOrder = [...]int{Background: 0, Chosen: 1, Requested: 2, Created: 3}

// sortByBlame orders names by a run's own scopes. The inventory is in the order of roles.
func (s *analysis) sortByBlame(names []*inventory.Name) {
	slices.SortStableFunc(names, func(a, b *inventory.Name) int {
		return cmp.Compare(blameOrder[s.scopeOf(a)], blameOrder[s.scopeOf(b)])
	})
}
