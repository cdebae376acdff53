package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// mermaid draws the enabled flows. A loop is thick, red and says so.
func (p *Printer) mermaid(t *mirroring.Topology) {
	p.Printf("flowchart LR\n")
	for i, c := range t.Clusters {
		p.Printf("  c%d[(\"%s\")]\n", i, mermaidText(c.Alias))
	}
	var looping []string
	links := 0
	for _, f := range t.Flows {
		if !f.Enabled {
			continue
		}
		arrow, label := "-->", "unchecked"
		if f.Unknown == "" {
			label = f.Remote("TOPIC")
		} else {
			arrow = "-.->"
		}
		if f.Loops {
			arrow = "==>"
			label = "loop: " + label
			looping = append(looping, fmt.Sprint(links))
		}
		p.Printf("  c%d %s|\"%s\"| c%d\n", slices.Index(t.Clusters, f.Source), arrow, mermaidText(label), slices.Index(t.Clusters, f.Target))
		links++
	}
	if looping != nil {
		p.Printf("  linkStyle %s stroke:#d1242f,color:#d1242f\n", strings.Join(looping, ","))
	}
}

// mermaidText writes as an entity all that Mermaid or HTML could act on.
func mermaidText(text string) string {
	var escaped strings.Builder
	for _, r := range glyph.Visible(text) {
		if topic.IsLegalRune(r) && r != '_' || r == ' ' || r == ':' {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}
