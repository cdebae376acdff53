package report

import (
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// GitHub refuses a comment of more than 65,536 characters. Each section has its
// own share in bytes, so that findings cannot crowd out what is unchecked.
const (
	findingsShare, uncheckedShare, noticesShare = 45_000, 10_000, 2_000
	longestCommentLine                          = 500
)

// writeMarkdown writes a pull-request comment. Users' text appears only in code
// blocks: elsewhere no escape stops a forge from seeing a mention or a link.
func writeMarkdown(p *Printer, result *engine.Result) {
	verdict, details := resultVerdict(result)
	p.Printf("## topicvet\n\n")
	p.markdownChanges(result.Changes)
	p.Printf("**%s**", Markdown(verdict))
	for _, detail := range append(details, comparedWithOthers(result)...) {
		p.Printf(" %s", Markdown(detail))
	}
	p.Printf("\n")
	if counts := byRule(result.Summary); len(counts) > 0 {
		p.Printf("\n| Rule | Findings |\n|---|--:|\n")
		for _, count := range counts {
			p.Printf("| `%s` | %s |\n", count.rule, prose.Number(count.findings))
		}
	}

	command := "check"
	if result.Options.Live != nil {
		command = "audit"
	}
	type batch struct {
		rule     *rules.Rule
		severity rules.Severity
	}
	findings, shown := section{room: findingsShare}, map[batch]int{}
	for _, finding := range result.Findings {
		b := batch{finding.Rule, finding.Severity}
		shown[b]++
		if shown[b] <= shownPerRule || p.All {
			findings.add(func(plain *Printer) { plain.finding(finding) })
		}
	}
	findings.write(p, command, "Findings", len(result.Findings))

	unchecked := section{room: uncheckedShare}
	groups, values := groupUnread(result.Inventory.Unchecked)
	for _, group := range groups {
		unchecked.add(func(plain *Printer) { plain.unread(group) })
	}
	for _, value := range values {
		unchecked.add(func(plain *Printer) { plain.Unchecked([]inventory.Unchecked{*value}) })
	}
	unchecked.write(p, command, "Unchecked", len(groups)+len(values))

	notices := section{room: noticesShare}
	for _, notice := range result.Notices {
		notices.add(func(plain *Printer) { plain.Line("notice: %s", notice) })
	}
	notices.write(p, command, "Notices", len(result.Notices))
}

// A section collects entries of the text format until one does not fit.
type section struct {
	text          strings.Builder
	room, entries int
}

func (s *section) add(write func(plain *Printer)) {
	if s.room < 0 {
		return
	}
	var rendered, entry strings.Builder
	plain := NewPrinter(&rendered, Style{})
	write(plain)
	_ = plain.Flush() // A Builder cannot fail.
	for line := range strings.Lines(rendered.String()) {
		entry.WriteString(glyph.Shorten(line, longestCommentLine))
	}
	s.room -= entry.Len()
	if s.room >= 0 {
		s.text.WriteString(entry.String())
		s.entries++
	}
}

func (s *section) write(p *Printer, command, title string, total int) {
	if total == 0 {
		return
	}
	p.Printf("\n### %s\n\n%s\n", title, codeBlock(strings.TrimRight(s.text.String(), "\n")))
	if s.entries < total {
		p.Printf("\n%s more not shown. `topicvet %s --all` lists them.\n", prose.Number(total-s.entries), command)
	}
}

// codeBlock fences text with more backticks than it has in a row.
func codeBlock(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + "\n" + fence
}
