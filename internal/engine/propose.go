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
	settings.Conventions = nil
	options.Config = &settings
	for _, c := range proposal.Conventions {
		settings.Conventions = append(settings.Conventions, config.Scoped{Convention: c})
	}
	var cluster inventory.Cluster
	if proposal.Cluster != nil {
		cluster = proposal.Cluster.ID()
	}
	for i := range inv.Names {
		n := &inv.Names[i]
		switch {
		case n.File.Path == read.NamesPath:
			n.File.Cluster = cluster
		case taken == nil && n.Text == proposal.Name && n.Kind == inventory.Topic && n.Role != inventory.Used &&
			!cluster.IsKnownToDiffer(n.Cluster()):
			taken = n
		}
	}
	options.ScopeOf = scopeInProposal
	options.Reports = func(subject inventory.Subject) bool { return subject.File.Path == read.NamesPath }
	return Judge(inv, options), taken, nil
}

// scopeInProposal makes a finding about a pair of topics fall on the new name.
func scopeInProposal(n *inventory.Name) rules.Scope {
	if n.File.Path == read.NamesPath || n.Role == inventory.Used {
		return rules.ScopeByRole(n)
	}
	return rules.Background
}

// VerdictOn asks the rules again for what the broker refuses, as silencing a
// finding does not change the broker's mind.
func (r *Result) VerdictOn(name string) rules.Verdict {
	unsilenced := rules.Run(r.Inventory, rules.Settings{ScopeOf: r.Options.ScopeOf})
	unsilenced = slices.DeleteFunc(unsilenced, func(f rules.Finding) bool { return f.Subject.Text != name })
	if rules.VerdictOf(unsilenced) == rules.Refused {
		return rules.Refused
	}
	return rules.VerdictOf(r.Findings)
}
