package report

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// GraphFormats are the formats of Graph. The first is the default.
var GraphFormats = []string{"text", "json", "mermaid", "markdown"}

// Graph writes topics and their users, and in text and JSON what could not be worked out.
func (p *Printer) Graph(format string, topics []*graph.Topic, unchecked []inventory.Unchecked) {
	switch format {
	case "json":
		p.Document(Field{"topics", StreamOf(topics, graphTopicOf)}, Field{"unchecked", StreamOf(unchecked, UncheckedOf)})
	case "mermaid":
		p.graphMermaid(topics)
	case "markdown":
		p.catalogue(topics, len(unchecked))
	default:
		p.graphText(topics)
		p.Unchecked(unchecked)
	}
}

type graphTopic struct {
	Name       string               `json:"name"`
	Cluster    string               `json:"cluster,omitempty"`
	Declared   []inventory.Location `json:"declared"`
	Owner      string               `json:"owner,omitempty"`
	Writers    []string             `json:"writers"`
	Readers    []string             `json:"readers"`
	OtherUsers []string             `json:"other_users"`
	Only       string               `json:"only,omitempty"`
	MadeBy     string               `json:"made_by,omitempty"`
	Exists     bool                 `json:"exists,omitempty"`
}

func graphTopicOf(topic **graph.Topic) graphTopic {
	t := *topic
	shown := graphTopic{
		Name: t.Name, Cluster: t.Cluster.String(), Declared: []inventory.Location{}, Exists: t.Exists,
		Owner:   strings.Join(t.Owners(), ", "),
		Writers: t.Writers(), Readers: t.Readers(), OtherUsers: t.OtherUsers(), Only: t.OnlyAccess().String(),
	}
	for _, n := range t.Declared {
		shown.Declared = append(shown.Declared, n.Location())
	}
	shown.Declared = slices.Compact(shown.Declared)
	if t.Cause != nil {
		shown.MadeBy = t.Cause.Tool
	}
	return shown
}

func declaredPlaces(t *graph.Topic) []string {
	var places []string
	for _, n := range t.Declared {
		places = append(places, n.Where())
	}
	return slices.Compact(places)
}

func oneSidedRemark(t *graph.Topic) string {
	if len(t.Uses) == 0 {
		return "no user in sight"
	}
	return [...]string{inventory.Read: "only read", inventory.Write: "only written"}[t.OnlyAccess()]
}

func (p *Printer) graphText(topics []*graph.Topic) {
	for _, t := range topics {
		heading := p.Strong(glyph.Visible(t.Name))
		if cluster := t.Cluster.String(); cluster != "" {
			heading += " on " + glyph.Visible(cluster)
		}
		if remark := oneSidedRemark(t); remark != "" {
			heading += " (" + remark + ")"
		}
		p.Printf("%s\n", heading)
		row := func(label string, items []string) {
			if len(items) > 0 {
				p.Line("  %-11s %s", label, strings.Join(items, ", "))
			}
		}
		row("declared at", declaredPlaces(t))
		row("owned by", t.Owners())
		if t.Cause != nil {
			row("made by", []string{t.Cause.Phrase()})
		}
		row("written by", t.Writers())
		row("read by", t.Readers())
		row("named by", t.OtherUsers())
	}
	if len(topics) > 0 {
		p.Line("")
		p.Line("%s and %s.", prose.Count(len(topics), "topic"), prose.Count(len(graph.Applications(topics)), "application"))
	}
}

func (p *Printer) graphMermaid(topics []*graph.Topic) {
	p.Printf("flowchart LR\n")
	index := map[string]int{}
	for i, application := range graph.Applications(topics) {
		index[application] = i
		p.Printf("  a%d[\"%s\"]\n", i, mermaidText(application))
	}
	for i, t := range topics {
		label := t.Name
		if cluster := t.Cluster.String(); cluster != "" {
			label += " on " + cluster
		}
		if owners := t.Owners(); len(owners) > 0 {
			label += ", owned by " + prose.And(owners)
		}
		if t.OnlyAccess() != inventory.UnknownAccess {
			label += ": " + oneSidedRemark(t)
		}
		p.Printf("  t%d([\"%s\"])\n", i, mermaidText(label))
		for _, writer := range t.Writers() {
			p.Printf("  a%d --> t%d\n", index[writer], i)
		}
		for _, reader := range t.Readers() {
			p.Printf("  t%d --> a%d\n", i, index[reader])
		}
		for _, user := range t.OtherUsers() {
			p.Printf("  t%d -.- a%d\n", i, index[user])
		}
	}
}

// catalogue leaves out line numbers, so that a committed copy changes only when the wiring does.
func (p *Printer) catalogue(topics []*graph.Topic, unchecked int) {
	p.Printf("# Kafka topics\n\n| Topic | Cluster | Declared in | Writers | Readers | Other users |" +
		" Remark |\n|---|---|---|---|---|---|---|\n")
	for _, t := range topics {
		var files []string
		for _, n := range t.Declared {
			files = append(files, n.File.Path)
		}
		remark := oneSidedRemark(t)
		if t.Cause != nil {
			remark = strings.TrimSuffix("made by "+codeCell(t.Cause.Tool)+"; "+remark, "; ")
		}
		if owners := t.Owners(); len(owners) > 0 {
			remark = strings.TrimSuffix("owned by "+codeCell(owners...)+"; "+remark, "; ")
		}
		p.Printf("| %s | %s | %s | %s | %s | %s | %s |\n", codeCell(t.Name), codeCell(t.Cluster.String()),
			codeCell(slices.Compact(files)...),
			codeCell(t.Writers()...), codeCell(t.Readers()...), codeCell(t.OtherUsers()...), remark)
	}
	if unchecked > 0 {
		p.Printf("\n%s could not be worked out, so this list may be incomplete.\n", prose.Count(unchecked, "value"))
	}
}

// codeCell returns texts as code spans, which keep Markdown and HTML in a table cell from taking effect.
func codeCell(texts ...string) string {
	var spans []string
	for _, text := range texts {
		if text == "" {
			continue
		}
		text = strings.ReplaceAll(glyph.Visible(text), "|", `\|`)
		fence := "`"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		if len(fence) > 1 {
			text = " " + text + " "
		}
		spans = append(spans, fence+text+fence)
	}
	return strings.Join(spans, ", ")
}
