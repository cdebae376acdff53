// Package engine is the pipeline: read, derive, judge. The command line, the
// page and the library all come through here. It touches no network and no
// file but those that it is given.
package engine

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// Options are all the choices of one run.
type Options struct {
	Source read.Options
	// Config must not be nil.
	Config   *config.Config
	Baseline config.Baseline
	// KafkaVersion, if stated, wins over the config's.
	KafkaVersion release.Version
	Strict       bool
	// Notices are passed on to the result.
	Notices []string

	// before is the earlier state, in a run that compares two.
	before *inventory.Inventory
}

// Version returns the Kafka version that the user has stated, if any.
func (o *Options) Version() release.Version { return cmp.Or(o.KafkaVersion, o.Config.KafkaVersion) }

// Result is what a run found.
type Result struct {
	Inventory *inventory.Inventory
	// Findings are sorted, errors first.
	Findings []rules.Finding
	Summary  Summary
	// Notices are what the user should know about the run itself.
	Notices []string
	Options Options

	// stale are the entries of the baseline whose findings are gone.
	stale []config.Key
	// ignores are the config's, by name. Those for any name are under "".
	ignores map[string][]*config.Ignore
}

// Load reads inputs into a sorted inventory, with the names that tools derive.
func Load(inputs []read.Input, options Options) (*inventory.Inventory, error) {
	inv, err := loadUnmirrored(inputs, options)
	if err != nil {
		return nil, err
	}
	if analysis := mirroring.Analyse(inv, options.mirrorOptions()); analysis != nil {
		analysis.Record(inv)
	}
	return inv, nil
}

// loadUnmirrored stops short of MirrorMaker, which copies derived topics too.
func loadUnmirrored(inputs []read.Input, options Options) (*inventory.Inventory, error) {
	inv, err := read.Load(inputs, options.Source)
	if err != nil {
		return nil, err
	}
	for _, file := range inv.Files {
		if cluster := options.Config.ClusterFor(file.Path); cluster != nil && !file.Virtual && file.Cluster.ID == "" {
			file.Cluster = cluster.ID()
		}
	}
	inv.Sort()
	derive(inv, options)
	return inv, nil
}

// Check reads inputs and judges them.
func Check(inputs []read.Input, options Options) (*Result, error) {
	inv, err := Load(inputs, options)
	if err != nil {
		return nil, err
	}
	result := Judge(inv, options)
	result.Summary.Compared = slices.ContainsFunc(inputs, func(input read.Input) bool { return input.Existing })
	return result, nil
}

// Judge applies the rules to a sorted inventory, and then the user's choices
// of what to hear about.
func Judge(inv *inventory.Inventory, options Options) *Result {
	result := &Result{Inventory: inv, Findings: rules.Run(inv, options.settings(inv)), Options: options}
	result.Notices = slices.Concat(options.Notices, inv.Notices)
	result.suppress()
	result.override()
	result.applyBaseline()
	rules.Sort(result.Findings)
	result.Summarise()
	if notice := options.Version().Notice(); notice != "" {
		result.Notices = append(slices.Clip(result.Notices), notice)
	}
	return result
}

func (o *Options) settings(inv *inventory.Inventory) rules.Settings {
	settings := rules.Settings{
		KafkaVersion: o.Version(), Strict: o.Strict, Before: o.before, VolatileWords: o.Config.VolatileWords,
		Conventions: map[*inventory.File][]*convention.Convention{}, MaxLength: map[inventory.Cluster]int{},
		Severities: o.Config.Severities,
	}
	for _, file := range inv.Files {
		if conventions := o.Config.ConventionsFor(file.Path); conventions != nil {
			settings.Conventions[file] = conventions
		}
	}
	for _, cluster := range o.Config.Clusters {
		if cluster.MaxLength > 0 {
			settings.MaxLength[cluster.ID()] = cluster.MaxLength
		}
	}
	return settings
}

func (r *Result) override() {
	severities := r.Options.Config.Severities
	if len(severities) == 0 {
		return
	}
	for i := range r.Findings {
		if severity, ok := severities[r.Findings[i].Rule.ID]; ok {
			r.Findings[i].Severity = severity
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) bool { return finding.Severity == config.Off })
}

// Fails reports whether a finding is at least as severe as threshold, or a
// strict run left something unchecked.
func (r *Result) Fails(threshold rules.Severity) bool {
	return r.Options.Strict && len(r.Inventory.Unchecked)+len(r.Inventory.Unreadable) > 0 ||
		len(r.Findings) > 0 && r.Findings[0].Severity >= threshold
}
