package mirroring

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// identify puts all clusters in one scheme, so that they are known to differ.
// Those that share an alias are numbered instances of it, unless the config names it.
func (a *Analysis) identify(configured []string) {
	a.scheme = inventory.MirrorScheme
	for _, name := range configured {
		for _, c := range a.Named(name) {
			a.scheme = inventory.ConfigScheme
			c.id.ID = name
		}
	}
	for _, c := range a.Clusters {
		c.id.Scheme = a.scheme
		if c.id.ID != "" {
			continue
		}
		c.id.ID = c.aliases[0]
		if namesakes := a.Named(c.id.ID); len(namesakes) > 1 {
			c.id.Instance = strconv.Itoa(slices.Index(namesakes, c) + 1)
		}
	}
}

// renamed turns the cluster that an alias stands for into the analysis's own id for it.
func (a *Analysis) renamed(id inventory.Cluster) inventory.Cluster {
	switch named := a.Named(id.ID); {
	case id.Scheme != inventory.MirrorScheme || named == nil:
		return id
	case len(named) == 1:
		return named[0].id
	}
	return inventory.Cluster{Scheme: a.scheme, ID: id.ID}
}

// Record adds the copies, the observations and all that is unchecked to the
// inventory, and sorts it again.
func (a *Analysis) Record(inv *inventory.Inventory) {
	causes := causes{}
	a.placeListed(inv, causes)
	inv.Observations = append(inv.Observations, a.observations...)
	inv.Unchecked = append(inv.Unchecked, a.unchecked...)
	if a.CutShort {
		reason := fmt.Sprintf("the topology makes at least %s copies, and those past that limit are not checked", prose.Number(a.limit))
		inv.Skip(a.Flows[0].At, reason)
	}
	inv.Names = slices.Grow(inv.Names, a.Copies+len(a.own))
	for i, c := range a.Clusters {
		namesakes := slices.DeleteFunc(slices.Clone(a.Clusters[:i]), func(other *Cluster) bool { return other.id != c.id })
		facts := make([]inventory.Facts, len(c.Topics))
		for j, t := range c.Topics {
			if t.Listed != nil || slices.ContainsFunc(namesakes, func(other *Cluster) bool { return other.byName[t.Name] != nil }) {
				continue
			}
			facts[j] = inventory.Facts{Cluster: c.id, Cause: causes.of(t)}
			inv.Add(inventory.Name{Value: inventory.Value{Text: t.Name, Span: t.place()}, Role: inventory.Derived, Facts: &facts[j]})
		}
	}
	inv.Sort()
}

// placeListed gives the input's names the clusters' ids, and a declared copy its cause.
func (a *Analysis) placeListed(inv *inventory.Inventory, causes causes) {
	clustersOf := a.clusterFinder()
	for i := range inv.Names {
		n := &inv.Names[i]
		if n.Facts != nil && n.Facts.Remote {
			facts := *n.Facts
			facts.Cluster = a.renamed(facts.Cluster)
			n.Facts = &facts
		}
		if n.Role != inventory.Declared || n.Kind != inventory.Topic {
			continue
		}
		for _, c := range clustersOf(n) {
			if t := c.byName[n.Text]; t != nil && t.From != nil && t.Origin().Name != t.Name {
				var facts inventory.Facts
				if n.Facts != nil {
					facts = *n.Facts
				}
				facts.Cause = causes.of(t)
				n.Facts = &facts
			}
		}
	}
	for _, file := range inv.Files {
		file.Cluster = a.renamed(file.Cluster)
	}
}

// place is where a topic's origin is written or caused.
func (t *Topic) place() inventory.Span {
	origin := t.Origin()
	if origin.Listed != nil {
		return origin.Listed.Span
	}
	return origin.at
}

const toolName = "MirrorMaker"

// causes caches each flow's wording, which many copies share.
type causes map[*Flow]string

func (how causes) of(t *Topic) *inventory.Cause {
	if t.Own {
		return &inventory.Cause{
			From: t.Via.At.WithText(t.Via.Label), Tool: toolName, Detail: "for its own use on " + t.On.Alias, Mirrored: true,
		}
	}
	return how.ofCopy(t)
}

func (how causes) ofCopy(t *Topic) *inventory.Cause {
	if t.From != nil && t.cause == nil {
		if how[t.Via] == "" {
			how[t.Via] = t.Via.causeDetail()
		}
		t.cause = &inventory.Cause{
			From: inventory.Value{Text: t.From.Name, Span: t.place()}, Tool: toolName, Detail: how[t.Via],
			Earlier: how.ofCopy(t.From), Mirrored: true,
		}
	}
	return t.cause
}
