package engine

import (
	"slices"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// Proposal is a name that is in no file yet.
type Proposal struct {
	Name string
	// Conventions replace the config's.
	Conventions []*convention.Convention
	// Cluster, which may be nil, is where the topic would be.
	Cluster *config.Cluster
}

// Propose returns the findings on a new name alone, and the topic that has it
// already. The name must be among the inputs, under source.NamesPath.
func Propose(inputs []read.Input, proposal Proposal, options Options) (result *Result, taken *inventory.Name, err error) {
	inv, err := Load(inputs, options)
	if err != nil {
		return nil, nil, err
	}
	// The new name is in no file yet, so the paths have done their work.
	settings := *options.Config
	settings.Conventions, options.Config = nil, &settings
	for _, c := range proposal.Conventions {
		settings.Conventions = append(settings.Conventions, config.Scoped{Convention: c})
	}
	var cluster inventory.Cluster
	if proposal.Cluster != nil {
		cluster = proposal.Cluster.ID()
	}
	// All else counts as existing, so that a finding about a pair falls on the new name.
	isNew := func(other *inventory.Name) bool { return other.File != nil && other.File.Path == read.NamesPath }
	for i := range inv.Names {
		if other := &inv.Names[i]; isNew(other) {
			other.File.Cluster = cluster
		} else if other.Kind == inventory.Topic && other.Role != inventory.Used {
			if other.Role = inventory.Existing; other.Text == proposal.Name && taken == nil && !cluster.IsKnownToDiffer(other.Cluster()) {
				taken = new(*other)
			}
		}
	}
	inv.Sort()
	result = Judge(inv, options)
	result.Findings = slices.DeleteFunc(result.Findings, func(finding rules.Finding) bool {
		return finding.Subject.File.Path != read.NamesPath || finding.Rule.OnePerRun
	})
	result.Summarise()
	return result, taken, nil
}

// VerdictOn asks the rules again for what the broker refuses, as silencing a
// finding does not change the broker's mind.
func (r *Result) VerdictOn(name string) rules.Verdict {
	unsilenced := slices.DeleteFunc(rules.Run(r.Inventory, rules.Settings{}), func(f rules.Finding) bool { return f.Subject.Text != name })
	if rules.VerdictOf(unsilenced) == rules.Refused {
		return rules.Refused
	}
	return rules.VerdictOf(r.Findings)
}
