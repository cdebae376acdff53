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
	Why      string `json:"why"`
	Bad      string `json:"bad"`
	Good     string `json:"good"`
}

// inAnAudit is what audit adds to a rule, as it sees a cluster's effective settings.
func inAnAudit(id string) string {
	switch id {
	case "topic-durability":
		return " On a live cluster, topicvet audit judges the values in force, so a broker's default counts. It also warns of " +
			"one replica where there are more brokers, and notes a minimum of one with three or more replicas."
	case "auto-create":
		return " On a live cluster, topicvet audit asks a broker for the value in force, and warns with or without a convention."
	}
	return ""
}

// RuleDocs returns the documentation of every rule.
func RuleDocs() []RuleDoc {
	var docs []RuleDoc
	for _, family := range rules.Families() {
		for _, rule := range family.Rules {
			docs = append(docs, RuleDoc{rule.ID, rule.Severity.String(), family.Title, rule.Summary, rule.Why + inAnAudit(rule.ID), rule.Bad, rule.Good})
		}
	}
	return docs
}

// Rule prints one rule's documentation.
func (p *Printer) Rule(doc RuleDoc) {
	p.Printf("%s (%s)\n\n%s\n\n%s\n", p.Strong(doc.ID), doc.Severity, doc.Summary, strings.Join(prose.Wrap(doc.Why, 80), "\n"))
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
	p.Printf("# Rules\n\n<!-- Generated: topicvet rules --format markdown > docs/rules.md -->\n\n")
	p.Printf("`topicvet explain rule ID` prints the same text. Severities are defaults: one finding may rise or fall\n")
	p.Printf("with its certainty. In an example, `-- path --` starts a file. On a live cluster, `topicvet audit`\n")
	p.Printf("[extends](audit.md#what-can-be-acted-on) `topic-durability` and `auto-create`.\n\n| Rule | Severity | In short |\n|---|---|---|\n")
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
		p.Printf("\n### %s\n\n%s\n", doc.ID, strings.Join(prose.Wrap(Markdown(doc.Summary+" "+doc.Why), 110), "\n"))
		p.Printf("\nReported:\n\n```text\n%s\n```\n", strings.Join(exampleLines(doc.Bad), "\n"))
		p.Printf("\nNot reported:\n\n```text\n%s\n```\n", strings.Join(exampleLines(doc.Good), "\n"))
	}
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "|", `\|`, "~", `\~`, "&", `\&`, "$", `\$`)

// Markdown escapes text so that it stays text.
func Markdown(text string) string { return markdownEscaper.Replace(glyph.Visible(text)) }
