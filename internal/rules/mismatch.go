package rules

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

func mismatchExample(read string) string {
	return "-- people/application.properties --\nspring.kafka.template.default-topic=customer-changed\n" +
		"-- mail/application.properties --\nmp.messaging.incoming.in.connector=smallrye-kafka\nmp.messaging.incoming.in.topic=" + read
}

var topicMismatch = Rule{
	ID:            "topic-mismatch",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "One application uses a name that is nearly the one that the others use.",
	What: "Reports a topic that only one application uses and nothing declares, if a near miss of it is declared or is used " +
		"by other applications. Near misses are typos, plurals, case and separators. Versions, numbers, environments and " +
		"opposites differ on purpose. If each name has one user, the reader is reported. A plain typo of a declared name " +
		"is reported as undeclared-topic instead.",
	Why:  "The two names are two topics. The reader waits forever for records that go to the other one, and no error is logged.",
	Fix:  "Use the same name on both sides.",
	Bad:  mismatchExample("customers-changed"),
	Want: `warning at mail/application.properties:2:32 on "customers-changed"`,
	Good: mismatchExample("customer-changed"),
	CheckAll: func(r *Reporter) {
		for _, m := range r.nearMisses().mismatches {
			if isDefaultDeadLetters(m.meant) {
				r.Report(m.odd, m.describe) // The tool chose that name, so the other rules cannot improve it.
			} else {
				r.reportRenaming(m.odd, m.describe)
			}
		}
	},
}

// A mismatch is a use of a name, and a mention of the name that was probably meant.
type mismatch struct{ odd, meant *inventory.Name }

func (m mismatch) describe() Description {
	verbs := [...]string{"uses", "reads", "writes", "uses"}
	others := fmt.Sprintf("%s %s %s", glyph.Visible(userOf(m.meant)), verbs[m.meant.Access], glyph.Quote(m.meant.Text))
	if m.meant.Role != inventory.Used {
		others = "the topic is called " + glyph.Quote(m.meant.Text)
	}
	return Description{
		Message: fmt.Sprintf("%s %s %s, but %s", glyph.Visible(userOf(m.odd)), verbs[m.odd.Access], glyph.Quote(m.odd.Text), others),
		Help: "These are two topics, and nothing else uses or declares the first. " +
			"Records written to one never reach a reader of the other.",
		Suggestion: m.meant.Text,
		Related:    inventory.Subjects(m.meant),
	}
}

// nearMisses is shared by topic-mismatch and undeclared-topic, so that a pair gets one finding.
type nearMisses struct {
	// declaredTypos are the declared or existing names of which a used name is a typo.
	declaredTypos map[string][]*inventory.Name
	mismatches    map[string]mismatch
}

func (s *analysis) findNearMisses() nearMisses {
	index := s.usage()
	found := nearMisses{map[string][]*inventory.Name{}, map[string]mismatch{}}
	undeclared, count := spelling.NewTypoIndex[string](), 0
	for _, name := range index.names {
		if len(index.byName[name].undeclaredUses()) > 0 {
			undeclared.Add(name, name)
			count++
		}
	}
	if count == 0 {
		found.addMissedDeadLetters(s)
		return found
	}
	for i := range s.Names {
		if n := &s.Names[i]; createsTopic(n) && s.traits[i]&isRefused == 0 {
			found.compareWithOrigin(n, undeclared, index)
		}
	}
	styleCounts := map[string]int{}
	for _, name := range index.names {
		styleCounts[spelling.Style(name)]++
	}
	for _, name := range index.names {
		for odd := range undeclared.NearMissesFor(name) {
			if meant := index.byName[name]; isOddOneOut(index.byName[odd], meant, styleCounts) {
				found.add(index.byName[odd], meant.uses)
			}
		}
	}
	for name, m := range found.mismatches {
		if slices.ContainsFunc(found.declaredTypos[name], m.odd.IsComparedWith) {
			delete(found.mismatches, name)
		}
	}
	found.addMissedDeadLetters(s)
	return found
}

func (found nearMisses) compareWithOrigin(origin *inventory.Name, undeclared *spelling.TypoIndex[string], index *usageIndex) {
	for name := range undeclared.CandidatesFor(origin.Text) {
		switch {
		case isDeclaredOrExisting(origin) && spelling.IsTypo(name, origin.Text):
			found.declaredTypos[name] = append(found.declaredTypos[name], origin)
		case spelling.IsNearMiss(name, origin.Text):
			found.add(index.byName[name], []*inventory.Name{origin})
		}
	}
}

// add records a mismatch if the name has one user, no origin, and may be on the cluster of one of the meant mentions.
func (found nearMisses) add(odd *usage, meant []*inventory.Name) {
	name := odd.uses[0].Text
	if _, known := found.mismatches[name]; known || len(odd.origins) > 0 || odd.soleUser() == "" {
		return
	}
	use := odd.uses[max(slices.IndexFunc(odd.uses, func(n *inventory.Name) bool { return n.Access != inventory.UnknownAccess }), 0)]
	meant = slices.DeleteFunc(slices.Clone(meant), func(n *inventory.Name) bool { return !use.IsComparedWith(n) })
	if len(meant) > 0 {
		// The other end of the wire says most.
		other := slices.IndexFunc(meant, func(n *inventory.Name) bool { return n.Access&^use.Access != 0 })
		found.mismatches[name] = mismatch{use, meant[max(other, 0)]}
	}
}

// isOddOneOut says which of two used names to report. It is true for at most one order of a pair.
func isOddOneOut(odd, meant *usage, styleCounts map[string]int) bool {
	user := odd.soleUser()
	switch {
	case slices.ContainsFunc(meant.uses, func(n *inventory.Name) bool { return userOf(n) == user }):
		return false // An application that uses both names means both.
	case odd.access() == inventory.ReadWrite:
		return false // It is that application's own topic.
	case len(meant.origins) > 0 || meant.soleUser() == "":
		return true
	case !slices.ContainsFunc(meant.uses, func(n *inventory.Name) bool { return !n.File.IsForeign() }):
		return true // Only this repository's name can be changed here.
	}
	rank := [...]int{inventory.Read: 0, inventory.UnknownAccess: 1, inventory.Write: 2, inventory.ReadWrite: 3}
	if odd.access() != meant.access() {
		return rank[odd.access()] < rank[meant.access()]
	}
	oddCount, meantCount := styleCounts[spelling.Style(odd.uses[0].Text)], styleCounts[spelling.Style(meant.uses[0].Text)]
	if oddCount != meantCount {
		return oddCount < meantCount // The name that is written like the repository's other names is probably right.
	}
	return odd.uses[0].Compare(meant.uses[0].Span) > 0
}
