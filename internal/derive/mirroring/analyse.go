package mirroring

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/mirror"
)

// Options are the choices of an analysis.
type Options struct {
	Version release.Version
	// Templates has a template for each custom policy class.
	Templates inventory.Settings
	// Configured are the names of the clusters in the user's config.
	Configured []string
	// MaxLength has the limit on a name's length for each of those that sets one.
	MaxLength map[string]int
	Required  []Requirement
	// Excerpt says that the project may have other configs. A requirement then applies only if both of its clusters are here.
	Excerpt bool
	// Live are the aliases whose topics came from the cluster itself.
	Live []string
	// Heartbeats asks for the copies of MirrorMaker's own topics too.
	Heartbeats bool
	// MaxCopies, if it is set, replaces the usual limit on the copies followed.
	MaxCopies int
}

// Analysis is a topology that has been run to its end.
type Analysis struct {
	*Topology
	simulation
	Version release.Version

	// names are the inventory's, before any copy was added.
	names  []inventory.Name
	groups []*inventory.Name
	scheme string
}

// Analyse runs the inventory's MirrorMaker configs on its topics. It changes
// nothing, and returns nil if there are none.
func Analyse(inv *inventory.Inventory, options Options) *Analysis {
	if !IsConfigured(inv) {
		return nil
	}
	options.Version = cmp.Or(options.Version, sharedVersion(inv))
	// The analysis points at names, and the inventory will be sorted again.
	listed := *inv
	listed.Names = slices.Clone(inv.Names)
	topologyFor := func(behaviour mirror.Behaviour) *Topology {
		t := resolve(&listed, behaviour, options)
		t.seed(&listed)
		t.findLoops()
		return t
	}
	a := &Analysis{Topology: topologyFor(BehaviourOf(options.Version)), Version: options.Version.Judged(), names: listed.Names}
	a.applicationIDs = applicationIDsOf(inv)
	for i := range a.names {
		if a.names[i].Kind == inventory.Group {
			a.groups = append(a.groups, &a.names[i])
		}
	}
	for _, alias := range options.Live {
		for _, c := range a.Named(alias) {
			c.live = true
		}
	}
	for alias, limit := range options.MaxLength {
		for _, c := range a.Named(alias) {
			c.maxLength = min(limit, cmp.Or(c.maxLength, limit))
		}
	}
	a.simulation = a.simulate(options.MaxCopies, options.Heartbeats)
	a.findSkipsAndRenames()
	byBehaviour := map[mirror.Behaviour][]inventory.Observation{BehaviourOf(options.Version): a.observations}
	for _, version := range options.Version.Candidates() {
		if _, done := byBehaviour[BehaviourOf(version)]; !done {
			older := topologyFor(BehaviourOf(version))
			older.adoptCopies(a.Topology)
			older.findSkipsAndRenames()
			byBehaviour[BehaviourOf(version)] = older.observations
		}
	}
	a.observations = acrossVersions(byBehaviour, options.Version.Candidates())
	a.findStrandedCheckpoints()
	a.findLaterSkips()
	a.findMerges(a.arrivals)
	for _, required := range options.Required {
		if !options.Excerpt || a.hasAliasesOf(required) {
			a.findUncovered(required)
		}
	}
	a.identify(options.Configured)
	return a
}

// adoptCopies takes over which listed topics are copies, which saves a simulation.
func (t *Topology) adoptCopies(simulated *Topology) {
	for i, c := range t.Clusters {
		for _, listed := range c.Topics {
			if same := simulated.Clusters[i].byName[listed.Name]; same != nil {
				listed.From = same.From
			}
		}
	}
}
