package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	auditWidth = 88
	// auditExamples is how many of a kind are shown without --all.
	auditExamples = 5
)

func writeAudit(p *report.Printer, r *audit.Report) {
	writeClasses(p, r)
	var actionable, ofNames [][]rules.Finding
	for _, batch := range batches(r.Findings) {
		if audit.IsActionable(batch[0].Rule) {
			actionable = append(actionable, batch)
		} else {
			ofNames = append(ofNames, batch)
		}
	}
	if len(actionable) > 0 {
		p.Printf("\n%s\n", p.Strong("To act on"))
	}
	for _, batch := range actionable {
		writeActionable(p, batch)
	}
	switch {
	case r.Judged > 0:
		p.Printf("\n%s\n", p.Strong(fmt.Sprintf("%s of %s (%d%%) %s the convention.", prose.Number(r.Following),
			prose.Count(r.Judged, "name"), r.Following*100/r.Judged, prose.ForCount(r.Following, "follows", "follow"))))
	case len(r.Options.Config.Conventions) == 0 && len(r.ChosenNames()) > 0:
		p.Printf("\nNo convention is set; topicvet init -b proposes one from these names.\n")
	case len(ofNames) > 0:
		p.Printf("\n")
	}
	for _, batch := range ofNames {
		writeNames(p, batch)
	}
	writeAuditVerdict(p, r, len(ofNames) > 0)
}

func writeClasses(p *report.Printer, r *audit.Report) {
	caveat := ""
	if len(r.Snapshot.Caveats) > 0 {
		caveat = " ACLs may be hiding others."
	}
	p.Printf("%s%s\n", p.Strong(fmt.Sprintf("Saw %s and %s on %s.", prose.Count(len(r.Topics), "topic"),
		prose.Count(len(r.Snapshot.Groups), "group"), prose.Count(r.Snapshot.Brokers, "broker"))), caveat)
	width := len(prose.Number(len(r.Topics)))
	for _, class := range audit.Classes() {
		var names, origins []string
		for _, t := range r.Topics {
			if t.Class == class {
				names, origins = append(names, t.Name), append(origins, t.Origin)
			}
		}
		line := fmt.Sprintf("  %*s %s", width, prose.Number(len(names)), class)
		origins = prose.Few(slices.Compact(slices.Sorted(slices.Values(origins))), 3)
		switch {
		case len(names) == 0:
		case class == audit.Mirrored:
			line += ", from " + prose.And(origins)
		case class == audit.Generated:
			line += ", by " + prose.And(origins)
		case class == audit.Undeclared && r.Count(audit.Declared) > 0 && !p.All:
			line += ": " + examples(p, names)
		}
		p.Line("%s", line)
		for i := 0; p.All && i < len(names); i++ {
			p.Line("  %*s   %s", width, "", names[i])
		}
	}
	if count := len(r.Unseen); count > 0 {
		p.Line("%s not seen: %s", prose.Count(count, "declared topic")+prose.ForCount(count, " was", " were"), examples(p, r.Unseen))
	}
}

func examples(p *report.Printer, names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = glyph.Quote(name)
	}
	if !p.All {
		quoted = prose.Few(quoted, 3)
	}
	return prose.And(quoted)
}

// batches puts sorted findings together by severity, rule and, for durability, cause.
func batches(findings []rules.Finding) (all [][]rules.Finding) {
	type kind struct {
		severity     rules.Severity
		rule, detail string
	}
	index := map[kind]int{}
	for _, finding := range findings {
		k := kind{severity: finding.Severity, rule: finding.Rule.ID}
		if k.rule == "topic-durability" {
			k.detail = finding.Detail
		}
		if _, seen := index[k]; !seen {
			index[k], all = len(all), append(all, nil)
		}
		all[index[k]] = append(all[index[k]], finding)
	}
	slices.SortStableFunc(all, func(a, b []rules.Finding) int {
		return cmp.Or(cmp.Compare(b[0].Severity, a[0].Severity), strings.Compare(a[0].Rule.ID, b[0].Rule.ID))
	})
	return all
}

func auditHeading(p *report.Printer, finding rules.Finding) string {
	return p.Severity(finding.Severity, fmt.Sprintf("%s[%s]", finding.Severity, finding.Rule.ID)) + ":"
}

// writeActionable gives the help once for each run of findings that share it.
func writeActionable(p *report.Printer, batch []rules.Finding) {
	shown := batch
	if !p.All && len(batch) > auditExamples+1 {
		shown = batch[:auditExamples]
	}
	for i, finding := range shown {
		d, last := finding.Describe(), i == len(shown)-1
		p.Printf("%s %s\n", auditHeading(p, finding), glyph.Visible(d.Message))
		if rest := len(batch) - len(shown); last && rest > 0 {
			p.Printf("%s %s more like this; --all shows them\n", auditHeading(p, finding), prose.Number(rest))
		}
		if last || shown[i+1].Describe().Help != d.Help {
			for _, line := range prose.Wrap(d.Help, auditWidth) {
				p.Line("  %s", line)
			}
		}
	}
}

// writeNames spends one line on a rule, as the names will stay.
func writeNames(p *report.Printer, batch []rules.Finding) {
	if p.All {
		for _, finding := range batch {
			p.Printf("%s %s\n", auditHeading(p, finding), glyph.Visible(finding.Describe().Message))
		}
		return
	}
	names := make([]string, len(batch))
	for i, finding := range batch {
		names[i] = finding.Subject.Text
	}
	p.Printf("%s %s\n", auditHeading(p, batch[0]), examples(p, names))
}

func writeAuditVerdict(p *report.Printer, r *audit.Report, faultyNames bool) {
	p.Printf("\n")
	for _, setting := range r.Inventory.Unchecked {
		p.Printf("%s %s: %s\n", p.Frame("unchecked:"), setting.Text, setting.Reason)
	}
	verdict := p.Strong(cmp.Or(report.Tally(r.Summary), "No problems") + " in what was seen.")
	if r.Summary.Suppressed > 0 {
		verdict += " Suppressed " + prose.Count(r.Summary.Suppressed, "finding") + "."
	}
	if r.Summary.Baselined > 0 {
		verdict += " The baseline hides " + prose.Count(r.Summary.Baselined, "finding") + "."
	}
	p.Printf("%s\n", verdict)
	if faultyNames {
		p.Line("A name cannot be changed in place. To accept the current findings, run topicvet baseline with -b or --cluster.")
	}
}

func writeAuditJSON(p *report.Printer, r *audit.Report) {
	type topic struct {
		Name       string      `json:"name"`
		Class      audit.Class `json:"class"`
		Origin     string      `json:"origin,omitempty"`
		Partitions int         `json:"partitions"`
		Replicas   int         `json:"replicas"`
	}
	counts := map[string]int{"topics": len(r.Topics), "groups": len(r.Snapshot.Groups)}
	for _, class := range audit.Classes() {
		counts[string(class)] = r.Count(class)
	}
	p.Document(append([]report.Field{
		{Key: "cluster", Value: map[string]any{"id": r.Snapshot.ID, "brokers": r.Snapshot.Brokers}},
		{Key: "counts", Value: counts},
		{Key: "convention", Value: map[string]int{"judged": r.Judged, "following": r.Following}},
		{Key: "topics", Value: report.StreamOf(r.Topics, func(t *audit.Topic) topic {
			return topic{t.Name, t.Class, t.Origin, t.Partitions, t.Replicas}
		})},
		{Key: "groups", Value: append([]string{}, r.Snapshot.Groups...)},
		{Key: "aliases", Value: append([]string{}, r.Aliases...)},
		{Key: "unseen", Value: append([]string{}, r.Unseen...)},
		{Key: "caveats", Value: append([]string{}, r.Snapshot.Caveats...)},
	}, report.ResultFields(r.Result)...)...)
}
