package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func matchCommand() *cobra.Command {
	var in comparing
	var out output
	var dialect choice
	var includeInternal bool
	var dialects []string
	for _, d := range pattern.Dialects() {
		dialects = append(dialects, d.String())
	}
	command := &cobra.Command{
		Use:   "match PATTERN [PATH...]",
		Short: "Show which topics a regex subscription selects",
		Long: `Show which topics a regex subscription selects.

The topics are those that the PATHs declare, use or derive. The default PATH is ".".
With -b or --cluster, a live cluster's topics are tried too.

The matches go to stdout, one to a line. Near misses, and the places where
the dialects disagree, go to stderr.`,
		Example: `  topicvet match 'orders\..*' topics.txt
  topicvet match '^orders' . --dialect librdkafka
  topicvet match 'orders\..*' -b HOST:9092`,
		Args: arguments(1, -1, "a pattern, and then any paths"),
		RunE: func(command *cobra.Command, args []string) error {
			compiled, err := compilePattern(args[0], pattern.Dialects()[slices.Index(dialects, dialect.value)])
			if err != nil {
				return err
			}
			inv, err := loadInventory(command, &in, args[1:])
			if err != nil {
				return err
			}
			names := pattern.Topics(inv)
			selection, err := compiled.Select(names, includeInternal)
			if err != nil {
				return err
			}
			if out.isJSON() {
				return out.print(func(p *report.Printer) { printSelectionJSON(p, selection, inv) })
			}
			defer explainSelection(selection, len(names), len(inv.Unchecked))
			return out.print(func(p *report.Printer) {
				for _, name := range selection.Matches {
					p.Line("%s", name)
				}
			})
		},
	}
	in.register(command, toRead|withConfig|withVersion)
	dialect.register(command, "dialect", dialects[0], "whose regex it is", dialects...)
	command.Flags().BoolVar(&includeInternal, "include-internal", false, "match internal topics too, as with exclude.internal.topics=false")
	out.register(command, "text", "json")
	return command
}

func compilePattern(expr string, dialect pattern.Dialect) (*pattern.Pattern, error) {
	compiled, err := pattern.Compile(expr, dialect)
	refusal, refused := errors.AsType[*pattern.SyntaxError](err)
	switch {
	case err == nil:
		return compiled, nil
	case !refused:
		return nil, fmt.Errorf("cannot check the pattern: %w", err)
	}
	snippet := report.Underline(expr, []inventory.Range{refusal.Mark(expr)})
	err = fmt.Errorf("%s refuses the pattern: %w\n  %s\n  %s", dialect.Title(), refusal, snippet.Text, snippet.Carets)
	if meant := pattern.Meant(expr, dialect); meant != nil {
		err = fmt.Errorf("%w\nNote that %s. Try: %s", err, meant.Reason, glyph.ShellQuote(glyph.Visible(meant.String())))
	}
	return nil, err
}

func printSelectionJSON(p *report.Printer, s *pattern.Selection, inv *inventory.Inventory) {
	texts := func(items []string) report.Stream {
		return report.StreamOf(items, func(text *string) string { return *text })
	}
	p.Document(
		report.Field{Key: "matches", Value: texts(s.Matches)},
		report.Field{Key: "hidden", Value: texts(s.Hidden)},
		report.Field{Key: "near_misses", Value: report.StreamOf(s.NearMisses, func(miss *pattern.NearMiss) pattern.NearMiss { return *miss })},
		report.Field{Key: "notes", Value: texts(s.Notes)},
		report.Field{Key: "unchecked", Value: report.StreamOf(inv.Unchecked, report.UncheckedOf)},
	)
}

func explainSelection(s *pattern.Selection, topics, unchecked int) {
	notice("the pattern selects %s of %s", prose.Number(len(s.Matches)), prose.Count(topics, "topic"))
	if len(s.Hidden) > 0 {
		notice("the consumer hides %s; see --include-internal", pattern.Sample(s.Hidden))
	}
	for _, miss := range s.NearMisses {
		notice("it just misses %s: %s. Try: %s", pattern.Sample(miss.Names), miss.Reason, glyph.ShellQuote(miss.Suggestion))
	}
	if s.Meant != nil {
		notice("%s. Try: %s", s.Meant.Reason, glyph.ShellQuote(s.Meant.String()))
	}
	for _, note := range s.Notes {
		notice("%s", note)
	}
	if unchecked > 0 {
		notice("%s could not be worked out; see topicvet list", prose.Count(unchecked, "value"))
	}
}
