package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
)

// Place is one place that names a topic.
type Place struct {
	// Action is "declares", "reads", "writes", "reads and writes", "names", "grants" or "denies".
	Action      string             `json:"action"`
	Application string             `json:"application,omitempty"`
	Cluster     string             `json:"cluster,omitempty"`
	Location    inventory.Location `json:"location"`
	// Principal and Operations are an ACL's. The operations are separated by commas.
	Principal  string `json:"principal,omitempty"`
	Operations string `json:"operations,omitempty"`
}

// PlacesOf returns every place that declares or uses one of some topics.
func PlacesOf(topics []*graph.Topic) []Place {
	actions := [...]string{"names", "reads", "writes", "reads and writes"}
	places := []Place{}
	for _, t := range topics {
		for _, n := range t.Declared {
			places = append(places, Place{Action: "declares", Cluster: n.Cluster().String(), Location: n.Location()})
		}
		for _, use := range t.Uses {
			cluster := use.Mention.Cluster().String()
			if use.Mention.Text != t.Name {
				cluster = t.Cluster.String()
			}
			for _, at := range append([]inventory.Span{use.At}, use.Mention.Uses()...) {
				places = append(places, Place{
					Action: actions[use.Access], Application: use.Application, Cluster: cluster, Location: at.Location(),
				})
			}
		}
	}
	seen := map[Place]bool{}
	return slices.DeleteFunc(places, func(place Place) bool {
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}

// Places writes a table of places, if there are any.
func (p *Printer) Places(places []Place) {
	if len(places) == 0 {
		return
	}
	p.Line("")
	p.Table([]string{"PLACE", "ACTION", "APPLICATION", "CLUSTER"}, func(yield func([]string) bool) {
		for _, place := range places {
			action := strings.TrimSpace(place.Action + " " + place.Operations)
			if !yield([]string{place.Location.String(), action, cmp.Or(place.Application, place.Principal), place.Cluster}) {
				return
			}
		}
	})
}
