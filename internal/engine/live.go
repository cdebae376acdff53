package engine

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// JudgeLive is Judge for the names of a live cluster. revise may change the
// findings before the user's choices apply. No suppression or baseline entry is
// called unused, as a cluster says nothing about what the files need.
func JudgeLive(inv *inventory.Inventory, options Options, revise func([]rules.Finding) []rules.Finding) *Result {
	result := &Result{Inventory: inv, Findings: revise(rules.Run(inv, options.settings(inv))), Notices: options.Notices, Options: options}
	result.suppress()
	result.override()
	result.applyBaseline()
	result.Findings = slices.DeleteFunc(result.Findings, func(finding rules.Finding) bool {
		return finding.Rule == &rules.UnusedSuppression || finding.Rule == &rules.StaleBaseline
	})
	rules.Sort(result.Findings)
	result.Summarise()
	return result
}
