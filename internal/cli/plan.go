package cli

import (
	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/route"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const exitPending exitStatus = 3

func planCommand() *cobra.Command {
	r := planning{conn: connection{Request: route.Request{Plans: true}}}
	var file string
	var exitCode bool
	command := &cobra.Command{
		Use:   "plan [PATH...]",
		Short: "Show what apply would change on a cluster",
		Long: `Compare the topics that files declare with a cluster, and change nothing.

A PATH is a folder, a file, or "-" for stdin. The default is ".". The broker
validates each creation and update, so the plan shows what its policies refuse.

Values are compared as Kafka reads them: 7d equals 604800000. A setting is not
sent if the topic already has that value, even as a default. The throttles of a
reassignment are never pruned. Two names that differ only by "." and "_" are
always refused, even if metric-collision is turned off.

--out writes nothing if the check has errors, and replaces only an earlier plan
or an empty file.

It is an error if nothing is declared and there is no --delete. A topics.yaml with
"topics: []" gives an empty plan.

Exit status: 0 the plan can be applied, 1 some of it cannot be applied,
2 no plan was made, 3 changes pending (with --exit-code).`,
		Example: `  topicvet plan topics.yaml -b HOST:9092
  topicvet plan --cluster prod --out plan.json
  topicvet plan --cluster prod --exit-code --format json`,
		RunE: func(command *cobra.Command, paths []string) error {
			if file == "-" {
				return usagef("--out takes a file; to print the plan, give --format json")
			}
			defer r.close()
			declarations, err := r.declared(command.Context(), paths)
			if err != nil {
				return err
			}
			p, err := r.planner.Make(command.Context(), declarations)
			if err != nil {
				return err
			}
			r.findUses(command.Context(), p)
			return r.concludePlan(p, file, exitCode)
		},
	}
	r.register(command)
	command.Flags().StringVarP(&file, "out", "o", "", "save the plan to `FILE`, for apply --plan")
	command.Flags().BoolVar(&exitCode, "exit-code", false, "exit with status 3 if there are changes")
	return command
}

func (r *planning) concludePlan(p *plan.Plan, file string, exitCode bool) error {
	if len(p.Changes) == 0 && len(r.planner.Errors) > 0 {
		// A cluster that matches its files is no worse for its old names.
		notice("%s would stop apply; topicvet check shows %s", prose.Count(len(r.planner.Errors), "error"),
			prose.ForCount(len(r.planner.Errors), "it", "them"))
		r.planner.Errors = nil
	}
	if err := r.print(p, r.writePlan); err != nil {
		return err
	}
	if len(r.planner.Errors) > 0 {
		notice("apply would change nothing, as the check has %s", prose.Count(len(r.planner.Errors), "error"))
		if file != "" {
			notice("%s is not written", file)
		}
		return exitFindings
	}
	if file != "" {
		if err := r.save(p, file); err != nil {
			return err
		}
		notice("saved the plan to %s", file)
	}
	switch {
	case len(p.Where((*plan.Change).Ready)) < len(p.Changes):
		return exitFindings
	case exitCode && len(p.Changes) > 0:
		return exitPending
	}
	return nil
}
