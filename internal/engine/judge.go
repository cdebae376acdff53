package engine

import (
	"slices"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/edition"
)

// Judge applies the rules to a sorted inventory, and then the user's choices
// of what to hear about. Every run ends here.
func Judge(inv *inventory.Inventory, options Options) *Result {
	result := runRules(inv, options)
	if edition.Light || options.before == nil {
		result.applyBaseline()
	} else {
		result.keepOnlyNew()
	}
	if !edition.Light && options.Live != nil {
		result.mergeBrokerDefaults()
	}
	result.listHiddenUnreadable()
	if options.Reports != nil {
		result.Findings = slices.DeleteFunc(result.Findings, func(f rules.Finding) bool { return !options.Reports(f.Subject) })
	}
	rules.Sort(result.Findings)
	if options.Live == nil { // A topic that exists cannot be renamed, so a new name is no fix.
		result.Findings, result.Folded = rules.FoldSameFix(result.Findings)
	}
	result.summarise()
	result.Notices = slices.Concat(options.Notices, inv.Notices, unmatchedExtractors(inv, options), unmatchedPrincipals(inv, options))
	if notice := options.Version().Notice(); notice != "" {
		result.Notices = append(result.Notices, notice)
	}
	if failure := result.strictFailure(); failure != "" {
		result.Notices = append(result.Notices, failure)
	}
	return result
}

// mergeBrokerDefaults comes after the suppressions and the baseline, and applies them again,
// so that the user can accept either one topic's finding or the merged one.
func (r *Result) mergeBrokerDefaults() {
	r.Findings, r.Folded = r.Options.Live.MergeDefaults(r.Findings)
	r.suppress()
	r.applyBaseline()
}

// runRules returns the findings that no suppression silences, at the user's severities.
func runRules(inv *inventory.Inventory, options Options) *Result {
	result := &Result{Inventory: inv, Changes: options.changes, Options: options}
	result.Findings, result.isUnique = rules.RunAndFindUnique(inv, options.settings(inv))
	result.suppress()
	result.applySeverities()
	return result
}

func (o *Options) settings(inv *inventory.Inventory) rules.Settings {
	settings := rules.Settings{
		KafkaVersion: o.Version(), Strict: o.Strict, VolatileWords: o.Config.VolatileWords, Severities: o.Config.Severities,
		Conventions: map[*inventory.File][]*convention.Convention{}, MaxLength: map[inventory.Cluster]int{},
		Changes: o.changes, Limits: o.Config.Limits, ClusterLimits: map[string]rules.Limits{},
		Before: o.before, Renumbered: o.renumbered, ScopeOf: o.ScopeOf, Live: o.Live, StatedPrincipals: o.Config.Principals,
	}
	for _, file := range inv.Files {
		if conventions := o.Config.ConventionsFor(file.Path); conventions != nil {
			settings.Conventions[file] = conventions
		}
	}
	for _, cluster := range o.Config.Clusters {
		if len(cluster.Limits) > 0 {
			settings.ClusterLimits[cluster.Name] = cluster.Limits
		}
		if cluster.MaxLength > 0 {
			settings.MaxLength[cluster.ID()] = cluster.MaxLength
		}
	}
	return settings
}

// isBackground reports whether the run leaves a name unjudged.
func (o *Options) isBackground(n *inventory.Name) bool {
	if o.ScopeOf == nil {
		return rules.ScopeByRole(n) == rules.Background
	}
	return o.ScopeOf(n) == rules.Background
}

func (r *Result) applySeverities() {
	severities := r.Options.Config.Severities
	if len(severities) == 0 {
		return
	}
	for i := range r.Findings {
		if severity, ok := severities[r.Findings[i].Rule.ID]; ok {
			r.Findings[i].SetSeverity(severity)
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) bool { return finding.Severity == rules.Off })
}

// Fails reports whether a finding is at least as severe as threshold, or a
// strict run left something unchecked or found no names.
func (r *Result) Fails(threshold rules.Severity) bool {
	return r.strictFailure() != "" || len(r.Findings) > 0 && r.Findings[0].Severity >= threshold
}
