package engine

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// A suppression is unused, or a baseline entry stale, only if this run would
// have had the finding.

// backgroundFiles returns the files that only say what a cluster has. Their
// names are not judged, so they show nothing to be unused or stale.
func (r *Result) backgroundFiles() map[*inventory.File]bool {
	background := map[*inventory.File]bool{}
	var last *inventory.File
	for i := range r.Inventory.Names {
		if n := &r.Inventory.Names[i]; n.File != last && n.Role != inventory.Derived {
			last = n.File
			background[n.File] = r.Options.isBackground(n)
		}
	}
	return background
}

// comparesFiles takes any id, as a baseline may hold one that is no rule's.
func comparesFiles(id string) bool {
	rule := rules.ByID(id)
	return rule != nil && rule.ComparesFiles
}

// couldFire reports whether this run looked for a rule's findings at all.
func (r *Result) couldFire(id string) bool {
	if severity, overridden := r.Options.Config.Severities[id]; overridden && severity == rules.Off {
		return false
	}
	switch rule := rules.ByID(id); {
	case rule == nil, rule.Needs == rules.NeedsNothing:
		return true
	case rule.Needs == rules.NeedsConvention:
		return len(r.Options.Config.Conventions) > 0
	default:
		return rule.Needs == rules.NeedsStrict && r.Options.Strict
	}
}
