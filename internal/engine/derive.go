package engine

import (
	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
)

// derive adds to a sorted inventory the names that tools will make, and sorts it again.
func derive(inv *inventory.Inventory, options Options) {
	names, unchecked := len(inv.Names), len(inv.Unchecked)
	pattern.Vet(inv)
	streams.Derive(inv, options.applicationIDs)
	connect.Derive(inv)
	if len(inv.Names) != names || len(inv.Unchecked) != unchecked {
		inv.Sort()
	}
}

func (o *Options) applicationIDs(topology *inventory.File) (ids []string) {
	for _, application := range o.Config.Streams {
		if application.Paths == nil || o.Config.Covers(application.Paths, topology.Path) {
			ids = append(ids, application.ID.Text)
		}
	}
	return ids
}
