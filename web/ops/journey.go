package ops

import (
	"slices"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// journeyRow is what becomes of one topic, with a cell for each cluster.
type journeyRow struct {
	Topic  []piece       `json:"topic"`
	Key    string        `json:"key"`
	Origin int           `json:"origin"`
	Cells  []journeyCell `json:"cells"`
	// Copying, Skipping and Unknown are indexes in the flows.
	Copying  []int `json:"copying"`
	Skipping []int `json:"skipping"`
	Unknown  []int `json:"unknown"`
	// CopyOf names the original, if the topic is a copy itself.
	CopyOf string `json:"copyOf"`
	Note   string `json:"note"`
	// Subscription is empty unless the topic has a copy.
	Subscription string `json:"subscription"`
	// Illegal marks a name that no cluster can have. It goes nowhere.
	Illegal bool `json:"illegal"`
	// Readings say where the name seems to come from.
	Readings []string `json:"readings"`
}

type journeyCell struct {
	// Copies start with those that have the text to find.
	Copies []journeyCopy `json:"copies"`
	// Arrives is whether any copy is created.
	Arrives bool `json:"arrives"`
	// Skipped is the reason, if a flow skips the topic and no other brings it.
	Skipped string `json:"skipped"`
	// SkippedOn names the versions that skip it, if only some do. The copies are those of the newest.
	SkippedOn string `json:"skippedOn"`
	// Unknown is the reason, if it cannot be worked out whether there is a copy.
	Unknown string `json:"unknown"`
}

type journeyCopy struct {
	Name    []piece `json:"name"`
	Refused bool    `json:"refused"`
}

// journeyTable makes the rows of one answer.
type journeyTable struct {
	rowChoice
	aliases []string
	// partialSkips are those that only some versions make.
	partialSkips map[passage]partialSkip
}

type passage struct{ topic, source, target string }

type partialSkip struct {
	mirroring.Skip
	versions []string
}

func newJourneyTable(aliases []string, choice rowChoice, result *engine.Result) journeyTable {
	skips := map[passage]partialSkip{}
	for _, observation := range result.Inventory.Observations {
		skip, isSkip := observation.What.(mirroring.Skip)
		if isSkip && observation.OnlyOn != nil {
			skips[passage{skip.Name, skip.Flow.Source.Alias, skip.Flow.Target.Alias}] = partialSkip{skip, observation.OnlyOn}
		}
	}
	return journeyTable{choice, aliases, skips}
}

func (t journeyTable) rowOf(journey mirroring.Journey) journeyRow {
	row := journeyRow{
		Topic: spell(journey.Topic, nil), Key: journey.Cluster + "\n" + journey.Topic, Origin: slices.Index(t.aliases, journey.Cluster),
		Cells:   each(t.aliases, func(string) journeyCell { return journeyCell{Copies: []journeyCopy{}} }),
		Copying: []int{}, Skipping: []int{}, Unknown: []int{}, Readings: []string{}, Illegal: topic.Validate(journey.Topic) != nil,
	}
	if row.Illegal {
		return row
	}
	row.Copying = append(row.Copying, journey.Carriers...)
	for _, stop := range t.foundFirst(journey.Stops) {
		cell, last := &row.Cells[slices.Index(t.aliases, stop.Cluster)], stop.Via[len(stop.Via)-1]
		switch stop.Outcome {
		case mirroring.Skipped:
			cell.Skipped = glyph.Visible(stop.Reason)
			row.Skipping = append(row.Skipping, last)
		case mirroring.Unchecked:
			cell.Unknown = glyph.Visible(stop.Reason)
			row.Unknown = append(row.Unknown, last)
		case mirroring.Refused:
			cell.Copies = append(cell.Copies, journeyCopy{spell(stop.Name, nil), true})
		case mirroring.Arrives, mirroring.Missing:
			// A name that the broker accepts has nothing to spell out, and a mesh has thousands.
			cell.Copies = append(cell.Copies, journeyCopy{Name: []piece{{Text: stop.Name}}})
			cell.Arrives = true
			row.Subscription = journey.Subscription
		}
	}
	for i, alias := range t.aliases {
		if skip, isPartial := t.partialSkips[passage{journey.Topic, journey.Cluster, alias}]; isPartial {
			row.Cells[i].Skipped = glyph.Visible(skip.Flow.Reason(skip.Name, skip.Verdict))
			row.Cells[i].SkippedOn = release.Ranges(skip.versions)
		}
	}
	return row
}

func (t journeyTable) foundFirst(stops []mirroring.Stop) []mirroring.Stop {
	var found, others []mirroring.Stop
	for _, stop := range stops {
		if t.finds(stop.Name) {
			found = append(found, stop)
		} else {
			others = append(others, stop)
		}
	}
	return append(found, others...)
}

func noFlowFrom(alias string) string { return "No flow copies topics from " + brief(alias) + "." }

func noteOnName(name string) string {
	if tool := mirroring.ToolOf(name); tool != "" {
		return "It is named like a topic of " + tool + "."
	}
	return ""
}
