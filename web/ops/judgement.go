package ops

import (
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// maxJudged is the most findings, and the most unchecked values, in a judgement.
const maxJudged = 50

// judgement is a result's findings, for a tab whose subject is something else.
type judgement struct {
	// Tone is the worst severity, or "unchecked" or "fine".
	Tone     string     `json:"tone"`
	Tally    string     `json:"tally"`
	Findings []finding  `json:"findings"`
	Skipped  []leftOver `json:"unchecked"`
	// More counts the findings and unchecked values that are left out.
	More    int      `json:"more"`
	Remarks []string `json:"remarks"`
}

// leftOver is a value that was neither passed nor failed.
type leftOver struct {
	Text   string `json:"text"`
	Reason string `json:"reason"`
	Place  place  `json:"place"`
}

func judgementOf(result *engine.Result) judgement {
	findings, unchecked := result.Findings, result.Inventory.Unchecked
	var hidden []string
	if count := result.Summary.Suppressed; count > 0 {
		hidden = append(hidden, "Suppressed "+prose.Count(count, "finding")+".")
	}
	if count := result.Summary.Baselined; count > 0 {
		hidden = append(hidden, "The baseline hides "+prose.Count(count, "finding")+".")
	}
	j := judgement{
		Tone: "fine", Tally: "No problems",
		Findings: each(atMost(findings, prose.Shown(maxJudged)), findingOf),
		Skipped:  each(atMost(unchecked, prose.Shown(maxJudged)), leftOverOf),
		Remarks:  each(append(hidden, result.Notices...), sentence),
	}
	j.More = len(findings) - len(j.Findings) + len(unchecked) - len(j.Skipped)
	if len(findings) > 0 {
		j.Tone = findings[0].Severity.String()
		j.Tally = report.Tally(result.Summary)
	} else if len(unchecked) > 0 {
		j.Tone = "unchecked"
		j.Tally = "Not all checked"
	}
	return j
}

func leftOverOf(entry inventory.Unchecked) leftOver {
	return leftOver{brief(entry.Text), sentence(entry.Reason), placeOf(entry.Span)}
}

func atMost[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// brief makes text of any length safe to show.
func brief(text string) string { return glyph.Visible(glyph.Shorten(text, maxSpelled)) }

// window is the part of a long list that is in view.
type window struct {
	Offset int `json:"offset"`
	Size   int `json:"size"`
	Total  int `json:"total"`
}

// windowOn goes back to the start if the list has shrunk past the offset.
func windowOn[T any](items []T, offset, size int) ([]T, window) {
	if offset < 0 || offset >= len(items) {
		offset = 0
	}
	return atMost(items[offset:], size), window{offset, size, len(items)}
}
