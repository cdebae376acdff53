package report

import (
	"slices"

	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
)

// Place is one place that names a topic.
type Place struct {
	// Action is "declares", "reads", "writes", "reads and writes", "names" or "grants".
	Action      string             `json:"action"`
	Application string             `json:"application,omitempty"`
	Cluster     string             `json:"cluster,omitempty"`
	Location    inventory.Location `json:"location"`
}

// PlacesOf returns every place that declares or uses one of some topics.
func PlacesOf(topics []*graph.Topic) []Place {
	actions := [...]string{"names", "reads", "writes", "reads and writes"}
	places := []Place{}
	for _, t := range topics {
		for _, n := range t.Declared {
			places = append(places, Place{"declares", "", n.Cluster().String(), n.Location()})
		}
		for _, use := range t.Uses {
			cluster := use.Mention.Cluster().String()
			if use.Mention.Text != t.Name {
				cluster = t.Cluster.String()
			}
			places = append(places, Place{actions[use.Access], use.Application, cluster, use.At.Location()})
			for _, further := range use.Mention.Uses() {
				places = append(places, Place{actions[use.Access], use.Application, cluster, further.Location()})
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
			if !yield([]string{place.Location.String(), place.Action, place.Application, place.Cluster}) {
				return
			}
		}
	})
}
