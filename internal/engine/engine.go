// Package engine is the pipeline: read, derive, judge. The command line, the
// page and the library all come through here. It touches no network and no
// file but those that it is given.
package engine

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/source"
)

// Options are all the choices of one run.
type Options struct {
	Source source.Options
	rules.Settings
	// Notices are passed on to the result.
	Notices []string
}

// Result is what a run found.
type Result struct {
	Inventory *inventory.Inventory
	// Findings are sorted, errors first.
	Findings []rules.Finding
	Summary  Summary
	// Notices are what the user should know about the run itself.
	Notices []string

	strict bool
}

// Load reads inputs into a sorted inventory.
func Load(inputs []source.Input, options Options) (*inventory.Inventory, error) {
	inv, err := source.Load(inputs, options.Source)
	if err != nil {
		return nil, err
	}
	inv.Sort()
	return inv, nil
}

// Check reads inputs and judges them.
func Check(inputs []source.Input, options Options) (*Result, error) {
	inv, err := Load(inputs, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Inventory: inv, Findings: rules.Run(inv, options.Settings), Notices: options.Notices, strict: options.Strict}
	rules.Sort(result.Findings)
	result.Summary = summarise(inv, result.Findings)
	for _, input := range inputs {
		result.Summary.Compared = result.Summary.Compared || input.Existing
	}
	if notice := options.KafkaVersion.Notice(); notice != "" {
		result.Notices = append(result.Notices, notice)
	}
	return result, nil
}

// Fails reports whether a finding is at least as severe as threshold, or a
// strict run left something unchecked.
func (r *Result) Fails(threshold rules.Severity) bool {
	return r.strict && len(r.Inventory.Unchecked)+len(r.Inventory.Unreadable) > 0 ||
		len(r.Findings) > 0 && r.Findings[0].Severity >= threshold
}
