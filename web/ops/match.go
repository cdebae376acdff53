package ops

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const shownMatches = 25

// What a dialect does with a name, from the most to the least worth seeing.
const (
	isSelected = "selected"
	isHidden   = "hidden"
	isNearMiss = "near"
	isMissed   = "missed"
	// isUnanswered is for every name, where a dialect gives no selection.
	isUnanswered = "unanswered"
)

type matchRequest struct {
	Settings Settings `json:"settings"`
	Pattern  string   `json:"pattern"`
	// If Topics is blank, the existing topics of the settings are used.
	Topics          string `json:"topics"`
	IncludeInternal bool   `json:"includeInternal"`
	Offset          int    `json:"offset"`
}

type matchAnswer struct {
	Dialects []dialectAnswer `json:"dialects"`
	Rows     []matchRow      `json:"rows"`
	Window   window          `json:"window"`
	// Unchecked counts the values in the list that could not be worked out.
	Unchecked int `json:"unchecked"`
}

type dialectAnswer struct {
	ID       string `json:"id"`
	Selected int    `json:"selected"`
	// Refusal is a syntax error. Unchecked is any other reason for having no selection.
	Refusal   *refusal `json:"refusal"`
	Unchecked string   `json:"unchecked"`
	Hidden    string   `json:"hidden"`
	Hints     []hint   `json:"hints"`
	Notes     []string `json:"notes"`

	outcomes map[string]string
}

type refusal struct {
	Message string `json:"message"`
	Text    string `json:"text"`
	Carets  string `json:"carets"`
}

// hint offers another pattern. Label is that pattern, made safe to show.
type hint struct {
	Message string `json:"message"`
	Pattern string `json:"pattern"`
	Label   string `json:"label"`
}

type matchRow struct {
	Name []piece `json:"name"`
	// Outcomes has one for each dialect.
	Outcomes []string `json:"outcomes"`
}

func matchPattern(request matchRequest) (matchAnswer, error) {
	inv, err := request.load()
	if err != nil {
		return matchAnswer{}, err
	}
	names := pattern.Topics(inv)
	answer := matchAnswer{Unchecked: len(inv.Unchecked)}
	answer.Dialects = each(pattern.Dialects(), func(dialect pattern.Dialect) dialectAnswer { return request.ask(dialect, names) })
	outcomesOf := func(name string) []string {
		return each(answer.Dialects, func(d dialectAnswer) string {
			if d.outcomes == nil {
				return isUnanswered
			}
			return cmp.Or(d.outcomes[name], isMissed)
		})
	}
	order := []string{isSelected, isHidden, isNearMiss, isMissed, isUnanswered}
	ranked := make([][]string, len(order))
	for _, name := range names {
		outcomes := outcomesOf(name)
		rank := slices.IndexFunc(order, func(outcome string) bool { return slices.Contains(outcomes, outcome) })
		ranked[rank] = append(ranked[rank], name)
	}
	names, answer.Window = windowOn(slices.Concat(ranked...), request.Offset, shownMatches)
	answer.Rows = each(names, func(name string) matchRow { return matchRow{spell(name, nil), outcomesOf(name)} })
	return answer, nil
}

func (r matchRequest) load() (*inventory.Inventory, error) {
	options, inputs, err := r.Settings.resolve()
	if err != nil {
		return nil, err
	}
	if typed := (Text{Text: r.Topics}); !typed.isBlank() {
		input, err := typed.input()
		if err != nil {
			return nil, err
		}
		inputs = []read.Input{input}
	}
	inv, err := engine.Load(inputs, options)
	if err == nil && len(inv.Unreadable) > 0 {
		return nil, fmt.Errorf("cannot read the topics (%s): %s", placeOf(inv.Unreadable[0].At).Label, inv.Unreadable[0].Reason)
	}
	return inv, err
}

func (r matchRequest) ask(dialect pattern.Dialect, names []string) dialectAnswer {
	answer := dialectAnswer{ID: dialect.String(), Hints: []hint{}, Notes: []string{}}
	offer := func(message, other string) {
		answer.Hints = append(answer.Hints, hint{sentence(message), other, brief(other)})
	}
	compiled, err := pattern.Compile(r.Pattern, dialect)
	if fault, ok := errors.AsType[*pattern.SyntaxError](err); ok {
		snippet := report.Underline(r.Pattern, []inventory.Range{fault.Mark(r.Pattern)})
		answer.Refusal = &refusal{sentence(dialect.Title() + " refuses the pattern: " + fault.Error()), snippet.Text, snippet.Carets}
		if meant := pattern.Meant(r.Pattern, dialect); meant != nil {
			offer(meant.Reason, meant.String())
		}
		return answer
	}
	var selection *pattern.Selection
	if err == nil {
		selection, err = compiled.Select(names, r.IncludeInternal)
	}
	if err != nil {
		answer.Unchecked = sentence(err.Error())
		return answer
	}
	answer.Selected = len(selection.Matches)
	answer.Notes = each(selection.Notes, sentence)
	answer.outcomes = map[string]string{}
	record := func(names []string, outcome string) {
		for _, name := range names {
			answer.outcomes[name] = outcome
		}
	}
	record(selection.Matches, isSelected)
	record(selection.Hidden, isHidden)
	if len(selection.Hidden) > 0 {
		answer.Hidden = glyph.Visible(pattern.Sample(selection.Hidden))
	}
	for _, miss := range selection.NearMisses {
		record(miss.Names, isNearMiss)
		offer("it almost matches "+pattern.Sample(miss.Names)+": "+miss.Reason, miss.Suggestion)
	}
	if meant := selection.Meant; meant != nil {
		offer(meant.Reason, meant.String())
	}
	return answer
}
