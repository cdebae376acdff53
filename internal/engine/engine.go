// Package engine is the pipeline: read, derive, judge. The command line, the
// page and the library all come through here. It touches no network and no
// file but those that it is given.
package engine

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/edition"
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

	// ScopeOf, if set, says how far each name is judged, in place of rules.ScopeByRole.
	ScopeOf func(*inventory.Name) rules.Scope
	// Reports, if set, selects the findings that the run reports.
	Reports func(inventory.Subject) bool
	// Live is set if the inventory is that of a running cluster.
	Live *rules.LiveCluster
	// WholeProject says that the inputs are all of the project's files.
	WholeProject bool
	// Excerpt says that the inputs may have nothing to do with the config's MirrorMakers, as with pasted text.
	Excerpt bool

	// With are the names of other repositories. They are compared with, and never judged.
	With []inventory.Name
	// EarlierBaseline is the baseline before the change, in a run that compares two states.
	EarlierBaseline config.Baseline

	// changes are what a change or a plan does to topics.
	changes []*change.Change
	// before is the earlier state, in a run that compares two.
	before *inventory.Inventory
	// renumbered has the Streams topics that a new topology renames.
	renumbered map[string]streams.Change
	// compared says that some input lists what a cluster has.
	compared bool
}

// Version returns the Kafka version that the user has stated, if any.
func (o *Options) Version() release.Version { return cmp.Or(o.KafkaVersion, o.Config.KafkaVersion) }

// Result is what a run found.
type Result struct {
	Inventory *inventory.Inventory
	// Findings are sorted, errors first.
	Findings []rules.Finding
	// Folded are left out of Findings, because another finding there has the same fix. A baseline records them too.
	Folded []rules.Finding
	// Changes is nil unless the run compares two states, or has a Terraform plan.
	Changes []*change.Change
	Summary Summary
	// Notices are what the user should know about the run itself.
	Notices []string
	Options Options

	// isUnique marks the inventory's names that are known to be mentioned only once.
	isUnique []bool
	// stale are the entries of the baseline whose findings are gone.
	stale []config.Key
	// baselined are the findings that have an entry in the baseline.
	baselined []rules.Finding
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
	inv.Unchecked = slices.DeleteFunc(inv.Unchecked, func(u inventory.Unchecked) bool { return u.File.IsForeign() })
	return inv, nil
}

// loadUnmirrored stops short of MirrorMaker, which copies derived topics too.
func loadUnmirrored(inputs []read.Input, options Options) (*inventory.Inventory, error) {
	options.Source.HelmValues = options.Config.HelmValues
	options.Source.Extractors = options.Config.Extractors
	inv, err := read.Load(inputs, options.Source)
	if err != nil {
		return nil, err
	}
	for _, file := range inv.Files {
		file.Planned = options.Source.Planning
		if cluster := options.Config.ClusterFor(file.Path); cluster != nil && !file.Virtual && file.Cluster.ID == "" {
			file.Cluster = cluster.ID()
		}
	}
	inv.Names = append(inv.Names, options.With...)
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
	options.compared = hasExisting(inputs)
	if !edition.Light && !options.Source.Planning {
		options.changes = change.Review(nil, inv)
	}
	return Judge(inv, options), nil
}

func hasExisting(inputs []read.Input) bool {
	return slices.ContainsFunc(inputs, func(input read.Input) bool { return input.Existing })
}
