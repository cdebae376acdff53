// Package planner leads from files to a plan. It checks the files against the live cluster, and
// refuses files of another cluster and deletions of declared topics.
package planner

import (
	"context"
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/route"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// A Planner makes the plans of one run for one cluster.
type Planner struct {
	Project *project.Project
	// ConfigIsNamed is set if the user chose the config, so that other configs do not count.
	ConfigIsNamed bool
	// Exclude has the user's patterns of paths to leave out.
	Exclude []string
	// Cluster is the name that the user gave to --cluster, or "".
	Cluster string
	Route   route.Route
	Client  *cluster.Client
	Options engine.Options
	Extent  plan.Options
	// Notify tells the user something that is not a result.
	Notify func(format string, args ...any)

	// Errors are those that Declared or Resume found in the names.
	Errors []rules.Finding

	live audit.Snapshot
}

// ListTopics reads the cluster's topics. It must be called before the other methods.
func (r *Planner) ListTopics(ctx context.Context) (err error) {
	// Groups affect no change, and listing them needs an ACL of its own.
	r.live.ID = r.Client.ID
	r.live.Topics, err = r.Client.Topics(ctx)
	return err
}

// cluster returns the config's cluster that the plan is for, or else the zero Cluster.
func (r *Planner) cluster() inventory.Cluster {
	if named := r.Project.Config.ClusterNamed(r.Cluster); named != nil {
		return named.ID()
	}
	return inventory.Cluster{}
}

// Declared reads the sources, and checks them against the cluster's topics.
func (r *Planner) Declared(sources []read.Input) (*plan.Declarations, error) {
	result, err := r.check(sources)
	if err != nil {
		return nil, err
	}
	for _, text := range result.Notices {
		r.Notify("%s", text)
	}
	scope := r.scope()
	for _, input := range sources {
		scope.Asked[input.Path] = !input.Found
	}
	declarations, err := plan.Declared(result.Inventory, scope)
	if err != nil {
		return nil, err
	}
	for _, text := range declarations.Notices {
		r.Notify("%s", text)
	}
	if declarations.Nothing && len(r.Extent.Delete) == 0 {
		return nil, errors.New("there is nothing to plan, as no topic is declared for this cluster\n" +
			"topicvet list shows what is read; a topic that is only used or derived is never created")
	}
	if err := r.guard(declarations, sources); err != nil {
		return nil, err
	}
	r.Errors = errorsOf(result)
	if warnings := result.Summary.Warnings; warnings > 0 {
		r.Notify("the check has %s; topicvet check shows %s", prose.Count(warnings, "warning"), prose.ForCount(warnings, "it", "them"))
	}
	return declarations, nil
}

func (r *Planner) scope() plan.Scope {
	return plan.Scope{Name: r.Cluster, Configured: r.Project.Config.ClusterNamed(r.Cluster), Asked: map[string]bool{}}
}

// check judges sources beside the cluster's topics, and drops what it finds on other clusters.
func (r *Planner) check(sources []read.Input) (*engine.Result, error) {
	options, scope := r.Options, r.scope()
	options.Source.Planning = true
	options.Reports = func(subject inventory.Subject) bool { return !scope.Excludes(subject.Cluster()) }
	return engine.Check(append(slices.Clip(sources), r.live.Input(r.cluster())), options)
}

func errorsOf(result *engine.Result) []rules.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f rules.Finding) bool { return f.Severity < rules.Error })
}

// Make compares the declarations with the cluster.
func (r *Planner) Make(ctx context.Context, declarations *plan.Declarations) (*plan.Plan, error) {
	p, err := plan.Make(ctx, r.Client, r.live.Topics, declarations, r.Extent)
	if err != nil {
		return nil, err
	}
	for _, name := range p.Absent {
		r.Notify("the cluster lists no topic %q to delete", name)
	}
	if p.Unpruned > 0 {
		r.Notify("--prune-config leaves %s alone, because a name in a list has no settings", prose.Count(p.Unpruned, "topic"))
	}
	return p, nil
}
