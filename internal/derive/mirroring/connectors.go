package mirroring

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func isMirror(c *inventory.Connector) bool { return c.MirrorKind() != inventory.NotMirror }

// IsConfigured reports whether an inventory holds any MirrorMaker config.
func IsConfigured(inv *inventory.Inventory) bool {
	return len(inv.MirrorConfigs) > 0 || slices.ContainsFunc(inv.Connectors, isMirror)
}

// connectors makes one flow of the connectors in a folder that have equal
// aliases, unless their servers say that the clusters differ.
func (r *resolver) connectors(all []*inventory.Connector) {
	all = slices.DeleteFunc(slices.Clone(all), func(c *inventory.Connector) bool { return !isMirror(c) })
	slices.SortStableFunc(all, func(a, b *inventory.Connector) int { return cmp.Compare(a.MirrorKind(), b.MirrorKind()) })
	ends, flows := map[[2]string][]*Cluster{}, map[[2]*Cluster]*Flow{}
	for _, connector := range all {
		settings := connector.Settings
		class := settings.Get("connector.class")
		end := func(side string) *Cluster {
			alias, servers := cmp.Or(settings.Text(side+".cluster.alias"), side), settings.Get(side+".cluster.bootstrap.servers")
			key := [2]string{class.File.Folder(), alias}
			if i := slices.IndexFunc(ends[key], func(c *Cluster) bool { return c.admits(servers) }); i >= 0 {
				return ends[key][i]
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
			flows[pair], r.Flows = f, append(r.Flows, f)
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
		r.wrong(settings.Get("connector.class"), "Connect refuses a MirrorMaker connector without source.cluster.alias", "Add the alias. Unlike the target's, it has no default.")
	}
	if !r.flag(f, settings, "enabled", true) {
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

// compareConnector reports a connector that names topics otherwise than its flow does.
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
	r.wrong(cmp.Or(stated, settings.Get("connector.class")),
		fmt.Sprintf("the connectors of %s disagree on %s: %s here, and %s at %s", f.Label, key, glyph.Quote(own), glyph.Quote(others), f.At.Where()),
		"Offsets are then translated for topics that do not exist, and consumers lose their place at a failover. Give them all the same value.")
}
