package cli

import (
	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
)

func checkCommand() *cobra.Command {
	var in inputs
	var out output
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Say which names the broker refuses, and which you will regret",
		Long: `Check topic names and group ids.

A PATH is a folder, a file, or "-" for stdin; with none, it is ".". All are read
as one namespace: lists, spreadsheets, the output of Kafka's tools, manifests,
Terraform, and the configs of applications, Connect and MirrorMaker.`,
		Example: `  topicvet check .
  helm template . | topicvet check -
  topicvet check -n orders.v1 -n orders_v1
  topicvet check wanted.txt --existing cluster-topics.txt
  kafka-topics.sh --bootstrap-server HOST:9092 --list --exclude-internal | topicvet check -`,
		RunE: func(_ *cobra.Command, paths []string) error {
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			result, err := engine.Check(sources, options)
			if err != nil {
				return err
			}
			if result.Summary.Names == 0 && out.format.value != "text" {
				notice("no names found")
			}
			return out.conclude(result, func(p *report.Printer) { p.Result(out.format.value, result) })
		},
	}
	in.register(command)
	in.registerStrict(command)
	out.registerFindings(command, report.FormatNames()...)
	return command
}
