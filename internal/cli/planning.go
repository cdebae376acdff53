package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/planner"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
)

// planning is what plan and apply share: their flags, and the way from files to a plan.
type planning struct {
	in            inputs
	out           output
	conn          connection
	extent        plan.Options
	includesOwned bool
	// planner is set by connect, and sources by declared.
	planner planner.Planner
	sources []read.Input
	// uses has the topics that the plan deletes.
	uses map[string]*topicUse
}

func (r *planning) register(command *cobra.Command) {
	r.in.register(command, toRead|toJudge|withConvention)
	reword(command, "kafka-version", detectedVersion)
	r.conn.register(command)
	r.conn.acceptEnvironment(command)
	r.conn.DeclaredNames = true
	r.out.register(command, "text", "json")
	flags := command.Flags()
	flags.BoolVar(&r.extent.Prune, "prune-config", false, "remove the overrides that a topic's declaration does not have")
	flags.BoolVar(&r.includesOwned, ownedFlag, false, "also change the topics that Strimzi, Terraform or another tool owns")
	flags.StringArrayVar(&r.extent.Delete, "delete", nil, "delete the topic with exactly this `NAME`, and its records (repeatable)")
}

// connect dials the cluster and prepares the planner. The caller calls close.
func (r *planning) connect(ctx context.Context, options engine.Options) error {
	client, err := r.conn.dial(ctx, r.in.project)
	if err != nil {
		return err
	}
	assumeVersion(&options, client)
	options.Config = options.Config.WithLimitsOf(r.conn.clusterName(r.in.project))
	r.planner = planner.Planner{
		Project: r.in.project, ConfigIsNamed: r.in.config != "", Exclude: r.in.exclude,
		Cluster: r.conn.Cluster, Route: r.conn.route, Client: client,
		Options: options, Extent: r.extent, Notify: notice,
	}
	return r.planner.ListTopics(ctx)
}

func (r *planning) close() {
	if r.planner.Client != nil {
		r.planner.Client.Close()
	}
}

// declared reads the files, connects, and checks the files against the cluster.
func (r *planning) declared(ctx context.Context, paths []string) (*plan.Declarations, error) {
	sources, options, err := r.in.resolve(paths)
	if err != nil {
		return nil, err
	}
	if err := r.conn.selectEnvironment(sources, &options); err != nil {
		return nil, err
	}
	if err := r.connect(ctx, options); err != nil {
		return nil, err
	}
	r.sources = sources
	return r.planner.Declared(sources)
}

// print writes the check's errors and a plan, as JSON or else by text.
func (r *planning) print(p *plan.Plan, text func(*report.Printer, *plan.Plan)) error {
	return r.out.print(func(printer *report.Printer) {
		if r.out.isJSON() {
			printer.Document(r.planFields(p)...)
			return
		}
		if len(r.planner.Errors) > 0 {
			printer.Findings(r.planner.Errors)
		}
		text(printer, p)
	})
}
