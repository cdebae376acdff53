package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	shownPerRule = 5
	helpWidth    = 88
)

func writeText(p *Printer, result *engine.Result) {
	p.changes(result.Changes)
	p.Findings(result.Findings)
	p.Unchecked(result.Inventory.Unchecked)
	p.Summary(result)
}

// Findings prints sorted findings: a few of each rule, and a count of the rest.
func (p *Printer) Findings(findings []rules.Finding) {
	type batch struct {
		rule     *rules.Rule
		severity rules.Severity
	}
	totals, shown := map[batch]int{}, map[batch]int{}
	for _, finding := range findings {
		totals[batch{finding.Rule, finding.Severity}]++
	}
	for _, finding := range findings {
		b := batch{finding.Rule, finding.Severity}
		if p.Err() != nil {
			return
		}
		if shown[b] == shownPerRule && !p.All {
			continue
		}
		p.finding(finding)
		shown[b]++
		if shown[b] == shownPerRule && totals[b] > shownPerRule && !p.All {
			p.Printf("%s %s more like this; --all shows them\n\n", p.heading(finding), prose.Number(totals[b]-shownPerRule))
		}
	}
}

func (p *Printer) heading(finding rules.Finding) string {
	return p.Severity(finding.Severity, fmt.Sprintf("%s[%s]", finding.Severity, finding.Rule.ID)) + ":"
}

func (p *Printer) finding(finding rules.Finding) {
	d := finding.Describe()
	location := d.Place(finding.Subject).Location()
	number := fmt.Sprintf("%2d", location.Line)
	gutter := strings.Repeat(" ", len(number))
	inFile, inName := snippets(finding.Subject, d)

	p.Printf("%s %s\n", p.heading(finding), p.Strong(glyph.Visible(d.Message)))
	p.Printf("%s%s %s\n", gutter, p.Frame("-->"), glyph.Visible(location.String()))
	if !d.Withheld {
		p.Printf("%s %s\n", gutter, p.Frame("|"))
		p.Printf("%s\n", strings.TrimRight(p.Frame(number+" |")+" "+inFile.Text, " "))
		p.Printf("%s %s %s\n", gutter, p.Frame("|"), p.Severity(finding.Severity, inFile.Carets))
	}

	remark := func(label string, lines ...string) {
		lead := p.Frame("= " + label + ":")
		for _, line := range lines {
			p.Printf("%s %s %s\n", gutter, lead, line)
			lead = strings.Repeat(" ", len(label)+3)
		}
	}
	if inName != nil {
		remark("name", inName.Text, p.Severity(finding.Severity, inName.Carets))
	}
	for _, step := range Chain(finding.Subject) {
		remark("from", glyph.Visible(step))
	}
	for _, other := range d.Related {
		remark("see", glyph.Quote(other.Text)+" at "+glyph.Visible(other.Location().String()))
	}
	remark("used", usePlaces(d.Uses)...)
	if d.Help != "" {
		remark("help", prose.Wrap(glyph.Visible(d.Help), helpWidth)...)
	}
	if d.Suggestion != "" {
		remark("try", SuggestionOf(&finding, d).line(p.Good))
	}
	p.Printf("\n")
}

// Summary prints the verdict, and the findings counted by rule.
func (p *Printer) Summary(result *engine.Result) {
	s := checked(result)
	verdict, details := Verdict(s)
	p.summary(s, verdict, append(details, comparedWithOthers(result)...))
}

// comparedWithOthers returns a sentence about --with, if that gave any names.
func comparedWithOthers(result *engine.Result) []string {
	repositories := map[string]bool{}
	for i := range result.Options.With {
		repositories[result.Options.With[i].File.Repository] = true
	}
	if len(repositories) == 0 {
		return nil
	}
	return []string{"Compared with " + prose.Count(len(repositories), "other repository") + "."}
}

func (p *Printer) summary(s engine.Summary, verdict string, details []string) {
	if s.Errors+s.Warnings == 0 && s.Names > 0 {
		verdict = p.Good(verdict)
	}
	p.Printf("%s\n", strings.Join(append([]string{p.Strong(verdict)}, details...), " "))
	counts := byRule(s)
	for _, count := range counts {
		p.Printf("  %*s %s\n", len(strconv.Itoa(counts[0].findings)), strconv.Itoa(count.findings), count.rule)
	}
}

// usePlaces lists the first few uses of a name, and counts the rest.
func usePlaces(uses []inventory.Span) (places []string) {
	for i, use := range uses {
		if i == shownPerRule {
			return append(places, "and "+prose.Number(len(uses)-i)+" more")
		}
		places = append(places, glyph.Visible(use.Location().String()))
	}
	return places
}
