package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/report"
)

func rulesCommand() *cobra.Command {
	var out output
	command := &cobra.Command{
		Use:     "rules",
		Short:   "List the rules",
		Example: "  topicvet rules\n  topicvet rules --format markdown",
		Args:    arguments(0, 0, "no arguments; for one rule, run: topicvet explain rule ID"),
		RunE: func(*cobra.Command, []string) error {
			return out.print(func(p *report.Printer) {
				docs := report.RuleDocs()
				switch out.format.value {
				case "json":
					p.Document(report.Field{Key: "rules", Value: report.StreamOf(docs, func(doc *report.RuleDoc) any { return doc })})
				case "markdown":
					p.RulesPage()
				default:
					var rows [][]string
					for _, doc := range docs {
						rows = append(rows, []string{doc.ID, doc.Severity, doc.Summary})
					}
					p.Table([]string{"RULE", "SEVERITY", "IN SHORT"}, slices.Values(rows))
				}
			})
		},
	}
	out.register(command, "text", "json", "markdown")
	return command
}
