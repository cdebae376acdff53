package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/records"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func describeCommand() *cobra.Command {
	var to standalone
	var out output
	command := &cobra.Command{
		Use:   "describe TOPIC",
		Short: "Show a topic's partitions, retention and consumer groups",
		Long: `Show a topic's partitions, its retention, and each group's lag.

START is the first offset that is kept, and END the next to be written. A group
is listed once it has committed an offset in the topic.`,
		Example: "  topicvet describe orders -b HOST:9092",
		Args:    arguments(1, 1, "one topic"),
		RunE: func(command *cobra.Command, args []string) error {
			client, err := to.dial(command.Context())
			if err != nil {
				return err
			}
			defer client.Close()
			description, err := records.Describe(command.Context(), client, args[0])
			if err != nil {
				return err
			}
			return out.print(func(p *report.Printer) {
				if out.isJSON() {
					p.Document(descriptionFields(description)...)
				} else {
					printDescription(p, description)
				}
			})
		},
	}
	to.register(command)
	out.register(command, "text", "json")
	return command
}

func descriptionFields(d *records.Description) []report.Field {
	return []report.Field{
		{Key: "topic", Value: d.Topic}, {Key: "replicas", Value: d.Replicas},
		{Key: "retention", Value: d.Retention}, {Key: "compaction", Value: d.Compaction}, {Key: "overrides", Value: d.Overrides},
		{Key: "partitions", Value: report.StreamOf(d.Partitions, func(p *records.Partition) any { return p })},
		{Key: "groups", Value: report.StreamOf(d.Groups, func(g *records.Group) any { return g })},
	}
}

func printDescription(p *report.Printer, d *records.Description) {
	p.Line("%s has %s, with %s each.", d.Topic, prose.Count(len(d.Partitions), "partition"), prose.Count(d.Replicas, "replica"))
	p.Line("Retention:  %s", d.Retention)
	p.Line("Compaction: %s", d.Compaction)
	label := "Overrides:"
	for _, key := range slices.Sorted(maps.Keys(d.Overrides)) {
		p.Line("%-11s %s=%s", label, key, d.Overrides[key])
		label = ""
	}
	brokers := func(ids []int32) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(ids), "[]"), " ", ",") }
	var rows [][]string
	for _, part := range d.Partitions {
		inSync := cmp.Or(brokers(part.InSync), "none")
		if behind := len(part.Replicas) - len(part.InSync); behind > 0 {
			inSync += fmt.Sprintf(" (%d behind)", behind)
		}
		rows = append(rows, []string{
			fmt.Sprint(part.Partition), numberOr(part.Leader, "none"), brokers(part.Replicas), inSync, numberOr(part.Start, "?"), numberOr(part.End, "?"),
		})
	}
	p.Line("")
	p.Table([]string{"PARTITION", "LEADER", "REPLICAS", "IN SYNC", "START", "END"}, slices.Values(rows))
	p.Line("")
	if len(d.Groups) == 0 {
		p.Line("No group has committed an offset.")
		return
	}
	rows = nil
	for _, group := range d.Groups {
		rows = append(rows, []string{group.Group, prose.Number(group.Lag) + uncounted(d, group)})
	}
	p.Table([]string{"GROUP", "LAG"}, slices.Values(rows))
}

// uncounted names the partitions that may hold more for a group than its lag says.
func uncounted(d *records.Description, group records.Group) string {
	var unknown []string
	for i, progress := range group.Partitions {
		if part := d.Partitions[i]; progress.Lag == nil && (part.End == nil || *part.End > *part.Start) {
			unknown = append(unknown, fmt.Sprint(part.Partition))
		}
	}
	if len(unknown) == 0 {
		return ""
	}
	return fmt.Sprintf(", and not known in %s %s", prose.ForCount(len(unknown), "partition", "partitions"), prose.And(prose.Few(unknown, 5)))
}

func numberOr[N int32 | int64](number *N, otherwise string) string {
	if number == nil {
		return otherwise
	}
	return fmt.Sprint(*number)
}
