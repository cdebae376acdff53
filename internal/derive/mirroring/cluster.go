package mirroring

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Cluster is one cluster, however many aliases it has.
type Cluster struct {
	// Alias is its first alias, with a number if another cluster has that too.
	Alias string
	// Topics are those that it has or will have, in the order that they are reached.
	Topics []*Topic
	// Listed is whether any input said what topics it has.
	Listed bool
	// live is whether those came from the cluster itself.
	live bool
	// maxLength is its provider's limit on a name's length, or 0.
	maxLength int

	aliases    []string
	servers    []string
	folder     string
	deployment deployment
	id         inventory.Cluster
	out, in    []*Flow
	byName     map[string]*Topic
	// metricNames are those of the listed topics.
	metricNames map[string]bool
	// underscored is whether any of those has an underscore.
	underscored bool
}

// serversOf returns nothing for servers that cannot be worked out.
func serversOf(list inventory.Value) []string {
	if inventory.PlaceholderReason(list.Text) != "" {
		return nil
	}
	var servers []string
	for _, entry := range list.Split(",") {
		server := strings.ToLower(entry.Text)
		if _, address, hasProtocol := strings.Cut(server, "://"); hasProtocol {
			server = address
		}
		if strings.Contains(server, ":") {
			servers = append(servers, server)
		}
	}
	return servers
}

func (r *resolver) addCluster(alias string, servers inventory.Value) *Cluster {
	c := &Cluster{Alias: alias, aliases: []string{alias}}
	c.addServers(servers)
	r.Clusters = append(r.Clusters, c)
	return c
}

// mayHaveServers is false only if both lists of servers are known, and share none.
func (c *Cluster) mayHaveServers(list inventory.Value) bool {
	servers := serversOf(list)
	return servers == nil || c.servers == nil ||
		slices.ContainsFunc(servers, func(server string) bool { return slices.Contains(c.servers, server) })
}

func (c *Cluster) addServers(list inventory.Value) {
	if servers := serversOf(list); servers != nil {
		c.servers = append(c.servers, servers...)
		c.folder = list.File.Folder()
	}
}

// isLocal reports whether a server means something else in each environment.
func isLocal(server string) bool {
	host := server[:strings.LastIndexByte(server, ':')]
	return !strings.Contains(host, ".") || strings.HasPrefix(host, "127.") || host == "0.0.0.0" || host == "host.docker.internal"
}

// isService reports whether a server is a Kubernetes service. Each region may
// have one of the same name, so across folders the alias must agree too.
func isService(server string) bool {
	return strings.Contains(server, ".svc:") || strings.Contains(server, ".cluster.local:")
}

// An identity is a server, and where that server's name has one meaning.
type identity struct {
	server, within string
	deployment     deployment
}

// identities returns the keys of which two clusters that are one share at least one.
func (c *Cluster) identities() []identity {
	var keys []identity
	for _, server := range c.servers {
		switch inFolder := (identity{server, "in " + c.folder, c.deployment}); {
		case isLocal(server):
			keys = append(keys, inFolder)
		case isService(server):
			keys = append(keys, inFolder, identity{server, "as " + c.Alias, c.deployment})
		default:
			keys = append(keys, identity{server, "", c.deployment})
		}
	}
	return keys
}

// joinClusters makes one cluster of those that share a server.
// Between different folders, localhost and hosts without a dot do not count as shared.
func (r *resolver) joinClusters() {
	sameAs := map[*Cluster]*Cluster{}
	byServer := map[identity]*Cluster{}
	root := func(c *Cluster) *Cluster {
		for sameAs[c] != nil {
			c = sameAs[c]
		}
		return c
	}
	for _, c := range r.Clusters {
		for _, key := range c.identities() {
			if byServer[key] == nil {
				byServer[key] = c
			} else if first, own := root(byServer[key]), root(c); first != own {
				sameAs[own] = first
				first.aliases = append(first.aliases, own.aliases...)
			}
		}
	}
	r.Clusters = slices.DeleteFunc(r.Clusters, func(c *Cluster) bool { return sameAs[c] != nil })
	taken := map[string]int{}
	for _, c := range r.Clusters {
		taken[c.Alias]++
		if taken[c.Alias] > 1 {
			c.Alias += "#" + strconv.Itoa(taken[c.Alias])
		}
	}
	for i, f := range r.Flows {
		f.index = i
		f.Source, f.Target = root(f.Source), root(f.Target)
		if f.Enabled {
			f.Source.out = append(f.Source.out, f)
			f.Target.in = append(f.Target.in, f)
		}
	}
	first := map[string]*Flow{}
	for _, f := range r.Flows {
		if other := first[f.Label]; other == nil {
			first[f.Label] = f
		} else if other.At.File != f.At.File {
			f.ambiguous, other.ambiguous = true, true
		}
	}
	for i := range r.own {
		r.own[i].on = root(r.own[i].on)
	}
}

// Named returns the clusters that the user means by an alias: those that had it
// first, or failing that those that have it at all.
func (t *Topology) Named(alias string) []*Cluster {
	var first, later []*Cluster
	for _, c := range t.Clusters {
		if c.aliases[0] == alias || c.Alias == alias {
			first = append(first, c)
		} else if slices.Contains(c.aliases, alias) {
			later = append(later, c)
		}
	}
	if first != nil {
		return first
	}
	return later
}

// clusterFinder returns a function that finds a name's clusters, and is quick on runs of one cluster.
func (t *Topology) clusterFinder() func(*inventory.Name) []*Cluster {
	var last inventory.Cluster
	var clusters []*Cluster
	return func(n *inventory.Name) []*Cluster {
		if id := n.Cluster(); id != last {
			last = id
			clusters = nil
			if id.Scheme == inventory.MirrorScheme || id.Scheme == inventory.ConfigScheme {
				clusters = t.Named(id.ID)
			}
		}
		return clusters
	}
}

// KnowsTopicsOf reports whether any input lists the topics of an alias.
func (t *Topology) KnowsTopicsOf(alias string) bool {
	return slices.ContainsFunc(t.Named(alias), func(c *Cluster) bool { return c.Listed })
}

// Aliases returns the alias of each cluster.
func (t *Topology) Aliases() []string {
	var aliases []string
	for _, c := range t.Clusters {
		aliases = append(aliases, c.Alias)
	}
	return aliases
}
