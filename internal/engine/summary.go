package engine

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// Summary counts what was checked and found.
type Summary struct {
	Files int `json:"files"`
	// Names counts the mentions of declared and used names; Existing and Derived the others.
	Names int `json:"names"`
	// Topics and Groups count the distinct ones among Names.
	Topics   int `json:"topics"`
	Groups   int `json:"groups"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`

	Existing  int `json:"existing"`
	Derived   int `json:"derived"`
	Unchecked int `json:"unchecked"`
	// Unread counts the whole files and folders among Unchecked.
	Unread int `json:"unread"`
	// Trimmed counts listed names that had space around them.
	Trimmed int `json:"trimmed"`
	// Suppressed and Baselined count the findings that are hidden.
	Suppressed int `json:"suppressed"`
	Baselined  int `json:"baselined"`
	// Old counts the findings that are hidden because an earlier state had them.
	Old int `json:"old"`
	// Compared is whether the names were held against a cluster's.
	Compared bool           `json:"compared_with_cluster"`
	ByRule   map[string]int `json:"by_rule"`
}

// summarise adds the counts of what is left to those of what was hidden.
func (r *Result) summarise() {
	inv, findings, hidden := r.Inventory, r.Findings, r.Summary
	s := Summary{
		Unchecked: len(inv.Unchecked), Suppressed: hidden.Suppressed, Baselined: hidden.Baselined, Old: hidden.Old,
		Compared: r.Options.compared || r.Options.Live != nil, ByRule: map[string]int{},
	}
	for _, file := range inv.Files {
		if !file.Virtual && !file.Unread {
			s.Files++
		}
	}
	_, s.Unread = inv.CountUnchecked()
	for i := range inv.Names {
		n := &inv.Names[i]
		switch {
		case n.File.IsForeign():
		case r.Options.isBackground(n):
			s.Existing++
		case n.Role == inventory.Derived:
			s.Derived++
		default:
			s.Names++
		}
		if n.Is(inventory.Trimmed) {
			s.Trimmed++
		}
	}
	s.Topics, s.Groups = countDistinct(inv.Names, r.isUnique, func(n *inventory.Name) bool {
		return n.Role != inventory.Derived && !r.Options.isBackground(n)
	})
	bySeverity := [...]*int{rules.Note: &s.Notes, rules.Warning: &s.Warnings, rules.Error: &s.Errors}
	for _, finding := range findings {
		*bySeverity[finding.Severity]++
		s.ByRule[finding.Rule.ID]++
	}
	r.Summary = s
}
