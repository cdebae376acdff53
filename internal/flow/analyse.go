package flow

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/prose"
	"github.com/topicvet/topicvet/internal/release"
	"github.com/topicvet/topicvet/mirror"
)

// Options are the choices of an analysis.
type Options struct {
	Version release.Version
	// Templates has a template for each custom policy class.
	Templates inventory.Settings
	// Configured are the names of the clusters in the user's config.
	Configured []string
	Required   []Requirement
	// Live are the aliases whose topics came from the cluster itself.
	Live []string
	// Heartbeats asks for the copies of MirrorMaker's own topics too.
	Heartbeats bool
}

// Analysis is a topology that has been run to its end.
type Analysis struct {
	*Topology
	simulation
	Version release.Version

	// names are the inventory's, before any copy was added.
	names  []inventory.Name
	groups []*inventory.Name
}

// Analyse runs the inventory's MirrorMaker configs on its topics. It changes
// nothing, and returns nil if there are none.
func Analyse(inv *inventory.Inventory, options Options) *Analysis {
	if !IsConfigured(inv) {
		return nil
	}
	// The analysis points at names, and the inventory will be sorted again.
	listed := *inv
	listed.Names = slices.Clone(inv.Names)
	judge := func(behaviour mirror.Behaviour) *Topology {
		t := resolve(&listed, behaviour, options.Templates)
		t.seed(&listed)
		t.findLoops()
		return t
	}
	a := &Analysis{Topology: judge(BehaviourOf(options.Version)), Version: options.Version.Judged(), names: listed.Names}
	for i := range a.names {
		if a.names[i].Kind == inventory.Group {
			a.groups = append(a.groups, &a.names[i])
		}
	}
	for _, alias := range options.Live {
		for _, c := range a.Named(alias) {
			c.Live = true
		}
	}
	a.simulation = a.simulate(options.Heartbeats)
	a.findHopFaults()
	byBehaviour := map[mirror.Behaviour][]inventory.Fault{BehaviourOf(options.Version): a.faults}
	for _, version := range options.Version.Candidates() {
		if _, done := byBehaviour[BehaviourOf(version)]; !done {
			older := judge(BehaviourOf(version))
			older.adoptCopies(a.Topology)
			older.findHopFaults()
			byBehaviour[BehaviourOf(version)] = older.faults
		}
	}
	a.faults = acrossVersions(byBehaviour, options.Version.Candidates())
	a.findLaterSkips()
	a.findMerges(a.arrivals)
	for _, required := range options.Required {
		a.findUncovered(required, a.arrivals)
	}
	a.identify(options.Configured)
	return a
}

// adoptCopies takes over which listed topics are copies, which saves a simulation.
func (t *Topology) adoptCopies(simulated *Topology) {
	for i, c := range t.Clusters {
		for _, listed := range c.Topics {
			if twin := simulated.Clusters[i].byName[listed.Name]; twin != nil {
				listed.From = twin.From
			}
		}
	}
}

// acrossVersions gives each fault once. One that only some versions have is a
// warning that names them.
func acrossVersions(byBehaviour map[mirror.Behaviour][]inventory.Fault, versions []release.Version) []inventory.Fault {
	type key struct {
		rule, detail, name string
		at                 inventory.Span
	}
	var faults []inventory.Fault
	index, having := map[key]int{}, map[int][]release.Version{}
	for _, version := range slices.Backward(versions) {
		for _, fault := range byBehaviour[BehaviourOf(version)] {
			k := key{fault.Rule, fault.Detail, fault.Name.Text, fault.Name.Span}
			if fault.Rule == loopRule {
				k.name, k.at = "", inventory.Span{File: fault.Name.File} // The example may differ.
			} else if fault.Rule == configRule {
				k.detail = fault.Message
			}
			i, known := index[k]
			if !known {
				i, index[k], faults = len(faults), len(faults), append(faults, fault)
			}
			if !slices.Contains(having[i], version) {
				having[i] = append(having[i], version)
			}
		}
	}
	for i := range faults {
		if some := having[i]; len(some) < len(versions) {
			span := some[0].String()
			if len(some) > 1 {
				span = some[len(some)-1].String() + " to " + span
			}
			faults[i].Milder, faults[i].Message = true, faults[i].Message+" (on Kafka "+span+")"
		}
	}
	return faults
}

// identify puts all clusters in one scheme, so that they are known to differ.
func (a *Analysis) identify(configured []string) {
	scheme := Scheme
	for _, name := range configured {
		for _, c := range a.Named(name) {
			scheme, c.id.ID = inventory.ConfigScheme, name
		}
	}
	for _, c := range a.Clusters {
		if c.id.Scheme = scheme; c.id.ID == "" {
			c.id.ID = c.Alias
		}
	}
}

// Record adds the copies, the faults and all that is unchecked to the
// inventory, and sorts it again.
func (a *Analysis) Record(inv *inventory.Inventory) {
	for _, file := range inv.Files {
		if named := a.Named(file.Cluster.ID); file.Cluster.Scheme == Scheme && len(named) == 1 {
			file.Cluster = named[0].id
		}
	}
	inv.Faults, inv.Unchecked = append(inv.Faults, a.faults...), append(inv.Unchecked, a.unchecked...)
	if a.Copies >= MaxCopies {
		inv.Skip(a.Flows[0].At, fmt.Sprintf("the topology makes at least %s copies, and those past that limit are not checked", prose.Number(MaxCopies)))
	}
	inv.Names = slices.Grow(inv.Names, a.Copies+len(a.own))
	how := map[*Flow]string{}
	for _, f := range a.Flows {
		how[f] = f.how()
	}
	var causeOf func(t *Topic, at inventory.Span) *inventory.Cause
	causeOf = func(t *Topic, at inventory.Span) *inventory.Cause {
		if t.From == nil {
			return nil
		}
		if t.cause == nil {
			t.cause = &inventory.Cause{From: inventory.Value{Text: t.From.Name, Span: at}, How: how[t.Via], Earlier: causeOf(t.From, at)}
		}
		return t.cause
	}
	for _, c := range a.Clusters {
		for _, t := range c.Topics {
			if t.Listed != nil {
				continue
			}
			origin := t.Origin()
			at := origin.at
			if origin.Listed != nil {
				at = origin.Listed.Span
			}
			facts := &inventory.Facts{Cluster: c.id, Cause: causeOf(t, at)}
			if t.Own {
				facts.Cause = &inventory.Cause{From: t.Via.At.WithText(t.Via.Label), How: "MirrorMaker, for its own use on " + c.Alias}
			}
			inv.Add(inventory.Name{Value: inventory.Value{Text: t.Name, Span: at}, Role: inventory.Derived, Facts: facts})
		}
	}
	inv.Sort()
}
