package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func mirrorCommand() *cobra.Command {
	return group("mirror", "Predict what MirrorMaker 2 copies, and under what name", mirrorNameCommand(), mirrorPlanCommand(), mirrorVerifyCommand())
}

func mirrorNameCommand() *cobra.Command {
	var in inputs
	var out output
	var route mirroring.Route
	command := &cobra.Command{
		Use:   "name [PATH...] --source ALIAS --target ALIAS",
		Short: "Show each topic's name after one copy, and the source that a name implies",
		Long: `Say what each topic is called after one hop, or why MirrorMaker skips it, with the
default filters. Also show the source cluster that Kafka infers from each name.

--existing gives the topics that the target cluster already has.

The JSON has "topics", each with "topic", "remote" (the copy's name), "replicated"
and "reason". Kafka's own reading of the name is in "topic_source", "upstream",
"original", "internal", "cycle" and "path". "truth" is present if the known aliases
give another reading.`,
		Example: `  topicvet mirror name -n sales.eu.orders.v1 --source us --target eu
  topicvet mirror name -n B.us-west.orders --source A --target C --alias B --alias us-west
  topicvet mirror name us.txt --source us --target eu --existing eu.txt`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if route.Source == "" || route.Target == "" {
				return usagef("give the aliases of both clusters, with --source and --target")
			}
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			result, err := engine.Hop(sources, route, options)
			if err != nil {
				return err
			}
			if result.Hops == nil && !out.isJSON() {
				return unknownPolicy(route.Policy)
			}
			err = out.conclude(result.Result, func(p *report.Printer) { p.Hops(out.format.value, route, result) })
			if err == nil && result.Hops == nil {
				return unknownPolicy(route.Policy)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&route.Source, "source", "", "the `ALIAS` of the cluster that has the topics")
	flags.StringVar(&route.Target, "target", "", "the `ALIAS` of the cluster that gets the copies")
	flags.StringVar(&route.Policy, "policy", "default", "default, identity, or a `CLASS` that has a template in the config")
	registerNaming(command, &route)
	in.register(command, toRead|toJudge|withExisting)
	reword(command, "kafka-version", mirrorVersion)
	reword(command, "existing", "`FILE` of the topics that the target already has (repeatable)")
	out.registerFindings(command, "text", "json")
	return command
}

func registerNaming(command *cobra.Command, route *mirroring.Route) {
	command.Flags().StringVar(&route.Settings.Separator, "separator", ".", "the `TEXT` between an alias and a name, as in replication.policy.separator")
	command.Flags().StringSliceVar(&route.Aliases, "alias", nil, "the `ALIAS` of a cluster, besides those in the config (repeatable)")
}

func unknownPolicy(class string) error {
	return fmt.Errorf("%s is unchecked: %w", glyph.Quote(class), mirroring.ErrUnknownPolicy)
}
