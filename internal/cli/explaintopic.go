package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

func explainTopicCommand() *cobra.Command {
	var in comparing
	var out output
	command := &cobra.Command{
		Use:   "topic NAME [PATH...]",
		Short: "Show a name's findings, metric name, directories and remaining length",
		Long: `Show a name's findings, metric name, directories and remaining length.

The name is checked alone, unless --existing, -b or --cluster says what a cluster has.
Below that is every place in a PATH that declares, reads, writes or grants the name.
The default PATH is ".".`,
		Example: "  topicvet explain topic shop.orders.v1\n  topicvet explain topic shop.orders.v1 -b HOST:9092",
		Args:    arguments(1, math.MaxInt, "a topic name"),
		RunE: func(command *cobra.Command, args []string) error {
			name := args[0]
			in.names = args[:1]
			sources, options, err := in.resolve(command, nil)
			if err != nil {
				return err
			}
			result, err := engine.Check(sources, options)
			if err != nil {
				return err
			}
			places, err := placesOf(name, &in.inputs, args[1:])
			if err != nil {
				return err
			}
			verdict := result.VerdictOn(name)
			return out.conclude(result, func(p *report.Printer) {
				if out.isJSON() {
					fields := append(topicFields(name, verdict), report.Field{Key: "places", Value: places})
					p.Document(append(fields, report.ResultFields(result)...)...)
					return
				}
				p.Findings(result.Findings)
				p.Table(nil, slices.Values(topicFacts(name, verdict, result.Summary.Compared)))
				p.Places(places)
			})
		},
	}
	in.register(command, toJudge|withConvention)
	out.registerFindings(command, "text", "json")
	return command
}

// placesOf reads the paths apart from the name's own check, so that they change no finding.
func placesOf(name string, in *inputs, paths []string) ([]report.Place, error) {
	files := inputs{config: in.config, kafkaVersion: in.kafkaVersion, noBaseline: true, usedStdin: in.usedStdin}
	sources, options, err := files.resolve(paths)
	if err != nil {
		return nil, err
	}
	inv, err := engine.Load(sources, options)
	if err != nil {
		return nil, err
	}
	return append(report.PlacesOf(graph.Build(inv).Named(name)), report.GrantsOf(inv.ACLs, name)...), nil
}

// directories are the names of partition 0 on disk: at rest, and during a move.
func directories(name string) []string {
	return []string{name + "-0", name + "-0.<32 hex digits>-future"}
}

// topicFields says nothing of the life of a topic that the broker will not make.
func topicFields(name string, verdict rules.Verdict) []report.Field {
	var metricName, room any
	onDisk := []string{}
	if verdict != rules.Refused {
		metricName, onDisk, room = topic.CollisionKey(name), directories(name), rules.RoomFor(name)
	}
	return []report.Field{
		{Key: "name", Value: name}, {Key: "verdict", Value: verdict.String()}, {Key: "length", Value: topic.Length(name)},
		{Key: "metric_name", Value: metricName}, {Key: "directories", Value: onDisk}, {Key: "room", Value: room},
	}
}

func topicFacts(name string, verdict rules.Verdict, compared bool) [][]string {
	judgement := verdict.Phrase()
	if !compared && verdict != rules.Refused {
		judgement += " (not compared with a cluster)"
	}
	facts := [][]string{
		{"Topic", glyph.Shorten(name, 96)},
		{"Verdict", judgement},
		{"Length", fmt.Sprintf("%s of %d characters", prose.Number(topic.Length(name)), topic.MaxLength)},
	}
	if verdict == rules.Refused {
		return facts
	}
	if tool := wellknown.Tool(name); tool != "" {
		facts = append(facts, []string{"Made by", tool + ", going by its name"})
	}
	room, short := rules.RoomFor(name), glyph.Shorten(name, 48)
	roomFor := func(characters int, what, within string) string {
		if characters < 1 {
			return fmt.Sprintf("no room for any %s in %s", what, within)
		}
		return fmt.Sprintf("room for an %s of %s in %s", what, prose.Count(characters, "character"), within)
	}
	move := directories(short)[1]
	if room.ReplicaMove < 0 {
		move += ", which is too long"
	}
	return append(facts,
		[]string{"Metric name", topic.CollisionKey(short)},
		[]string{"Directories", fmt.Sprintf("%s-0, %s-1, …", short, short)},
		[]string{"During a move", move},
		[]string{"Streams", roomFor(room.ApplicationID, "application.id", "<id>-<name>-repartition")},
		[]string{"MirrorMaker", roomFor(room.MirrorAlias, "alias", "<alias>.<name>")},
	)
}
