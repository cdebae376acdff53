package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

func explainCommand() *cobra.Command {
	command := group("explain", "Explain one topic, rule, group or key",
		explainTopicCommand(), explainRuleCommand(), explainGroupCommand(), explainKeyCommand())
	refuse := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) != 1 {
			return refuse(command, args)
		}
		kind := "topic"
		if slices.Contains(rules.IDs(), args[0]) {
			kind = "rule"
		}
		return fmt.Errorf("%w\nDid you mean: topicvet explain %s %s", refuse(command, args), kind, glyph.ShellQuote(args[0]))
	}
	return command
}

func explainRuleCommand() *cobra.Command {
	var out output
	command := &cobra.Command{
		Use:       "rule ID",
		Short:     "Explain why a rule exists, with examples",
		Example:   "  topicvet explain rule metric-collision",
		Args:      arguments(1, 1, "one rule id; topicvet rules lists them"),
		ValidArgs: rules.IDs(),
		RunE: func(_ *cobra.Command, args []string) error {
			docs := report.RuleDocs()
			i := slices.IndexFunc(docs, func(doc report.RuleDoc) bool { return doc.ID == args[0] })
			if i < 0 {
				return fmt.Errorf("there is no rule %s%s\nRun 'topicvet rules' for the list", glyph.Quote(args[0]), spelling.DidYouMean(args[0], rules.IDs()))
			}
			return out.print(func(p *report.Printer) {
				if out.isJSON() {
					p.Document(report.Field{Key: "rule", Value: docs[i]})
				} else {
					p.Rule(docs[i])
				}
			})
		},
	}
	out.register(command, "text", "json")
	return command
}

func explainGroupCommand() *cobra.Command {
	var out output
	var partitions int32
	command := &cobra.Command{
		Use:     "group ID",
		Short:   "Show which partition of __consumer_offsets stores a group",
		Example: "  topicvet explain group orders-consumer",
		Args:    arguments(1, 1, "one group id"),
		RunE: func(_ *cobra.Command, args []string) error {
			if partitions < 1 {
				return usagef("--offsets-partitions must be 1 or more")
			}
			id := args[0]
			partition := topic.CoordinatorPartition(id, int(partitions))
			return out.print(func(p *report.Printer) {
				if out.isJSON() {
					p.Document(report.Field{Key: "group", Value: id}, report.Field{Key: "partitions", Value: partitions},
						report.Field{Key: "partition", Value: partition})
					return
				}
				p.Line("The group %s is kept in partition %d of __consumer_offsets, which has %d.", glyph.Quote(id), partition, partitions)
				p.Line("The leader of that partition is the group's coordinator.")
				switch trimmed := inventory.Trim(id); trimmed {
				case "":
					p.Line("But a consumer with an empty or blank id cannot join a group.")
				case id:
				default:
					p.Line("The Java client trims the id to %s, which is kept in partition %d.",
						glyph.Quote(trimmed), topic.CoordinatorPartition(trimmed, int(partitions)))
				}
			})
		},
	}
	command.Flags().Int32Var(&partitions, "offsets-partitions", topic.DefaultOffsetsPartitions, "the broker's offsets.topic.num.partitions")
	out.register(command, "text", "json")
	return command
}

func explainKeyCommand() *cobra.Command {
	var out output
	var partitions int32
	command := &cobra.Command{
		Use:     "key KEY --partitions N",
		Short:   "Show which partition a key goes to, in Java and in librdkafka",
		Long:    "Show which partition each client's default partitioner chooses for a key, taken as UTF-8 text.",
		Example: "  topicvet explain key customer-42 --partitions 12",
		Args:    arguments(1, 1, "one key"),
		RunE: func(_ *cobra.Command, args []string) error {
			if partitions < 1 {
				return usagef("give the topic's number of partitions, 1 or more, with --partitions")
			}
			key := []byte(args[0])
			java := topic.JavaPartition(key, int(partitions))
			librdkafka, fixed := topic.LibrdkafkaPartition(key, int(partitions))
			var chosen any // null in JSON when the choice is random.
			shown := "any partition, at random, as the key is empty"
			if fixed {
				chosen, shown = librdkafka, fmt.Sprintf("partition %d", librdkafka)
			}
			return out.print(func(p *report.Printer) {
				if out.isJSON() {
					p.Document(report.Field{Key: "key", Value: args[0]}, report.Field{Key: "partitions", Value: partitions},
						report.Field{Key: "java", Value: java}, report.Field{Key: "librdkafka", Value: chosen})
					return
				}
				p.Table(nil, slices.Values([][]string{{"Java (murmur2)", fmt.Sprintf("partition %d", java)}, {"librdkafka (CRC-32)", shown}}))
				if chosen != java {
					p.Line("")
					p.Line("They differ: if you use producers of both kinds, this key's records can be read out of order.")
					p.Line("Set partitioner=murmur2_random in librdkafka to make it choose as Java does.")
				}
			})
		},
	}
	command.Flags().Int32Var(&partitions, "partitions", 0, "the topic's number of partitions")
	out.register(command, "text", "json")
	return command
}
