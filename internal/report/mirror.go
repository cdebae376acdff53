package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// The text shows this many topics, and this many names in a list, unless all are asked for.
const (
	shownTopics = 20
	shownInList = 8
)

// MirrorPlan writes a topology as text, JSON or a Mermaid drawing.
func (p *Printer) MirrorPlan(format string, plan *engine.MirrorPlan) {
	switch format {
	case "json":
		p.Document(append(mirrorFields(plan), ResultFields(plan.Result)...)...)
	case "mermaid":
		p.mermaid(plan.Topology)
	default:
		p.flows(plan)
		journeys := p.journeys(plan)
		p.ownTopics(plan)
		p.missing(plan.Missing())
		p.failover(plan, journeys)
		p.upgrade(plan.Upgrade)
		p.mirrorVerdict(plan.Result)
	}
}

// mirrorVerdict counts existing topics as checked, as here they are the subject.
func (p *Printer) mirrorVerdict(result *engine.Result) {
	p.Findings(result.Findings)
	p.Unchecked(result.Inventory.Unchecked)
	s := result.Summary
	s.Names, s.Compared = s.Names+s.Existing, false
	s.Topics, s.Groups = engine.CountDistinct(result.Inventory.Names, func(n *inventory.Name) bool { return n.Role != inventory.Derived })
	verdict, details := Verdict(s)
	p.summary(s, verdict, slices.DeleteFunc(details, func(detail string) bool { return detail == notCompared }))
}

func (p *Printer) title(text string) { p.Printf("%s\n", p.Strong(glyph.Visible(text))) }

func (p *Printer) few(items []string) string {
	if p.All {
		return strings.Join(items, ", ")
	}
	return strings.Join(prose.Few(items, shownInList), ", ")
}

// limited returns the items to show, and a function that counts the rest.
func limited[T any](p *Printer, items []T, noun string) ([]T, func()) {
	if p.All || len(items) <= shownTopics {
		return items, func() {}
	}
	return items[:shownTopics], func() { p.Line("and %s; --all shows them", prose.Count(len(items)-shownTopics, "more "+noun)) }
}

func (p *Printer) flows(plan *engine.MirrorPlan) {
	var rows [][]string
	var idle []string
	for _, f := range plan.Flows {
		if !f.Enabled {
			idle = append(idle, f.Label)
			continue
		}
		remark := ""
		if f.Loops {
			remark = "loops"
		} else if f.Unknown != "" {
			remark = "unchecked: " + f.Unknown
		}
		onOff := map[bool]string{true: "on", false: "off"}
		rows = append(rows, []string{
			flowTitle(f), f.PolicyName(), glyph.Quote(f.Separator), onOff[f.Checkpoints], onOff[f.SyncsOffsets], onOff[f.SyncsACLs], remark,
		})
	}
	copies := prose.Number(plan.Copies)
	if plan.AtLeast {
		copies = "at least " + copies
	}
	p.Line("%s, %s and %s %s, as on Kafka %s.", prose.Count(len(plan.Clusters), "cluster"), prose.Count(len(rows), "enabled flow"),
		copies, prose.ForCount(plan.Copies, "copy", "copies"), plan.Version)
	if rows != nil {
		p.Line("")
		p.Table([]string{"FLOW", "POLICY", "SEPARATOR", "CHECKPOINTS", "OFFSET SYNC", "ACL SYNC"}, slices.Values(rows))
	}
	if idle != nil {
		p.Line("These flows run, but copy no topics: %s.", p.few(idle))
	}
	p.Line("")
}

// flowTitle adds the clusters' own aliases, where a config uses other aliases.
func flowTitle(f *mirroring.Flow) string {
	if ends := f.Source.Alias + "->" + f.Target.Alias; ends != f.Label {
		return f.Title() + " (" + ends + ")"
	}
	return f.Title()
}

// usersFirst keeps tools' topics from filling a table that is cut short.
func usersFirst(topics []*mirroring.Topic) []*mirroring.Topic {
	var users, tools []*mirroring.Topic
	for _, t := range topics {
		if mirroring.ToolOf(t.Name) == "" {
			users = append(users, t)
		} else {
			tools = append(tools, t)
		}
	}
	return append(users, tools...)
}

// journeys returns those of the topics that people made.
func (p *Printer) journeys(plan *engine.MirrorPlan) []mirroring.Journey {
	origins, countRest := limited(p, usersFirst(plan.Originals()), "topic")
	var journeys []mirroring.Journey
	var rows [][]string
	for _, origin := range origins {
		journey := plan.Follow(origin)
		if mirroring.ToolOf(origin.Name) == "" {
			journeys = append(journeys, journey)
		}
		lead := []string{journey.Topic, journey.Cluster}
		for stops := journey.Stops; len(stops) > 0; lead = []string{"", ""} {
			there := 1
			for !p.All && there < len(stops) && stops[there].Cluster == stops[0].Cluster {
				there++
			}
			rows = append(rows, append(lead, stops[0].Cluster, stopText(stops[0], there-1)))
			stops = stops[there:]
		}
	}
	if rows != nil {
		p.Table([]string{"TOPIC", "FROM", "TO", "NAME THERE"}, slices.Values(rows))
		countRest()
		p.Line("")
	}
	var unlisted []string
	for _, f := range plan.Flows {
		if f.Enabled && !f.Source.Listed && !slices.Contains(unlisted, f.Source.Alias) {
			unlisted = append(unlisted, f.Source.Alias)
		}
	}
	if unlisted != nil {
		p.Line("The topics of %s are not known: give --topics %s=FILE.", prose.And(prose.Few(unlisted, shownInList)), unlisted[0])
		p.Line("")
	}
	return journeys
}

func stopText(stop mirroring.Stop, others int) string {
	text := stop.Name
	switch stop.Outcome {
	case mirroring.Skipped:
		return "skipped: " + stop.Reason
	case mirroring.Unchecked:
		return "not known: " + stop.Reason
	case mirroring.Refused, mirroring.Missing:
		text = fmt.Sprintf("%s: %s", stop.Outcome, glyph.Shorten(stop.Name, maxColumnWidth))
	case mirroring.Arrives:
	}
	if others > 0 {
		text += fmt.Sprintf(" (and %s more)", prose.Number(others))
	}
	return text
}

func (p *Printer) ownTopics(plan *engine.MirrorPlan) {
	var rows [][]string
	for _, c := range plan.Clusters {
		var own, copies []string
		for _, t := range c.Topics {
			if t.Own {
				own = append(own, t.Name)
			} else if t.From != nil && t.Origin().Own && !t.Refused {
				copies = append(copies, t.Name)
			}
		}
		lead := c.Alias
		for _, line := range prose.Wrap(p.few(append(own, copies...)), helpWidth-len(c.Alias)) {
			rows = append(rows, []string{lead, line})
			lead = ""
		}
	}
	if rows != nil {
		p.Table([]string{"ON", "MIRRORMAKER'S OWN TOPICS"}, slices.Values(rows))
		p.Line("")
	}
}

func (p *Printer) missing(missing []*mirroring.Topic) {
	if missing == nil {
		return
	}
	shown, countRest := limited(p, missing, "topic")
	var rows [][]string
	for _, t := range shown {
		rows = append(rows, []string{t.Name, t.On.Alias, t.Via.Label})
	}
	p.Table([]string{"PREDICTED, AND MISSING", "ON", "FLOW"}, slices.Values(rows))
	countRest()
	p.Line("")
}

func (p *Printer) failover(plan *engine.MirrorPlan, journeys []mirroring.Journey) {
	var rows [][]string
	shown := map[[2]string]bool{}
	for _, journey := range journeys {
		row := []string{journey.Topic, journey.Subscription}
		renamed := slices.ContainsFunc(journey.Stops, func(stop mirroring.Stop) bool { return stop.IsCopy() && stop.Name != journey.Topic })
		if renamed && !shown[[2]string(row)] {
			rows = append(rows, row)
			shown[[2]string(row)] = true
		}
	}
	if rows != nil {
		p.Table([]string{"FOR A FAILOVER", "SUBSCRIBE TO"}, slices.Values(rows))
		p.Line("")
	}
	misses, countRest := limited(p, plan.Misses(), "consumer")
	rows = nil
	for _, miss := range misses {
		missed := miss.Copy.Name + " on " + miss.Copy.Cluster
		rows = append(rows, []string{miss.Consumer.Location().String(), miss.Consumer.Text, missed, miss.Journey.Subscription})
	}
	if rows != nil {
		p.Table([]string{"CONSUMER", "READS", "WOULD MISS", "SUBSCRIBE TO"}, slices.Values(rows))
		countRest()
		p.Line("")
	}
	rows = nil
	for _, f := range plan.Flows {
		if checkpointed, others := plan.Groups(f); f.Enabled && len(checkpointed)+len(others) > 0 {
			rows = append(rows, []string{f.Title(), cmp.Or(p.few(checkpointed), "-"), cmp.Or(p.few(others), "-")})
		}
	}
	if rows != nil {
		p.Table([]string{"FLOW", "GROUPS CHECKPOINTED", "NOT CHECKPOINTED"}, slices.Values(rows))
		p.Line("")
	}
}

func (p *Printer) upgrade(upgrade *engine.Upgrade) {
	switch {
	case upgrade == nil:
		return
	case upgrade.From == upgrade.To:
		p.Line("Both versions are checked as %s. Give the version that you run with --kafka-version.", upgrade.To)
	case len(upgrade.Changes) == 0:
		p.Line("Kafka %s and %s mirror the same topics of those listed.", upgrade.From, upgrade.To)
	default:
		p.title(fmt.Sprintf("From Kafka %s to %s:", upgrade.From, upgrade.To))
		changes, countRest := limited(p, upgrade.Changes, "change")
		var rows [][]string
		for _, change := range changes {
			effect := "stops, because " + change.Reason
			if change.Starts {
				effect = "starts; the older version skips it, because " + change.Reason
			}
			rows = append(rows, []string{change.Topic, change.Flow, effect})
		}
		p.Table([]string{"TOPIC", "FLOW", "MIRRORING"}, slices.Values(rows))
		countRest()
	}
	p.Line("")
}
