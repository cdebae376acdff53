package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// planning is what plan and apply share: their flags, and the way from files to a plan.
type planning struct {
	in     inputs
	out    output
	conn   connection
	extent plan.Options

	client  *cluster.Client
	options engine.Options
	live    audit.Snapshot
	// errors are those that the check found.
	errors []rules.Finding
}

func (r *planning) register(command *cobra.Command) {
	r.in.register(command, toRead|toJudge|withConvention)
	reword(command, "kafka-version", detectedVersion)
	r.conn.register(command)
	r.conn.acceptEnvironment(command)
	r.conn.declaredNames = true
	r.out.register(command, "text", "json")
	flags := command.Flags()
	flags.BoolVar(&r.extent.Prune, "prune-config", false, "remove the overrides that a topic's declaration does not have")
	flags.StringArrayVar(&r.extent.Delete, "delete", nil, "delete the topic with exactly this `NAME`, and its records (repeatable)")
}

// connect dials the cluster and lists its topics. The caller calls close.
func (r *planning) connect(ctx context.Context) (err error) {
	if r.client, err = r.conn.dial(ctx, r.in.project); err != nil {
		return err
	}
	assumeVersion(&r.options, r.client)
	// Groups bear on no change, and listing them takes an ACL of its own.
	r.live.ID = r.client.ID
	r.live.Topics, err = r.client.Topics(ctx)
	return err
}

func (r *planning) close() {
	if r.client != nil {
		r.client.Close()
	}
}

// declared reads the files, connects, and checks the one against the other.
func (r *planning) declared(ctx context.Context, paths []string) (*plan.Declarations, error) {
	sources, options, err := r.in.resolve(paths)
	if err != nil {
		return nil, err
	}
	r.options = options
	if err := r.conn.selectEnvironment(sources, &r.options); err != nil {
		return nil, err
	}
	if err := r.connect(ctx); err != nil {
		return nil, err
	}
	result, err := r.check(sources)
	if err != nil {
		return nil, err
	}
	for _, text := range result.Notices {
		notice("%s", text)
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
		notice("%s", text)
	}
	if declarations.Nothing && len(r.extent.Delete) == 0 {
		return nil, errors.New("there is nothing to plan, as no topic is declared for this cluster\ntopicvet list shows what is read; a topic that is only used or derived is never created")
	}
	if err := r.guard(declarations); err != nil {
		return nil, err
	}
	r.errors = errorsOf(result)
	if warnings := result.Summary.Warnings; warnings > 0 {
		notice("the check has %s; topicvet check shows %s", prose.Count(warnings, "warning"), prose.ForCount(warnings, "it", "them"))
	}
	return declarations, nil
}

func (r *planning) scope() plan.Scope {
	return plan.Scope{Name: r.conn.cluster, Configured: r.in.project.config.ClusterNamed(r.conn.cluster), Asked: map[string]bool{}}
}

// check judges sources beside the cluster's topics, and drops what it finds on other clusters.
func (r *planning) check(sources []read.Input) (*engine.Result, error) {
	result, err := engine.Check(append(slices.Clip(sources), r.live.Input(r.conn.selected(r.in.project))), r.options)
	if err != nil {
		return nil, err
	}
	scope := r.scope()
	result.Findings = slices.DeleteFunc(result.Findings, func(f rules.Finding) bool { return scope.Excludes(f.Subject.Cluster()) })
	result.Summarise()
	return result, nil
}

func errorsOf(result *engine.Result) []rules.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f rules.Finding) bool { return f.Severity < rules.Error })
}

func (r *planning) make(ctx context.Context, declarations *plan.Declarations) (*plan.Plan, error) {
	p, err := plan.Make(ctx, r.client, r.live.Topics, declarations, r.extent)
	if err != nil {
		return nil, err
	}
	for _, name := range p.Absent {
		notice("the cluster lists no topic %q to delete", name)
	}
	if p.Unpruned > 0 {
		notice("--prune-config leaves %s alone, as a name in a list says nothing of settings", prose.Count(p.Unpruned, "topic"))
	}
	return p, nil
}

// print writes the check's errors and a plan, as JSON or else by text.
func (r *planning) print(p *plan.Plan, text func(*report.Printer, *plan.Plan)) error {
	return r.out.print(func(printer *report.Printer) {
		if r.out.isJSON() {
			printer.Document(planFields(r.client, r.errors, p)...)
			return
		}
		if len(r.errors) > 0 {
			printer.Findings(r.errors)
		}
		text(printer, p)
	})
}
