package ops

import (
	"slices"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// shownCopies is the most copies of one topic that are named for one cluster.
const shownCopies = 3

// journeyRow is what becomes of one topic, with a cell for each cluster.
type journeyRow struct {
	Topic  []piece       `json:"topic"`
	Key    string        `json:"key"`
	Origin int           `json:"origin"`
	Cells  []journeyCell `json:"cells"`
	// Copying and Skipping are indexes in the flows.
	Copying  []int `json:"copying"`
	Skipping []int `json:"skipping"`
	// Subscription is empty unless the topic has a copy.
	Subscription string `json:"subscription"`
	// Illegal marks a name that no cluster can have. It goes nowhere.
	Illegal bool `json:"illegal"`
	// Readings say where the name seems to come from.
	Readings []string `json:"readings"`
}

type journeyCell struct {
	Copies []journeyCopy `json:"copies"`
	More   int           `json:"more"`
	// Arrives is whether any copy is created, shown or not.
	Arrives bool `json:"arrives"`
	// Skipped is the reason, if a flow skips the topic and no other brings it.
	Skipped string `json:"skipped"`
}

type journeyCopy struct {
	Name    []piece `json:"name"`
	Refused bool    `json:"refused"`
}

func rowOf(journey mirroring.Journey, aliases []string) journeyRow {
	row := journeyRow{
		Topic: spell(journey.Topic, nil), Key: journey.Cluster + "\n" + journey.Topic, Origin: slices.Index(aliases, journey.Cluster),
		Cells:   each(aliases, func(string) journeyCell { return journeyCell{Copies: []journeyCopy{}} }),
		Copying: []int{}, Skipping: []int{}, Readings: []string{}, Illegal: topic.Validate(journey.Topic) != nil,
	}
	if row.Illegal {
		return row
	}
	for _, stop := range journey.Stops {
		cell, last := &row.Cells[slices.Index(aliases, stop.Cluster)], stop.Via[len(stop.Via)-1]
		if stop.Outcome == mirroring.Skipped {
			cell.Skipped = glyph.Visible(stop.Reason)
			row.Skipping = append(row.Skipping, last)
			continue
		}
		if !slices.Contains(row.Copying, last) {
			row.Copying = append(row.Copying, last)
		}
		isRefused := stop.Outcome == mirroring.Refused
		if !isRefused {
			cell.Arrives = true
			row.Subscription = journey.Subscription
		}
		if len(cell.Copies) < shownCopies {
			cell.Copies = append(cell.Copies, journeyCopy{spell(stop.Name, nil), isRefused})
		} else {
			cell.More++
		}
	}
	return row
}
