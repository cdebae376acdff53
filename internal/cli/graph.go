package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func graphCommand() *cobra.Command {
	var in comparing
	var names, applications []string
	var out output
	command := &cobra.Command{
		Use:   "graph [PATH...]",
		Short: "Show where each topic is declared, and who writes and reads it",
		Long: `Show each topic, where it is declared, and which applications write and read it.
Patterns, mirrored copies and derived topics are resolved.

A PATH is a folder, a file, or "-" for stdin. The default is ".". A topic that is
only read or only written is marked, but its other side may be in another repository.`,
		Example: `  topicvet graph --application billing
  topicvet graph --topic 'shop.*' --format mermaid
  topicvet graph --format markdown > TOPICS.md`,
		RunE: func(command *cobra.Command, paths []string) error {
			inv, err := loadInventory(command, &in, paths)
			if err != nil {
				return err
			}
			whole := graph.Build(inv)
			topics := whole.Select(names, applications)
			switch {
			case len(whole.Topics) == 0:
				notice("no topics found")
			case len(topics) == 0:
				return fmt.Errorf("--topic and --application select none of the %s", prose.Count(len(whole.Topics), "topic"))
			}
			return out.print(func(p *report.Printer) { p.Graph(out.format.value, topics, inv.Unchecked) })
		},
	}
	in.register(command, toRead|withConfig|withVersion|withOthers)
	command.Flags().StringArrayVar(&names, "topic", nil, "show only the topic `NAME`, in which * stands for any text (repeatable)")
	command.Flags().StringArrayVar(&applications, "application", nil, "show only the topics that the application `NAME` uses (repeatable)")
	out.register(command, report.GraphFormats...)
	return command
}
