package ops

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// piece is a run of a name's characters that are drawn alike.
type piece struct {
	Text   string `json:"text"`
	Marked bool   `json:"marked,omitempty"`
	// Unseen describes a character that leaves no mark. Text stands in for it.
	Unseen string `json:"unseen,omitempty"`
}

// maxSpelled is well past the longest legal name.
const maxSpelled = 400

// spell cuts a name into pieces, with all that cannot be seen spelled out.
func spell(name string, marks []inventory.Range) []piece {
	pieces, count := []piece{}, 0
	for i, r := range name {
		count++
		if count > maxSpelled {
			return append(pieces, piece{Text: "…"})
		}
		next := piece{Text: string(r), Marked: slices.ContainsFunc(marks, func(m inventory.Range) bool { return m.Start <= i && i < m.End })}
		last := len(pieces) - 1
		switch {
		case r == ' ':
			next.Text = "space"
			next.Unseen = glyph.Describe(r)
		case !glyph.IsShown(r):
			next.Text = fmt.Sprintf("%U", r)
			next.Unseen = glyph.Describe(r)
		case last >= 0 && pieces[last].Unseen == "" && pieces[last].Marked == next.Marked:
			pieces[last].Text += next.Text
			continue
		}
		pieces = append(pieces, next)
	}
	return pieces
}
