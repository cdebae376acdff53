package inventory

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/topicvet/topicvet/internal/support/few"
)

// This file merges the mentions that lead to one written text. Two readers, two keys
// with one placeholder, or two calls with one constant can do that.

// withoutAbsorbed drops each likely name whose text is also that of a better known name.
func withoutAbsorbed(names []Name) []Name {
	confirmUses(names)
	names = absorb(names, func(n *Name) bool { return n.Evidence == Likely })
	return absorb(names, func(n *Name) bool { return n.Is(TemplateInput) })
}

// confirmUses makes a likely read or write certain if another mention proves that its text is a name.
// It would otherwise be absorbed, and its access and its application would be lost.
func confirmUses(names []Name) {
	uses := map[Value][]*Name{}
	for i := range names {
		if n := &names[i]; n.Evidence == Likely && n.Access != UnknownAccess && len(n.Uses()) > 0 {
			uses[n.Value] = append(uses[n.Value], n)
		}
	}
	for i := 0; i < len(names) && len(uses) > 0; i++ {
		proof := &names[i]
		if proof.Evidence == Likely || proof.Role == Derived || proof.Is(TemplateInput) {
			continue
		}
		for _, use := range uses[proof.Value] {
			if use.Kind == proof.Kind {
				use.Evidence = proof.Evidence
			}
		}
		delete(uses, proof.Value)
	}
}

// absorb drops the weak names that overlap one that is not weak.
func absorb(names []Name, isWeak func(*Name) bool) []Name {
	strong := map[*File][]Span{}
	for i := range names {
		if isWeak(&names[i]) {
			strong[names[i].File] = nil
		}
	}
	if len(strong) == 0 {
		return names
	}
	for i := range names {
		n := &names[i]
		if spans, matters := strong[n.File]; matters && !isWeak(n) && n.Role != Derived {
			strong[n.File] = append(spans, n.Span)
		}
	}
	for _, spans := range strong {
		few.Sort(spans, Span.Compare)
		for i := 1; i < len(spans); i++ {
			spans[i].End = max(spans[i].End, spans[i-1].End) // Only the last span before a place then needs a look.
		}
	}
	return slices.DeleteFunc(names, func(n Name) bool {
		spans := strong[n.File]
		before := sort.Search(len(spans), func(i int) bool { return spans[i].Start >= n.End })
		return before > 0 && spans[before-1].End > n.Start && isWeak(&n)
	})
}

// mergeRepeatedUses leaves one name for each place, application and access.
func mergeRepeatedUses(sorted []Name) []Name {
	kept := 0
	ownsFacts := false
	for i := range sorted {
		n := &sorted[i]
		if kept > 0 && n.Role == Used && n.repeats(&sorted[kept-1]) {
			ownsFacts = sorted[kept-1].merge(n, ownsFacts)
			continue
		}
		if kept != i {
			sorted[kept] = *n
		}
		kept++
		ownsFacts = false
	}
	return sorted[:kept]
}

func (n *Name) repeats(earlier *Name) bool {
	if n.Value != earlier.Value || n.Role != earlier.Role || n.Is(Changed) != earlier.Is(Changed) || compareUsers(n, earlier) != 0 {
		return false
	}
	// A text that is itself both read and written is one mention. Two calls are two.
	return n.Access == earlier.Access || n.Access == UnknownAccess || n.UsedAt() == earlier.UsedAt()
}

// merge adds a repeat's access and uses. Facts may be shared, so they are copied before the
// first change. It reports whether the name now has facts of its own.
func (n *Name) merge(repeat *Name, ownsFacts bool) bool {
	n.Access |= repeat.Access
	n.Flags |= repeat.Flags & ApplicationID
	uses := repeat.Uses()
	if len(uses) == 0 {
		return ownsFacts
	}
	if !ownsFacts {
		facts := *cmp.Or(n.Facts, repeat.Facts)
		facts.AlsoUsedAt = slices.Clone(facts.AlsoUsedAt)
		n.Facts = &facts
	}
	if n.Facts.UsedAt.File == nil {
		n.Facts.UsedAt = uses[0]
	}
	n.Facts.AlsoUsedAt = append(n.Facts.AlsoUsedAt, uses...)
	return true
}

// compareUsers orders the mentions of one text by kind, cluster and application.
func compareUsers(a, b *Name) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Cluster().String(), b.Cluster().String()),
		strings.Compare(a.applicationName(), b.applicationName()))
}

func (n *Name) applicationName() string {
	if application := n.Application(); application != nil {
		return application.Name
	}
	return ""
}
