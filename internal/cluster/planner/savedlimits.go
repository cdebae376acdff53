package planner

import (
	"slices"
	"strconv"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/list"
)

// withValues returns the stand-in of a file with the counts and settings that its changes set, for the config's limits.
func (r *Planner) withValues(names read.Input, changes []*plan.Change) read.Input {
	inv := list.Verbatim(names.Path, names.Names)
	for i := range inv.Names {
		n := &inv.Names[i]
		n.Facts = &inventory.Facts{Declaration: declarationOf(changes[i], n.Value)}
	}
	input := read.Input{Path: names.Path, Known: inv, Virtual: true, Cluster: names.Cluster}
	if owner := r.Project.Config.ClusterFor(names.Path); owner != nil && input.Cluster.ID == "" {
		input.Cluster = owner.ID()
	}
	return input
}

func declarationOf(change *plan.Change, at inventory.Value) *inventory.Declaration {
	d := &inventory.Declaration{}
	if change.Partitions > 0 {
		d.Partitions = at.WithText(strconv.Itoa(change.Partitions))
	}
	if change.Replicas > 0 {
		d.Replicas = at.WithText(strconv.Itoa(change.Replicas))
	}
	for _, setting := range slices.DeleteFunc(slices.Clone(change.Settings), func(s plan.Setting) bool { return s.To == nil }) {
		d.Settings = append(d.Settings, inventory.Setting{Key: at.WithText(setting.Key), Value: at.WithText(*setting.To)})
	}
	return d
}
