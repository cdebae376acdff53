package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/records"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func describeCommand() *cobra.Command {
	var to standalone
	var out output
	command := &cobra.Command{
		Use:   "describe TOPIC",
		Short: "Show a topic's partitions, retention, readers and last record",
		Long: `Show a topic's partitions, its retention, each group's lag, the time of its
last record, and the files of this project that name it.

START is the first offset that is kept, and END the next to be written. A group
is listed once it has committed an offset in the topic. The last record is the one
with the newest timestamp. The files are those under the config's folder, or else
under the working directory.`,
		Example: "  topicvet describe orders -b HOST:9092",
		Args:    arguments(1, 1, "one topic"),
		RunE: func(command *cobra.Command, args []string) error {
			files, err := project.Open(to.config)
			if err != nil {
				return err
			}
			client, err := to.connection.dial(command.Context(), files)
			if err != nil {
				return err
			}
			defer client.Close()
			description, err := records.Describe(command.Context(), client, args[0])
			if err != nil {
				return err
			}
			mentions, searchFailure := files.FindMentions(args, to.selected(files), nil, nil)
			use := newTopicUse(args[0], description.Activity, mentions, searchFailure)
			return out.print(func(p *report.Printer) {
				if out.isJSON() {
					p.Document(descriptionFields(description, use)...)
				} else {
					printDescription(p, description)
					printUse(p, use)
				}
			})
		},
	}
	to.register(command)
	out.register(command, "text", "json")
	return command
}

func descriptionFields(d *records.Description, use *topicUse) []report.Field {
	return []report.Field{
		{Key: "topic", Value: d.Topic}, {Key: "replicas", Value: d.Replicas},
		{Key: "retention", Value: d.Retention}, {Key: "compaction", Value: d.Compaction}, {Key: "overrides", Value: d.Overrides},
		{Key: "partitions", Value: report.StreamOf(d.Partitions, func(p *records.Partition) any { return p })},
		{Key: "groups", Value: report.StreamOf(d.Groups, func(g *records.Group) any { return g })},
		{Key: "last_record", Value: use.LastRecord}, {Key: "empty", Value: use.Empty},
		{Key: "files", Value: use.Files}, {Key: "caveats", Value: use.Caveats},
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
		rows = append(rows, []string{group.Group, lagOf(group)})
	}
	p.Table([]string{"GROUP", "LAG"}, slices.Values(rows))
}

func printUse(p *report.Printer, use *topicUse) {
	p.Line("")
	p.Line("Last record: %s", use.lastRecord())
	if use.Files != nil && len(use.Files) == 0 {
		p.Line("No file here names it.")
	}
	label := "Named in:"
	for _, place := range use.places() {
		p.Line("%-12s %s", label, place)
		label = ""
	}
	for _, caveat := range use.Caveats {
		p.Line("unchecked: %s", caveat)
	}
}

func numberOr[N int32 | int64](number *N, otherwise string) string {
	if number == nil {
		return otherwise
	}
	return fmt.Sprint(*number)
}
