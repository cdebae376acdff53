package mirroring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

func isMirror(c *inventory.Connector) bool { return c.MirrorKind() != inventory.NotMirror }

// IsConfigured reports whether an inventory contains any MirrorMaker config.
func IsConfigured(inv *inventory.Inventory) bool {
	return len(inv.MirrorConfigs) > 0 || slices.ContainsFunc(inv.Connectors, isMirror)
}

// aliasOf returns the alias by which the user knows the "source" or the "target" of a connector.
func aliasOf(connector *inventory.Connector, side string) string {
	if connector.Resource != nil {
		return connector.Resource.Aliases[side]
	}
	return cmp.Or(connector.Settings.Text(side+".cluster.alias"), side)
}

// A grouping puts connectors together into flows.
type grouping struct {
	*resolver
	placements map[*inventory.Connector]placement
	ends       map[identity][]*Cluster
	flows      map[flowKey]*Flow
	// definers has the connector that each flow takes its policy from.
	definers map[*Flow]*inventory.Connector
}

// A flowKey with no resource stands for the first flow between two clusters.
type flowKey struct {
	source, target *Cluster
	resource       string
}

// connectors makes one flow of the connectors in a folder that have equal
// aliases, unless their servers say that the clusters differ.
func (r *resolver) connectors(inv *inventory.Inventory) {
	all := slices.DeleteFunc(slices.Clone(inv.Connectors), func(c *inventory.Connector) bool { return !isMirror(c) })
	g := grouping{r, placeConnectors(all), map[identity][]*Cluster{}, map[flowKey]*Flow{}, map[*Flow]*inventory.Connector{}}
	slices.SortStableFunc(all, func(a, b *inventory.Connector) int { return cmp.Compare(a.MirrorKind(), b.MirrorKind()) })
	assumed := r.behaviour
	for _, connector := range all {
		if version := versionOf(connector, inv); version.Stated() && !r.isVersionStated {
			r.behaviour = BehaviourOf(version)
		}
		r.addConnector(g.flowOf(connector), connector)
		r.behaviour = assumed
	}
}

func (g grouping) end(connector *inventory.Connector, side string) *Cluster {
	alias := aliasOf(connector, side)
	servers := connector.Settings.Get(side + ".cluster.bootstrap.servers")
	key := identity{alias, fileOf(connector).Folder(), g.placements[connector].deployment}
	for _, c := range g.ends[key] {
		if c.mayHaveServers(servers) {
			c.addServers(servers)
			return c
		}
	}
	added := g.addCluster(alias, servers)
	added.deployment = key.deployment
	g.ends[key] = append(g.ends[key], added)
	return added
}

func (g grouping) flowOf(connector *inventory.Connector) *Flow {
	settings := connector.Settings
	first := flowKey{source: g.end(connector, "source"), target: g.end(connector, "target")}
	own := first
	if connector.Resource != nil {
		own.resource = connector.Resource.Name
	}
	f := cmp.Or(g.flows[own], g.flows[first])
	// A second resource that copies topics under a policy of its own is a second flow.
	if f != nil && g.flows[own] == nil && connector.MirrorKind() == inventory.MirrorSource &&
		(classOf(settings) != f.Class || separatorOf(settings) != f.Separator) {
		f = nil
	}
	if f == nil {
		f = &Flow{
			Source: first.source, Target: first.target, Label: first.source.Alias + "->" + first.target.Alias,
			At: cmp.Or(settings.Get("source.cluster.alias"), settings.Get("connector.class")), sourceAlias: "source", targetAlias: "target",
		}
		g.definers[f] = connector
		g.Flows = append(g.Flows, f)
		g.configure(f, settings)
	} else if g.surelyRunTogether(connector, g.definers[f]) {
		g.compareConnector(f, connector)
	}
	g.flows[own] = f
	g.flows[first] = cmp.Or(g.flows[first], f)
	return f
}

func (g grouping) surelyRunTogether(a, b *inventory.Connector) bool {
	return g.placements[a].origin == g.placements[b].origin || !g.placements[a].hasAlternatives && !g.placements[b].hasAlternatives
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
	// The identity policy puts the separator only into the names of MirrorMaker's own topics, and that can be switched off.
	areBothDotted := f.hasDottedInternalTopics && strings.EqualFold(settings.Text(internalSeparatorKey), "false")
	if key == separatorKey && f.Class == identityClass && areBothDotted {
		return
	}
	if key == classKey {
		own, others = (&Flow{Class: own}).PolicyName(), f.PolicyName()
	}
	r.problem(cmp.Or(stated, settings.Get("connector.class")),
		ConfigProblem{Kind: ConnectorsDisagree, Flow: f.Label, Key: key, Value: own, OtherValue: others, OtherPlace: f.At.Span})
}
