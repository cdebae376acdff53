package rules

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
)

func TestConventionRules(t *testing.T) {
	// Each want is the severity, the marked text and the suggestion.
	for _, test := range []struct {
		rule                *Rule
		presets, name, want string
	}{
		{&conventionRule, "", "orders", ""},
		{&conventionRule, "five-field internal", "a.b.c", ""},
		{&conventionRule, "five-field", "app-totals-changelog", ""},
		{&conventionRule, "internal", "a.B.c", "error B a.b.c"},
		{&missingVersion, "recommended", "a.b", "warning b a.b.v1"},
		{&missingVersion, "recommended", "a.b-v2", "warning b-v2 a.b.v2"},
		{&missingVersion, "recommended", "a.b.2", ""},
		{&missingVersion, "recommended", "orders", ""},
		{&missingVersion, "recommended internal", "a.b.c", ""},
		{&volatileWord, "", "a.team-blue.b", "warning team-blue"},
		{&volatileWord, "", "ordersTeamBlue", "warning TeamBlue"},
		{&volatileWord, "", "a_team_blue", "warning team_blue"},
		{&volatileWord, "", "steam-blue.team-blues", ""},
		{&volatileWord, "five-field", "a.team-blue.c.d.v1", "warning team-blue"},
		{&volatileWord, "", "a.checkout", ""},
		{&volatileWord, "recommended", "a.checkout.v1", "note checkout"},
		{&volatileWord, "recommended", "a.checkout-done.v1", ""},
		{&volatileWord, "five-field", "a.checkout.c.d.v1", ""},
		{&volatileWord, "five-field", "a.checkout.c.d", ""},
	} {
		file, other := &inventory.File{Path: "topics.txt", Text: test.name}, &inventory.File{Path: "app", Text: "checkout"}
		inv := &inventory.Inventory{Files: []*inventory.File{file}, Applications: []inventory.Value{other.Value(0, len(other.Text))}}
		inv.Add(inventory.Name{Value: file.Value(0, len(file.Text)), Role: inventory.Declared})
		settings := Settings{VolatileWords: []string{"team-blue"}, Conventions: map[*inventory.File][]*convention.Convention{}}
		for preset := range strings.FieldsSeq(test.presets) {
			c, err := convention.Compile(convention.Spec{Preset: preset})
			if err != nil {
				t.Fatal(err)
			}
			settings.Conventions[file] = append(settings.Conventions[file], c)
		}
		got := ""
		for _, finding := range Run(inv, settings) {
			if d := finding.Describe(); finding.Rule == test.rule {
				got += strings.TrimSpace(finding.Severity.String() + " " + d.Place(finding.Subject).Raw() + " " + d.Suggestion)
			}
		}
		if got != test.want {
			t.Errorf("%s on %q under %q: got %q, want %q", test.rule.ID, test.name, test.presets, got, test.want)
		}
	}
}
