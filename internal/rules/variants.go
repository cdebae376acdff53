package rules

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// spellings is what has been seen of one name that is spelled in several ways.
type spellings struct {
	// accepted are the spellings that conflict with no earlier one: at most a
	// few for each cluster, which keeps the search linear.
	accepted []*inventory.Name
	// refused are the first few others.
	refused []*inventory.Name
}

// reportVariants reports each name that has the key of an earlier name and
// another spelling. A name that repeats the first spelling is not at fault.
func (r *Reporter) reportVariants(names []*inventory.Name, key func(string) string, describe func(n, rival *inventory.Name) Description) {
	if !slices.ContainsFunc(names, func(n *inventory.Name) bool { return n.Text != names[0].Text }) {
		return
	}
	byKey := map[string]*spellings{}
	for _, n := range names {
		k := key(n.Text)
		seen := byKey[k]
		if seen == nil {
			seen = &spellings{}
			byKey[k] = seen
		}
		rival := seen.admit(n)
		if rival != nil && r.judges(n) {
			earlier := seen.refused
			r.reportRenaming(n, func() Description {
				d := describe(n, rival)
				d.MarksShowDifference = true
				d.Related = append(d.Related, rival.Subject())
				for _, other := range earlier {
					if other.Text != n.Text && mayConflict(other, n) && len(d.Related) < maxRelated {
						d.Related = append(d.Related, other.Subject())
					}
				}
				return d
			})
		}
	}
}

// admit records n, and returns the earlier name that conflicts with it, if any.
func (s *spellings) admit(n *inventory.Name) *inventory.Name {
	var rival *inventory.Name
	known := false
	for _, earlier := range s.accepted {
		if earlier.Text == n.Text {
			known = known || earlier.Cluster() == n.Cluster() && earlier.IsComparedWith(n)
		} else if rival == nil && mayConflict(earlier, n) {
			rival = earlier
		}
	}
	switch {
	case rival == nil && !known:
		s.accepted = append(s.accepted, n)
	case rival != nil && len(s.refused) < maxRelated &&
		!slices.ContainsFunc(s.refused, func(other *inventory.Name) bool { return other.Text == n.Text }):
		s.refused = append(s.refused, n)
	}
	return rival
}
