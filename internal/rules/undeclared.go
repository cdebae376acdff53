package rules

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

var undeclaredTopic = Rule{
	ID:            "undeclared-topic",
	Severity:      Warning,
	Needs:         NeedsStrict,
	ComparesFiles: true,
	Summary:       "A topic is used but not declared.",
	What: "Reports a used topic that is a likely typo of a declared or existing name. A different number, such as .v2 and " +
		".v3, is not a typo. Topics are often declared elsewhere, so other undeclared topics are reported only with " +
		"--strict.",
	Why:      "If the topic does not exist, a consumer waits forever, and a producer fails or auto-creates it.",
	Fix:      "Correct the name, or declare the topic.",
	Bad:      "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scnas",
	Want:     `warning at app.properties:1:37 on "parcel-scnas"`,
	Good:     "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scans",
	CheckAll: checkUndeclared,
}

func checkUndeclared(r *Reporter) {
	uses := r.undeclaredUses()
	if len(uses) == 0 {
		return
	}
	index := spelling.NewTypoIndex[string]()
	for i, n := range uses {
		if i == 0 || uses[i-1].Text != n.Text {
			index.Add(n.Text, n.Text)
		}
	}
	meant := map[string][]*inventory.Name{}
	for i := range r.Names {
		if n := &r.Names[i]; n.Kind == inventory.Topic && n.Role <= inventory.Declared && r.traits[i]&isRefused == 0 {
			for used := range index.TyposFor(n.Text) {
				meant[used] = append(meant[used], n)
			}
		}
	}
	for _, n := range uses {
		i := slices.IndexFunc(meant[n.Text], n.IsComparedWith)
		if i < 0 && !r.Strict {
			continue
		}
		r.reportRenaming(n, func() Description {
			d := Description{
				Message: "nothing declares " + glyph.Quote(n.Text),
				Help:    "If it does not exist, a consumer waits forever, and a producer fails or auto-creates it.",
			}
			if i >= 0 {
				near := meant[n.Text][i]
				d.Message += ", which is similar to " + glyph.Quote(near.Text)
				d.Suggestion, d.Related = near.Text, inventory.Subjects(near)
			}
			return d
		})
	}
}

// undeclaredUses returns, sorted by name, the legal topics in use that nothing makes.
func (s *analysis) undeclaredUses() []*inventory.Name {
	byName := map[string][]*inventory.Name{}
	for n, traits := range s.topics(Requested) {
		if n.Role == inventory.Used && traits&isRefused == 0 && wellknown.Tool(n.Text) == "" {
			byName[n.Text] = append(byName[n.Text], n)
		}
	}
	for i := 0; i < len(s.Names) && len(byName) > 0; i++ {
		if n := &s.Names[i]; n.Kind == inventory.Topic && n.Role != inventory.Used && byName[n.Text] != nil {
			byName[n.Text] = slices.DeleteFunc(byName[n.Text], n.MayShareCluster)
		}
	}
	var uses []*inventory.Name
	for _, mentions := range byName {
		uses = append(uses, mentions...)
	}
	slices.SortStableFunc(uses, func(a, b *inventory.Name) int { return strings.Compare(a.Text, b.Text) })
	return uses
}
