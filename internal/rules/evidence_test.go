package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestEvidenceAndSharedText(t *testing.T) {
	file := &inventory.File{Path: "a.go", Text: "a+b\nx.y\nx_y\nsend\nread\nsend\n"}
	mention := func(line int, evidence inventory.Evidence) inventory.Name {
		return inventory.Name{Value: file.Value(4*line, 4*line+3), Role: inventory.Used, Evidence: evidence}
	}
	call := func(start int, access inventory.Access) inventory.Name {
		n := mention(0, inventory.Certain)
		n.Access = access
		n.Facts = &inventory.Facts{UsedAt: file.Span(start, start+4)}
		return n
	}
	const likely, certain = inventory.Likely, inventory.Certain
	derived := mention(2, certain)
	derived.Role = inventory.Derived
	derived.Facts = &inventory.Facts{Cause: &inventory.Cause{From: derived.Value}}
	for want, names := range map[string][]inventory.Name{
		"1 names: warning a+b":                    {mention(0, likely)},
		"1 names: error a+b":                      {mention(0, likely), mention(0, certain)},
		"2 names: warning x.y":                    {mention(1, likely), mention(2, certain)},
		"2 names: warning x_y":                    {mention(1, likely), derived},
		"2 names: error x_y":                      {mention(1, certain), mention(2, certain)},
		"2 names: error a+b a.go:4 a.go:5 a.go:6": {call(22, inventory.Write), call(17, inventory.Read), call(12, inventory.Write)},
	} {
		inv := &inventory.Inventory{Names: names}
		inv.Sort()
		got := []string{fmt.Sprint(len(inv.Names), " names:")}
		for _, f := range Run(inv, Settings{}) {
			if f.Rule == &illegalCharacter || f.Rule == &metricCollision {
				got = append(got, f.Severity.String(), f.Subject.Text)
				for _, use := range f.Describe().Uses {
					got = append(got, use.Where())
				}
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
