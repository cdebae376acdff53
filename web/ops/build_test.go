package ops

import (
	"slices"
	"strings"
	"testing"
)

func mustBuild(t *testing.T, settings Settings, template int, values map[string]string) buildAnswer {
	t.Helper()
	answer, err := buildName(buildRequest{settings, template, values})
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestBuildDraftsAnUnfinishedName(t *testing.T) {
	answer := mustBuild(t, Settings{Convention: "five-field"}, 0, map[string]string{"domain": "Sales", "event": "paid", "other": "x"})
	var draft string
	for _, part := range answer.Parts {
		draft += drawn(part.Text)
		if part.Absent {
			draft += "{" + part.Field + "}"
		}
	}
	if draft != "Sales.{service}.{entity}.paid.{version}" || answer.Built != nil || answer.Advice {
		t.Errorf("the draft is %q, and the name %+v", draft, answer.Built)
	}
	for _, field := range answer.Fields {
		if (field.Fault != "") != (field.Name == "domain") {
			t.Errorf("the fault of %s is %q", field.Name, field.Fault)
		}
	}
}

func TestBuildJudgesTheName(t *testing.T) {
	for name, c := range map[string]struct {
		settings Settings
		verdict  string
		taken    bool
	}{
		"advice raises no alarm":    {Settings{}, "fine", false},
		"a set convention does":     {Settings{Convention: "recommended"}, "risky", false},
		"a taken name":              {Settings{Existing: "sales.orders"}, "fine", true},
		"a collision":               {Settings{Existing: "sales_orders"}, "refused", false},
		"a silenced collision":      {Settings{Existing: "sales_orders", Config: "version: 1\nrules: {metric-collision: off}"}, "refused", false},
		"others' faults stay apart": {Settings{Existing: "a.b\na_b"}, "fine", false},
	} {
		built := mustBuild(t, c.settings, 0, map[string]string{"domain": "sales", "subject": "orders"}).Built
		if built.Name != "sales.orders" || built.Verdict != c.verdict || built.Taken != c.taken || built.Compared != (c.settings.Existing != "") {
			t.Errorf("%s: got %+v", name, built)
		}
	}
}

func TestBuildOffersTheConventionsOfTheFolder(t *testing.T) {
	const config = "version: 1\nconventions:\n  - {template: \"shop.{thing}\", paths: [shop]}\n  - {template: \"bank.{thing}\", paths: [bank]}\n"
	for _, c := range []struct {
		folder   string
		template int
		want     string
	}{{"", 0, "shop.x"}, {"", 1, "bank.x"}, {"", 7, "shop.x"}, {"", -1, "shop.x"}, {"bank", 0, "bank.x"}} {
		built := mustBuild(t, Settings{Config: config, Folder: c.folder}, c.template, map[string]string{"thing": "x"}).Built
		if built.Name != c.want || built.Verdict != "fine" {
			t.Errorf("%+v: got %+v", c, built)
		}
	}
	if !mustBuild(t, Settings{Config: config, Folder: "farm"}, 0, nil).Advice {
		t.Error("a folder that no convention covers should get advice")
	}
}

func TestBudgetEndsAtEachLimit(t *testing.T) {
	for id, longest := range map[string]int{"broker": 249, "mirror": 247, "streams": 235, "move": 213} {
		for _, length := range []int{1, longest, longest + 1} {
			budget := budgetFor(strings.Repeat("a", length), nil)
			got := budget[slices.IndexFunc(budget, func(a allowance) bool { return a.ID == id })]
			if got.Fits != (length <= longest) || length+got.Added+got.Room != got.Limit {
				t.Errorf("at %d characters: %+v", length, got)
			}
		}
	}
}
