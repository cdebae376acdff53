package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var planActions = []plan.Action{plan.Create, plan.Update, plan.Delete}

// planCounts puts each change into one count.
type planCounts struct {
	// ready has, for each action, the changes that nothing stands in the way of.
	ready             map[plan.Action]int
	skipped, problems int
}

func (r *planning) count(p *plan.Plan) planCounts {
	counts := planCounts{ready: map[plan.Action]int{}}
	for _, change := range p.Changes {
		switch {
		case change.Problem != "" && change.Outcome != plan.Skipped:
			counts.problems++
		case change.Owner != "" && !r.includesOwned:
			counts.skipped++
		default:
			counts.ready[change.Action]++
		}
	}
	return counts
}

// shownChange is a change in JSON. A saved plan leaves out the topic's use, which is soon out of date.
type shownChange struct {
	*plan.Change
	Use *topicUse `json:"use,omitempty"`
}

func (r *planning) planFields(p *plan.Plan) []report.Field {
	client := r.planner.Client
	var version *string
	if client.Version.Stated() {
		version = new(client.Version.String())
	}
	return []report.Field{
		{Key: "cluster", Value: map[string]any{"id": client.ID, "address": client.Address, "kafka_version": version}},
		{Key: "findings", Value: report.StreamOf(r.planner.Errors, report.FindingOf)},
		{Key: "changes", Value: report.StreamOf(p.Changes, func(c **plan.Change) shownChange {
			return shownChange{*c, r.uses[(*c).Topic]}
		})},
		{Key: "undeclared_overrides", Value: report.StreamOf(p.Undeclared, func(o *plan.Override) *plan.Override { return o })},
		{Key: "summary", Value: r.planSummary(p)},
	}
}

// planSummary counts each change by its action or as a problem, whoever owns the topic. The totals of the text are beside those.
func (r *planning) planSummary(p *plan.Plan) map[string]int {
	counts := r.count(p)
	summary := map[string]int{
		"problems":  len(p.Where(func(c *plan.Change) bool { return c.Problem != "" })),
		"skipped":   counts.skipped,
		"unchanged": p.Unchanged,
	}
	for _, action := range planActions {
		summary[string(action)] = len(p.Where(func(c *plan.Change) bool { return c.Action == action && c.Problem == "" }))
		summary["to_"+string(action)] = counts.ready[action]
	}
	return summary
}

func (r *planning) writePlan(printer *report.Printer, p *plan.Plan) {
	for _, change := range p.Changes {
		writeChange(printer, change)
		if use := r.uses[change.Topic]; use != nil {
			use.writeForDeletion(printer)
		}
	}
	if len(p.Changes) > 0 {
		printer.Line("")
	}
	if len(p.Undeclared) > 0 {
		printer.Line("Overrides that are not declared, and stay (see --prune-config):")
		for _, o := range p.Undeclared {
			printer.Line("  %s: %s = %s", o.Topic, o.Key, settingText(o.Key, o.Value))
		}
		printer.Line("")
	}
	if len(p.Changes) == 0 {
		if p.Unchanged == 0 {
			printer.Line("No changes: no topic is declared.")
		} else {
			printer.Printf("%s %s up to date.\n", printer.Good("No changes:"), prose.Count(p.Unchanged, "topic")+prose.ForCount(p.Unchanged, " is", " are"))
		}
		return
	}
	counts := r.count(p)
	var parts tally
	for _, action := range planActions {
		parts.add(counts.ready[action], "to "+string(action))
	}
	parts.add(counts.skipped, "to skip as owned by another tool")
	parts.add(counts.problems, "that cannot be done")
	parts.add(p.Unchanged, "unchanged")
	printer.Printf("%s\n", printer.Strong("Plan: "+strings.Join(parts, ", ")+"."))
}

// A tally is counts in words, without those that are zero.
type tally []string

func (t *tally) add(count int, what string) {
	if count > 0 {
		*t = append(*t, prose.Number(count)+" "+what)
	}
}

func writeChange(printer *report.Printer, c *plan.Change) {
	heading := string(c.Action) + " " + glyph.Visible(c.Topic)
	switch c.Action {
	case plan.Create:
		printer.Printf("%s: %s, %s\n", printer.Good("+ "+heading), countOrDefault(c.Partitions, "partition"), countOrDefault(c.Replicas, "replica"))
	case plan.Delete:
		printer.Printf("%s: %s, and every record in %s\n", printer.Severity(rules.Error, "- "+heading),
			prose.Count(c.Before.Partitions, "partition"), prose.ForCount(c.Before.Partitions, "it", "them"))
	case plan.Update:
		printer.Printf("%s\n", printer.Severity(rules.Warning, "~ "+heading))
		if c.Partitions > 0 {
			printer.Line("    partitions: %d -> %d", c.Before.Partitions, c.Partitions)
		}
		if c.Replicas > 0 {
			printer.Line("    replicas: %d -> %d", c.Before.Replicas, c.Replicas)
		}
	}
	for _, setting := range c.Settings {
		printer.Line("    %s", settingChange(c, setting))
	}
	if c.Problem != "" {
		printer.Printf("    %s %s\n", printer.Severity(rules.Error, "cannot be done:"), glyph.Visible(c.Problem))
		return
	}
	for _, risk := range c.Risks {
		printer.Printf("    %s %s\n", printer.Severity(rules.Warning, "needs --"+riskFlag(risk.Kind)+":"), risk.Reason)
	}
	if c.Owner != "" {
		printer.Printf("    %s %s\n", printer.Severity(rules.Warning, "needs --"+ownedFlag+":"), glyph.Visible(c.Owner+" owns the topic"))
	}
}

func countOrDefault(count int, noun string) string {
	switch {
	case count == 0:
		return "default " + noun + "s"
	case count < 0:
		return "invalid " + noun + "s"
	}
	return prose.Count(count, noun)
}

func settingChange(c *plan.Change, s plan.Setting) string {
	if c.Action == plan.Create {
		return s.Key + " = " + settingText(s.Key, *s.To)
	}
	inherited := func(value *string) string {
		if value == nil {
			return "the default"
		}
		return "the default, " + settingText(s.Key, *value)
	}
	from, to := inherited(s.From), inherited(s.Default)
	if own, has := c.Before.Overrides[s.Key]; has {
		from = settingText(s.Key, own)
	}
	if s.To != nil {
		to = settingText(s.Key, *s.To)
	}
	return fmt.Sprintf("%s: %s -> %s", s.Key, from, to)
}

// settingText adds to a retention what it comes to.
func settingText(key, value string) string {
	if short := topicconfig.FormatRetention(value); key == "retention.ms" && short != "" && short != value+"ms" {
		return value + " (" + short + ")"
	} else if value == "" {
		return `""`
	}
	return value
}

// writeOutcomes gives a line to each topic, with those that need attention last.
func writeOutcomes(printer *report.Printer, p *plan.Plan) {
	counts := map[string]int{}
	isDone := func(c *plan.Change) bool { return c.Outcome == plan.Done }
	for _, c := range slices.Concat(p.Where(isDone), p.Where(func(c *plan.Change) bool { return !isDone(c) })) {
		word := strings.ReplaceAll(string(c.Outcome), "-", " ")
		switch c.Outcome {
		case plan.Done:
			word = string(c.Action) + "d"
			printer.Printf("%s %s\n", printer.Good(word), glyph.Visible(c.Topic))
		case plan.Skipped:
			printer.Line("%s %s: %s; see --%s", word, c.Topic, c.Problem, ownedFlag)
		default:
			printer.Printf("%s %s\n", printer.Severity(rules.Error, word), glyph.Visible(c.Topic+": "+c.Problem))
		}
		counts[word]++
	}
	var parts tally
	for _, word := range []string{"created", "updated", "deleted", "skipped", "partial", "not done", "unknown"} {
		parts.add(counts[word], word)
	}
	parts.add(p.Unchanged, "unchanged")
	printer.Printf("\n%s\n", printer.Strong(strings.Join(parts, ", ")+"."))
}
