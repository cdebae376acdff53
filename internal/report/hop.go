package report

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Hops writes what one flow does with some topics, as text or JSON.
func (p *Printer) Hops(format string, route mirroring.Route, result *engine.HopResult) {
	if format == "json" {
		topics := Field{"topics", StreamOf(result.Hops, func(hop *mirroring.Hop) *mirroring.Hop { return hop })}
		p.Document(append([]Field{topics}, ResultFields(result.Result)...)...)
		return
	}
	hops, countRest := limited(p, result.Hops, "topic")
	var forth, back [][]string
	for _, hop := range hops {
		there := hop.Remote
		if !hop.Replicated {
			there = "skipped: " + hop.Reason
		}
		forth = append(forth, []string{hop.Topic, there})
		if hop.Truth != nil {
			back = append(back, []string{hop.Topic, WayBack(hop.Path, hop.Original), WayBack(hop.Truth.Path, hop.Truth.Original)})
		} else if len(hop.Path) > 0 {
			back = append(back, []string{hop.Topic, WayBack(hop.Path, hop.Original)})
		}
	}
	if forth != nil {
		p.Table([]string{"ON " + route.Source, "ON " + route.Target}, slices.Values(forth))
		countRest()
		p.Line("")
	}
	if back != nil {
		heading := []string{"TOPIC", "KAFKA READS IT AS"}
		if slices.ContainsFunc(back, func(row []string) bool { return len(row) > len(heading) }) {
			heading = append(heading, "BUT BY THE KNOWN ALIASES IT IS")
		}
		p.Table(heading, slices.Values(back))
		p.Line("")
	}
	p.mirrorVerdict(result.Result)
}

// WayBack says where a name comes from, given the clusters from its origin on.
func WayBack(path []string, original string) string {
	switch len(path) {
	case 0:
		return "a local topic"
	case 1:
		return glyph.Quote(original) + " from " + path[0]
	}
	return glyph.Quote(original) + " from " + path[0] + " by way of " + strings.Join(path[1:], ", ")
}
