package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
)

func checkCommand() *cobra.Command {
	var in comparing
	var out output
	var since string
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find names that the broker refuses or that will cause problems",
		Long: `Check topic names and group ids.

A PATH is a folder, a file, or "-" for stdin. The default is ".". All are read
as one namespace: lists, spreadsheets, the output of Kafka's tools, manifests, Helm
charts, Terraform, source code, scripts, SQL, and the configs of applications,
Connect and MirrorMaker.

With --since, the files are also read as they were where this branch left
GIT-REF. Only new findings are reported, and with them the topics that are
removed, renamed or changed. A Terraform plan in JSON needs no --since.

With --with, the names of other repositories are compared too, but not judged.
They count in every environment, and those in test folders are left out. A
checkout is read with its own config.

If two names conflict, the finding is on the one that is easier to change: a
derived name first, then a used one, then a declared one, then an existing one.

A --kafka-version that topicvet does not know is treated as the nearest known one.

With -b or --cluster, the names are compared with a live cluster's topics and
groups, and checked for its Kafka version. Without them, check never connects.`,
		Example: `  topicvet check .
  topicvet check --since origin/main
  topicvet check --since origin/main --with ../billing
  helm template . | topicvet check -
  topicvet check -n orders.v1 -n orders_v1
  topicvet check wanted.txt --existing cluster-topics.txt
  topicvet check -n orders.v2 -b HOST:9092
  kafka-topics.sh --bootstrap-server HOST:9092 --list --exclude-internal | topicvet check -`,
		RunE: func(command *cobra.Command, paths []string) error {
			compares := command.Flags().Changed("since")
			if compares && slices.Contains(paths, "-") {
				return usagef("--since compares files with their history in Git, and stdin has no history")
			}
			sources, options, err := in.resolve(command, paths)
			if err != nil {
				return err
			}
			var result *engine.Result
			if compares {
				result, err = in.project.CheckSince(since, in.orDefault(paths), in.exclude, in.with, sources, options)
			} else {
				result, err = engine.Check(sources, options)
			}
			if err != nil {
				return err
			}
			if result.Summary.Names == 0 && out.format.value != "text" {
				notice("no names found; for names in a format of your own, add extractors to the config")
			}
			return out.conclude(result, func(p *report.Printer) { p.Result(out.format.value, result) })
		},
	}
	in.register(command, toRead|toJudge|withConvention|withStrict|withOthers)
	command.Flags().StringVar(&since, "since", "", "report only what is new since this branch left `GIT-REF`")
	out.registerFindings(command, report.FormatNames()...)
	return command
}
