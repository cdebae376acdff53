package report

import (
	"strings"

	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// RuleDoc is a rule's documentation as JSON has it.
type RuleDoc struct {
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Family   string `json:"family"`
	Summary  string `json:"summary"`
	What     string `json:"what"`
	Why      string `json:"why"`
	Fix      string `json:"fix"`
	Bad      string `json:"bad"`
	Good     string `json:"good"`
}

type ruleSection struct{ title, text string }

func (doc *RuleDoc) sections() []ruleSection {
	return []ruleSection{{"What it does", doc.What}, {"Why it matters", doc.Why}, {"What to do", doc.Fix}}
}

// inAnAudit is what audit adds to a rule, as it sees a cluster's effective settings.
func inAnAudit(id string) string {
	switch id {
	case "topic-durability":
		return " On a live cluster, topicvet audit checks the effective values, including defaults. It also warns about " +
			"one replica where there are more brokers, and notes a minimum of one with three or more replicas."
	case "auto-create":
		return " On a live cluster, topicvet audit asks a broker for the effective value, and warns with or without a convention."
	}
	return ""
}

// RuleDocs returns the documentation of every rule.
func RuleDocs() []RuleDoc {
	var docs []RuleDoc
	for _, family := range rules.Families() {
		for _, rule := range family.Rules {
			docs = append(docs, RuleDoc{
				ID: rule.ID, Severity: rule.Severity.String(), Family: family.Title, Summary: rule.Summary,
				What: rule.What + inAnAudit(rule.ID), Why: rule.Why, Fix: rule.Fix, Bad: rule.Bad, Good: rule.Good,
			})
		}
	}
	return docs
}

// Rule prints one rule's documentation.
func (p *Printer) Rule(doc RuleDoc) {
	p.Printf("%s (%s)\n\n%s\n", p.Strong(doc.ID), doc.Severity, doc.Summary)
	for _, section := range doc.sections() {
		p.Printf("\n%s\n  %s\n", p.Strong(section.title+":"), strings.Join(prose.Wrap(section.text, 78), "\n  "))
	}
	for _, example := range [][2]string{{"Reported:", doc.Bad}, {"Not reported:", doc.Good}} {
		p.Printf("\n%s\n", p.Strong(example[0]))
		for _, line := range exampleLines(example[1]) {
			p.Printf("  %s\n", line)
		}
	}
}

func exampleLines(example string) []string {
	lines := strings.Split(strings.TrimSuffix(example, "\n"), "\n")
	for i, line := range lines {
		if len(line) > 120 {
			lines[i] = glyph.Shorten(line, 48) + " (" + prose.Count(len(line), "character") + ")"
		}
	}
	return lines
}

// RulesPage writes the documentation of every rule as Markdown.
func (p *Printer) RulesPage() {
	p.Printf("# Rules\n\n<!-- Generated: topicvet rules --format markdown > docs/reference/rules.md -->\n\n")
	p.Printf("`topicvet explain rule ID` prints the same text. Severities are defaults: a finding may be more or less severe,\n")
	p.Printf("depending on how certain it is. In an example, `-- path --` starts a file. On a live cluster, `topicvet audit`\n")
	p.Printf("[extends](../guides/audit.md#what-can-be-acted-on) `topic-durability` and `auto-create`.\n" +
		"\n| Rule | Severity | In short |\n|---|---|---|\n")
	docs := RuleDocs()
	for _, doc := range docs {
		p.Printf("| [`%s`](#%s) | %s | %s |\n", doc.ID, doc.ID, doc.Severity, Markdown(doc.Summary))
	}
	family := ""
	for _, doc := range docs {
		if doc.Family != family {
			family = doc.Family
			p.Printf("\n## %s\n", family)
		}
		p.Printf("\n### %s\n\n%s\n", doc.ID, Markdown(doc.Summary))
		for _, section := range doc.sections() {
			p.Printf("\n%s\n", strings.Join(prose.Wrap("**"+section.title+":** "+Markdown(section.text), 110), "\n"))
		}
		p.Printf("\nReported:\n\n```text\n%s\n```\n", strings.Join(exampleLines(doc.Bad), "\n"))
		p.Printf("\nNot reported:\n\n```text\n%s\n```\n", strings.Join(exampleLines(doc.Good), "\n"))
	}
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "|", `\|`, "~", `\~`, "&", `\&`, "$", `\$`)

// Markdown escapes text so that it stays text.
func Markdown(text string) string { return markdownEscaper.Replace(glyph.Visible(text)) }
