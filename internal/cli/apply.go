package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/planner"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// applying is one run of apply.
type applying struct {
	planning
	consent
	file string
}

func applyCommand() *cobra.Command {
	var r applying
	r.conn.Writes = true
	command := &cobra.Command{
		Use:   "apply [PATH...]",
		Short: "Create and change a cluster's topics to match the files",
		Long: `Check the files, show the plan, ask, and make the changes.

A PATH is a folder, a file, or "-" for stdin. The default is ".". Nothing is
changed if the check has errors, or if a change that loses data or moves keys
lacks its --allow flag. After an interruption, run the same command again.
Without a terminal, apply needs --yes.

After a timeout, apply sends a change again only if the topic is still as the
plan found it. It waits up to --timeout for a controller quota, and at the end
for a broker to show the changes. Ctrl-C waits up to five seconds for the
request that is in progress.

Exit status: 0 done, 1 errors in the check or a change not done,
2 refused or interrupted.`,
		Example: `  topicvet apply topics.yaml -b HOST:9092
  topicvet apply --cluster prod --plan plan.json --yes
  topicvet apply topics.yaml --cluster dev --delete shop.scratch.v1`,
		RunE: func(command *cobra.Command, paths []string) error {
			if r.file == "" && len(paths) == 1 && planner.IsSaved(paths[0]) {
				r.file, paths = paths[0], nil
			}
			if r.file != "" && (len(paths)+len(r.in.names)+len(r.in.exclude) > 0 || r.extent.Prune) {
				return usagef("a saved plan is applied as it is: it takes no PATH, -n, --exclude or --prune-config")
			}
			defer r.close()
			p, err := r.prepare(command.Context(), paths)
			if err != nil {
				return err
			}
			r.findUses(command.Context(), p)
			return r.run(command.Context(), p)
		},
	}
	r.planning.register(command)
	r.consent.register(command)
	command.Flags().StringVar(&r.file, "plan", "", "apply the plan that was saved to `FILE`")
	return command
}

func (r *applying) prepare(ctx context.Context, paths []string) (*plan.Plan, error) {
	if r.file != "" {
		return r.resume(ctx, r.file)
	}
	declarations, err := r.declared(ctx, paths)
	if err != nil || len(r.planner.Errors) > 0 {
		return &plan.Plan{}, err
	}
	return r.planner.Make(ctx, declarations)
}

func (r *applying) run(ctx context.Context, p *plan.Plan) error {
	if len(r.planner.Errors) > 0 {
		verdict := func(printer *report.Printer, _ *plan.Plan) {
			printer.Line("Nothing was changed: the check has %s.", prose.Count(len(r.planner.Errors), "error"))
		}
		return cmp.Or(r.print(&plan.Plan{}, verdict), error(exitFindings))
	}
	// JSON is one object, so it waits for the outcomes.
	if !r.out.isJSON() || len(p.Changes) == 0 {
		if err := r.print(p, r.writePlan); err != nil || len(p.Changes) == 0 {
			return err
		}
	}
	if err := r.approve(ctx, p); err != nil {
		p.Abandon("the run was refused")
		if r.out.isJSON() {
			return cmp.Or(r.print(p, nil), err)
		}
		return err
	}
	cutShort := r.send(ctx, p)
	err := r.print(p, func(printer *report.Printer, p *plan.Plan) {
		printer.Line("")
		writeOutcomes(printer, p)
	})
	switch failed := p.Where(func(c *plan.Change) bool { return c.Outcome != plan.Done && c.Outcome != plan.Skipped }); {
	case cutShort != nil:
		return fmt.Errorf("%w\nTo finish, run the same command again", cutShort)
	case err == nil && len(failed) > 0:
		return exitFindings
	}
	return err
}

// approve returns why the plan is not to be sent, or nil.
func (r *applying) approve(ctx context.Context, p *plan.Plan) error {
	if err := r.covers(p); err != nil || r.yes || len(p.Where((*plan.Change).Ready)) == 0 {
		return err
	}
	if !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return errors.New("nothing was changed, because there is no terminal to ask for confirmation: give --yes to continue")
	}
	if r.out.isJSON() || !isTerminal(os.Stdout) {
		printer := report.NewPrinter(stderr, report.Style{})
		r.writePlan(printer, &plan.Plan{
			Changes: p.Where(func(c *plan.Change) bool { return c.Outcome != plan.Skipped }), Unchanged: p.Unchanged,
		})
		_ = printer.Flush()
	}
	if !confirm(p, r.planner.Client.Address) {
		return errors.New("nothing was changed")
	}
	// The question may have waited for hours.
	if err := p.Recheck(ctx, r.planner.Client); err != nil {
		return err
	}
	return r.covers(p)
}

// send makes the changes. The first Ctrl-C stops it in good order, and the second at once.
func (r *applying) send(ctx context.Context, p *plan.Plan) error {
	interrupted, err := windingDown(ctx, func(ctx context.Context) error {
		if err := r.sendWithProgress(ctx, p); err != nil {
			return err
		}
		if unseen := p.AwaitVisible(ctx, r.planner.Client); unseen > 0 {
			notice("the controller has made the changes, but the broker does not show %s of them yet", prose.Number(unseen))
		}
		return nil
	})
	if interrupted {
		return cmp.Or(err, errInterrupted)
	}
	return err
}

func (r *applying) sendWithProgress(ctx context.Context, p *plan.Plan) error {
	total := len(p.Where((*plan.Change).Ready))
	if total == 0 || !isTerminal(os.Stderr) {
		return p.Apply(ctx, r.planner.Client, func() {})
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription("Applying"), progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	defer fmt.Fprintln(stderr)
	return p.Apply(ctx, r.planner.Client, func() { _ = bar.Add(1) })
}
