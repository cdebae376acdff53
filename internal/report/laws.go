package report

import (
	"slices"

	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/mirror"
)

// Laws writes which laws a replication policy keeps, as text or JSON.
func (p *Printer) Laws(format string, aliases []string, violations []mirror.Violation, misreadings []mirror.Misreading) {
	if format == "json" {
		p.Document(
			Field{"aliases", aliases},
			Field{"laws", mirror.Laws()},
			Field{"violations", StreamOf(violations, func(v *mirror.Violation) map[string]any {
				return map[string]any{"law": v.Law, "aliases": v.Aliases, "example": v.Example}
			})},
			Field{"misreadings", StreamOf(misreadings, func(m *mirror.Misreading) map[string]any {
				return map[string]any{"topic": m.Topic, "source": m.Source, "skipped": m.Skipped}
			})},
		)
		return
	}
	for _, law := range mirror.Laws() {
		i := slices.IndexFunc(violations, func(v mirror.Violation) bool { return v.Law == law })
		if i < 0 {
			p.Printf("%s   %s\n", p.Good("holds"), law)
			continue
		}
		p.Printf("%s  %s: %s\n", p.Severity(rules.Error, "broken"), law, glyph.Visible(violations[i].Example))
	}
	p.Line("")
	if i := slices.IndexFunc(misreadings, func(m mirror.Misreading) bool { return m.Skipped }); i >= 0 {
		p.Line("A local topic named %s would look like a copy, and would never reach %s.",
			glyph.Quote(misreadings[i].Topic), misreadings[i].Source)
	}
	if len(violations) == 0 {
		p.title("No counter-example was found with the aliases " + prose.And(aliases) + ".")
	} else {
		p.title("The policy breaks " + prose.Count(len(violations), "law") + " with the aliases " + prose.And(aliases) + ".")
	}
}
