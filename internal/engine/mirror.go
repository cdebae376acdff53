package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func (o *Options) mirrorOptions() mirroring.Options {
	limits := map[string]int{}
	for _, cluster := range o.Config.Clusters {
		if cluster.MaxLength > 0 {
			limits[cluster.Name] = cluster.MaxLength
		}
	}
	return mirroring.Options{
		Version: o.Version(), Templates: o.Config.ReplicationPolicies,
		Configured: o.Config.ClusterNames(), MaxLength: limits,
		Required: slices.Clip(o.Config.RequiredCopies), Excerpt: o.Excerpt && !o.WholeProject,
	}
}

// MirrorRequest is what is asked of a topology, beyond its findings.
type MirrorRequest struct {
	Required []mirroring.Requirement
	// Live are the aliases whose topics come from the cluster itself.
	Live []string
	// Compare, if it is set, is a version to compare with.
	Compare release.Version
	// MaxCopies, if it is set, replaces the usual limit on the copies followed.
	MaxCopies int
}

// MirrorPlan is a topology that has been run to its end, and judged.
type MirrorPlan struct {
	*Result
	*mirroring.Analysis
	// Upgrade is nil unless two versions were compared.
	Upgrade *Upgrade
}

// Upgrade is what a newer version starts or stops mirroring.
type Upgrade struct {
	From    string             `json:"from"`
	To      string             `json:"to"`
	Changes []mirroring.Change `json:"changes"`
}

// TopicsOf marks an input as the topics that the cluster with an alias has.
func TopicsOf(alias string, input read.Input) read.Input {
	input.Existing = true
	input.Cluster = inventory.Cluster{Scheme: inventory.MirrorScheme, ID: alias}
	return input
}

// Mirror reads MirrorMaker's configs and the clusters' topics, and predicts the rest.
func Mirror(inputs []read.Input, request MirrorRequest, options Options) (*MirrorPlan, error) {
	inv, err := loadUnmirrored(inputs, options)
	if err != nil {
		return nil, err
	}
	if !mirroring.IsConfigured(inv) {
		if len(inv.Unreadable) > 0 {
			return nil, fmt.Errorf("cannot read %s: %s", inv.Unreadable[0].At.Where(), inv.Unreadable[0].Reason)
		}
		return nil, errors.New("no MirrorMaker config was found: " +
			"give an mm2.properties, a Strimzi KafkaMirrorMaker2, or the JSON of its connectors")
	}
	settings := options.mirrorOptions()
	settings.Heartbeats = true
	settings.Live = request.Live
	settings.MaxCopies = request.MaxCopies
	for _, required := range request.Required {
		if !slices.Contains(settings.Required, required) {
			settings.Required = append(settings.Required, required)
		}
	}
	plan := &MirrorPlan{Analysis: mirroring.Analyse(inv, settings)}
	if err := plan.checkAliases(inputs, request.Required); err != nil {
		return nil, err
	}
	if request.Compare.Stated() {
		settings.Version = request.Compare
		older, newer := mirroring.Analyse(inv, settings), plan.Analysis
		if newer.Version.Before(older.Version) {
			older, newer = newer, older
		}
		plan.Upgrade = &Upgrade{older.Version.String(), newer.Version.String(), mirroring.Upgrade(older, newer)}
	}
	plan.Record(inv)
	plan.Result = Judge(inv, options)
	plan.Summary.Compared = plan.Summary.Existing > 0
	return plan, nil
}

// checkAliases refuses a question that could only get an empty answer.
func (p *MirrorPlan) checkAliases(inputs []read.Input, required []mirroring.Requirement) error {
	var asked []string
	for _, input := range inputs {
		// A config that lists no clusters has a finding of its own.
		if input.Cluster.Scheme == inventory.MirrorScheme && len(p.Clusters) > 0 {
			asked = append(asked, input.Cluster.ID)
		}
	}
	for _, pair := range required {
		asked = append(asked, pair.Source, pair.Target)
	}
	for _, alias := range asked {
		if p.Named(alias) == nil {
			known := p.Aliases()
			for i := range known {
				known[i] = glyph.Quote(known[i])
			}
			return fmt.Errorf("no cluster has the alias %s; the config has %s", glyph.Quote(alias), cmp.Or(prose.And(known), "none"))
		}
	}
	for _, pair := range required {
		if !p.KnowsTopicsOf(pair.Source) {
			return fmt.Errorf("cannot check the copies of %s, because its topics are not known: give --topics %[1]s=FILE", pair.Source)
		}
		if !p.HasOwnTopics(pair.Source) {
			return fmt.Errorf("cannot check the copies of %s, because its listing has no topics except internal ones and copies",
				pair.Source)
		}
	}
	return nil
}

// HopResult is what one flow does with some topics, judged.
type HopResult struct {
	*Result
	Hops []mirroring.Hop
}

// Hop follows the topics of inputs along a route. Existing ones are the
// target's. A policy that is not known leaves no hops, and is unchecked.
func Hop(inputs []read.Input, route mirroring.Route, options Options) (*HopResult, error) {
	inv, err := loadUnmirrored(inputs, options)
	if err != nil {
		return nil, err
	}
	route.Version = options.Version()
	route.Templates = options.Config.ReplicationPolicies
	route.Configured = options.Config.ClusterNames()
	hopper, err := mirroring.NewHopper(route)
	if err != nil {
		file := &inventory.File{Path: "<policy>", Text: route.Policy, Virtual: true}
		unpredicted := &inventory.Inventory{Notices: inv.Notices}
		unpredicted.Skip(file.Value(0, len(file.Text)), err.Error())
		return &HopResult{Result: Judge(unpredicted, options)}, nil
	}
	// These configs have given their topics. What else is wrong with them is for check to say.
	inv.Connectors, inv.Topologies, inv.AutoCreate = nil, nil, nil
	hops := hopper.Record(inv)
	options.ScopeOf = scopeInHop
	return &HopResult{Judge(inv, options), hops}, nil
}

// scopeInHop judges only the copies, which are the names that have a cause.
func scopeInHop(n *inventory.Name) rules.Scope {
	if n.Cause() == nil {
		return rules.Background
	}
	return rules.ScopeByRole(n)
}
