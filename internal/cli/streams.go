package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
)

func streamsCommand() *cobra.Command {
	var in inputs
	var out output
	var id string
	command := &cobra.Command{
		Use:   "streams [OLD] FILE --application-id ID",
		Short: "List the internal topics of a Kafka Streams topology",
		Long: `List and check the topics that Kafka Streams will create. FILE contains the text of
Topology#describe(). Given two files, show which topics the change renames.

The text does not show whether a store's logging is disabled, whether
topology.optimization reuses a source topic, or whether a topic that ends in
-repartition is your own. Such a topic is listed with its condition, under CREATED
UNLESS ("unless" in JSON), and is checked like any other. Nothing is derived for a
sink with a topic name extractor. A text that is cut short is listed as unchecked,
unless the cut is between two sub-topologies that share no topic.`,
		Example: `  topicvet streams topology.txt --application-id parcel-counter
  topicvet streams before.txt after.txt --application-id parcel-counter
  topicvet streams topology.txt --application-id parcel-counter --format yaml > topics.yaml`,
		Args: arguments(1, 2, "a file with the text of Topology#describe(), or an old and a new one"),
		RunE: func(_ *cobra.Command, paths []string) error {
			if strings.TrimSpace(id) == "" {
				return usagef("give the application.id with --application-id: the text does not show it")
			}
			var result *engine.StreamsResult
			for _, path := range paths {
				newer, err := readTopology(&in, result, path, id)
				if err != nil {
					return err
				}
				result = newer
			}
			if tally := report.Tally(result.Summary); out.format.value == "yaml" && tally != "" {
				notice("%s; run without --format to see why", tally)
			}
			return out.conclude(result.Result, func(p *report.Printer) { p.Streams(out.format.value, result, result.Changes) })
		},
	}
	command.Flags().StringVar(&id, "application-id", "", "the application's `ID`, which starts each internal topic")
	in.register(command, toJudge|withExisting)
	out.registerFindings(command, "text", "json", "yaml")
	return command
}

func readTopology(in *inputs, old *engine.StreamsResult, path, id string) (*engine.StreamsResult, error) {
	sources, options, err := in.resolve([]string{path})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(sources, func(input read.Input) bool { return !input.Existing })
	if i < 0 || sources[i].Found {
		return nil, usagef("%s is a folder: name the topology's file, or run: topicvet check %[1]s", path)
	}
	return engine.StreamsSince(old, sources[i], id, sources[:i], options)
}
