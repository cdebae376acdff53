package report

import (
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Finding is a finding as JSON has it.
type Finding struct {
	Rule       string               `json:"rule"`
	Severity   string               `json:"severity"`
	Name       string               `json:"name"`
	Message    string               `json:"message"`
	Help       string               `json:"help"`
	Suggestion string               `json:"suggestion,omitempty"`
	Edit       *Edit                `json:"edit,omitempty"`
	Location   inventory.Location   `json:"location"`
	Related    []Related            `json:"related"`
	Chain      []string             `json:"chain,omitempty"`
	Uses       []inventory.Location `json:"uses,omitempty"`
}

// Edit is a finding's edit as JSON has it.
type Edit struct {
	Location    inventory.Location `json:"location"`
	Replacement string             `json:"replacement"`
	Safe        bool               `json:"safe"`
}

func editOf(edit *rules.Edit) *Edit {
	if edit == nil {
		return nil
	}
	return &Edit{edit.Span.Location(), edit.Replacement, edit.Safe}
}

// Chain says how a derived name is made, from its last step back to its first.
func Chain(name inventory.Subject) []string {
	var steps []string
	for cause := name.Cause(); cause != nil; cause = cause.Earlier {
		steps = append(steps, glyph.Quote(cause.From.Text)+", by "+cause.Phrase())
	}
	return steps
}

// Related is the other half of a finding about a pair.
type Related struct {
	Name     string             `json:"name"`
	Location inventory.Location `json:"location"`
}

// Unchecked is an unchecked name as JSON has it.
type Unchecked struct {
	Text     string             `json:"text"`
	Reason   string             `json:"reason"`
	Location inventory.Location `json:"location"`
}

// FindingOf returns the JSON form of a finding.
func FindingOf(finding *rules.Finding) Finding {
	d := finding.Describe()
	related := make([]Related, len(d.Related))
	for i, other := range d.Related {
		related[i] = Related{other.Text, other.Location()}
	}
	var uses []inventory.Location
	for _, use := range d.Uses {
		uses = append(uses, use.Location())
	}
	return Finding{
		Rule: finding.Rule.ID, Severity: finding.Severity.String(), Name: finding.Subject.Text,
		Message: d.Message, Help: d.Help, Suggestion: d.Suggestion, Edit: editOf(finding.Edit(d)),
		Location: d.Place(finding.Subject).Location(), Related: related, Chain: Chain(finding.Subject), Uses: uses,
	}
}

// UncheckedOf returns the JSON form of an unchecked name.
func UncheckedOf(entry *inventory.Unchecked) Unchecked {
	return Unchecked{entry.Text, entry.Reason, entry.Location()}
}

// ResultFields are the members that every document with findings has.
func ResultFields(result *engine.Result) []Field {
	return []Field{
		{"findings", StreamOf(result.Findings, FindingOf)},
		{"unchecked", StreamOf(result.Inventory.Unchecked, UncheckedOf)},
		{"summary", result.Summary},
		{"notices", append([]string{}, result.Notices...)},
	}
}

func writeJSON(p *Printer, result *engine.Result) {
	fields := ResultFields(result)
	if !edition.Light && result.Changes != nil {
		fields = append(fields, Field{"changes", StreamOf(result.Changes, changeOf)})
	}
	p.Document(fields...)
}
