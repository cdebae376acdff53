package mirroring

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

func isMirror(c *inventory.Connector) bool { return c.MirrorKind() != inventory.NotMirror }

// IsConfigured reports whether an inventory contains any MirrorMaker config.
func IsConfigured(inv *inventory.Inventory) bool {
	return len(inv.MirrorConfigs) > 0 || slices.ContainsFunc(inv.Connectors, isMirror)
}

// connectors makes one flow of the connectors in a folder that have equal
// aliases, unless their servers say that the clusters differ.
func (r *resolver) connectors(all []*inventory.Connector) {
	all = slices.DeleteFunc(slices.Clone(all), func(c *inventory.Connector) bool { return !isMirror(c) })
	slices.SortStableFunc(all, func(a, b *inventory.Connector) int { return cmp.Compare(a.MirrorKind(), b.MirrorKind()) })
	ends := map[[2]string][]*Cluster{}
	flows := map[[2]*Cluster]*Flow{}
	for _, connector := range all {
		settings := connector.Settings
		class := settings.Get("connector.class")
		end := func(side string) *Cluster {
			alias := cmp.Or(settings.Text(side+".cluster.alias"), side)
			servers := settings.Get(side + ".cluster.bootstrap.servers")
			key := [2]string{class.File.Folder(), alias}
			for _, c := range ends[key] {
				if c.mayHaveServers(servers) {
					c.addServers(servers)
					return c
				}
			}
			ends[key] = append(ends[key], r.addCluster(alias, servers))
			return ends[key][len(ends[key])-1]
		}
		pair := [2]*Cluster{end("source"), end("target")}
		f := flows[pair]
		if f == nil {
			f = &Flow{
				Source: pair[0], Target: pair[1], Label: pair[0].Alias + "->" + pair[1].Alias,
				At: cmp.Or(settings.Get("source.cluster.alias"), class), sourceAlias: "source", targetAlias: "target",
			}
			flows[pair] = f
			r.Flows = append(r.Flows, f)
			r.configure(f, settings)
		} else {
			r.compareConnector(f, connector)
		}
		r.addConnector(f, connector)
	}
}

func (r *resolver) addConnector(f *Flow, connector *inventory.Connector) {
	settings := connector.Settings
	for _, setting := range settings {
		r.checkName(setting.Key, setting.Key.Text)
	}
	if !settings.Get("source.cluster.alias").IsSet() {
		r.problem(settings.Get("connector.class"), ConfigProblem{Kind: NoSourceAlias})
	}
	enabled := r.flag(f, settings, "enabled", true)
	if !enabled {
		return
	}
	switch connector.MirrorKind() {
	case inventory.MirrorSource:
		f.Enabled = true
		r.addSource(f, settings)
	case inventory.MirrorCheckpoint:
		r.addCheckpoints(f, settings)
	default:
		r.addHeartbeats(f)
	}
}

// compareConnector reports a connector that names topics differently from the rest of its flow.
func (r *resolver) compareConnector(f *Flow, connector *inventory.Connector) {
	settings := connector.Settings
	key, own, others := classKey, classOf(settings), f.Class
	if own == others {
		key, own, others = separatorKey, separatorOf(settings), f.Separator
	}
	stated := settings.Get(key)
	// Heartbeats have one name under every policy, so there a default does no harm.
	if own == others || inventory.OpensVariable(own+others) || !stated.IsSet() && connector.MirrorKind() == inventory.MirrorHeartbeat {
		return
	}
	if key == classKey {
		own, others = (&Flow{Class: own}).PolicyName(), f.PolicyName()
	}
	r.problem(cmp.Or(stated, settings.Get("connector.class")),
		ConfigProblem{Kind: ConnectorsDisagree, Flow: f.Label, Key: key, Value: own, OtherValue: others, OtherPlace: f.At.Span})
}
