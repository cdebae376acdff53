package ops

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// row is one name and all that there is to say about it.
type row struct {
	Name []piece `json:"name"`
	// Title stands in for the name, in a row about a whole file.
	Title   string `json:"title"`
	Tone    string `json:"tone"`
	Verdict string `json:"verdict"`
	// Tags say what the name is, if it is not simply a topic to be created.
	Tags     []string  `json:"tags"`
	Place    place     `json:"place"`
	Remark   string    `json:"remark"`
	Findings []fixable `json:"findings"`
	// Advice is what the recommended convention would say. It is in no count or report.
	Advice []fixable `json:"advice"`
}

// fixable is a finding, and the fix that applies its suggestion if there is one.
type fixable struct {
	finding
	Fix *fix `json:"fix"`
}

// maxFindingsPerRow bounds a row, as any number of settings may be wrong.
const maxFindingsPerRow = 40

func rowsOf(input checkInput, result *engine.Result, entries []entry) ([]row, error) {
	advice, err := adviceFor(result, entries)
	if err != nil {
		return nil, err
	}
	describe := func(found rules.Finding) fixable {
		d := found.Describe()
		found.Describe = func() rules.Description { return d }
		return fixable{findingOf(found), input.fixFor(found.Edit(d))}
	}
	rivals := rivalsOf(entries)
	shownFindings := prose.Shown(maxFindingsPerRow)
	return each(entries, func(e entry) row {
		if u := e.unchecked; u != nil {
			return row{
				Name: spell(u.Text, nil), Title: e.title(), Tone: "unchecked", Verdict: "Unchecked", Place: placeOf(u.Span),
				Remark: sentence(u.Reason) + ".", Tags: []string{}, Findings: []fixable{}, Advice: []fixable{},
			}
		}
		shown := row{
			Place: placeOf(e.subject.Span), Title: e.title(), Tags: e.tags(),
			Findings: each(atMost(e.findings, shownFindings), describe), Advice: each(advice[e.subject.Name], describe),
		}
		shown.Name = spell(e.subject.Text, nil)
		if len(shown.Findings) > 0 {
			shown.Name = shown.Findings[0].Name
		}
		shown.Name = withTrimmed(shown.Name, e.subject)
		tone, phrase := e.verdict(hidesFindings(result))
		shown.Tone = tone
		shown.Verdict = sentence(phrase)
		switch rival := rivals[e.subject]; {
		case len(e.findings) > shownFindings:
			shown.Remark = "This name has the findings below, and " + prose.Number(len(e.findings)-shownFindings) + " more."
		case len(e.findings) > 0:
		case e.exists:
			shown.Remark = "The cluster has this topic. If you want a new topic, choose another name."
		case rival.Value != nil:
			shown.Remark = "This is the other name in the finding on " + glyph.Quote(rival.Text) + "."
		case e.subject.Cause() != nil:
			shown.Remark = "Made by " + glyph.Visible(e.subject.Cause().Phrase()) + "."
		}
		return shown
	}), nil
}

// rivalsOf maps the earlier name of each pair to the later, which has the finding.
func rivalsOf(entries []entry) map[inventory.Subject]inventory.Subject {
	rivals := map[inventory.Subject]inventory.Subject{}
	for _, e := range entries {
		for _, found := range e.findings[:min(len(e.findings), maxFindingsPerRow)] {
			if d := found.Describe(); d.MarksShowDifference && len(d.Related) > 0 {
				rivals[d.Related[0]] = e.subject
			}
		}
	}
	return rivals
}

// title names the file that the entry is about, if it is about no name.
func (e entry) title() string {
	var file *inventory.File
	switch {
	case e.unchecked != nil && e.unchecked.IsFile():
		file = e.unchecked.File
	case len(e.findings) > 0 && e.findings[0].Rule == &rules.UnreadableFile:
		file = e.subject.File
	default:
		return ""
	}
	if file.Path == pastedPath {
		return "The input"
	}
	return "The file " + brief(file.Path)
}

func (e entry) tags() []string {
	tags := []string{}
	if e.exists && rules.VerdictOf(e.findings) != rules.Fine {
		tags = append(tags, "already exists")
	}
	switch name := e.subject.Name; {
	case !e.listed, strings.HasSuffix(name.File.Path, applicationIDName):
	case name.Is(inventory.ApplicationID):
		tags = append(tags, "application id")
	case name.Kind != inventory.Topic:
		tags = append(tags, name.Kind.String())
	case name.Role != inventory.Declared:
		tags = append(tags, name.Role.String())
	}
	return tags
}

// withTrimmed draws the space that the list reader took from around a name.
func withTrimmed(pieces []piece, name inventory.Subject) []piece {
	if !name.Is(inventory.Trimmed) {
		return pieces
	}
	ghost := func(hasSpace bool) []piece {
		if !hasSpace {
			return nil
		}
		return []piece{{Text: "trimmed", Unseen: "space that is not part of the name"}}
	}
	before, after := name.File.Text[:name.Start], name.File.Text[name.End:]
	return slices.Concat(ghost(strings.TrimRight(before, " \t") != before), pieces, ghost(strings.TrimLeft(after, " \t") != after))
}

// adviceFor compares names with the recommended convention, if the user has none.
// It skips a name that is not fine, as that has more important problems.
func adviceFor(result *engine.Result, entries []entry) (map[*inventory.Name][]rules.Finding, error) {
	if len(result.Options.Config.Conventions) > 0 {
		return nil, nil
	}
	options := engine.Options{KafkaVersion: result.Options.KafkaVersion}
	var err error
	options.Config, err = result.Options.Config.WithPreset("recommended")
	if err != nil {
		return nil, err
	}
	sample, originals := &inventory.Inventory{}, map[inventory.Value]*inventory.Name{}
	for _, e := range entries {
		if e.passes("fine") && e.subject.HasRole(inventory.Declared) {
			sample.Add(*e.subject.Name)
			originals[*e.subject.Value] = e.subject.Name
			if !slices.Contains(sample.Files, e.subject.File) {
				sample.Files = append(sample.Files, e.subject.File)
			}
		}
	}
	sample.Sort()
	advice := map[*inventory.Name][]rules.Finding{}
	for _, found := range engine.Judge(sample, options).Findings {
		d := found.Describe()
		if d.Advice == "" {
			continue
		}
		d.Message = d.Advice
		name := originals[*found.Subject.Value]
		// The sample has only the names in view, so the rules have not seen the others.
		if d.Suggestion != "" {
			if rival := rivalOf(d.Suggestion, name, result.Inventory); rival != nil {
				d.Help = "The name " + glyph.Quote(d.Suggestion) + " is not free, because of the topic " + glyph.Quote(rival.Text) + "."
				d.Suggestion = ""
			}
		}
		found.Describe = func() rules.Description { return d }
		advice[name] = []rules.Finding{found}
	}
	return advice, nil
}
