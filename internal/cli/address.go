package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
)

const (
	// bootstrapVariable names the cluster when no flag does.
	bootstrapVariable = "TOPICVET_BOOTSTRAP_SERVER"
	// sandboxVariable names a sandbox that stands in for every cluster.
	sandboxVariable = "TOPICVET_SANDBOX"
)

// A route is where a command connects, and on whose word.
type route struct {
	address    string
	properties *inventory.File
	// unstated marks an address that only bootstrapVariable gives.
	unstated bool
}

// choose finds the address, and refuses one that may be the wrong cluster's.
func (c *connection) choose(p *project) (route, error) {
	// With an address, --cluster may be a name that only declarations know.
	hasAddress := c.bootstrap != "" || os.Getenv(sandboxVariable) != ""
	if (c.declaredNames || c.environment != "") && hasAddress && p.config.ClusterNamed(c.cluster) == nil {
		unnamed := *c
		unnamed.cluster = ""
		c = &unnamed
	}
	named := &config.Cluster{}
	if c.cluster != "" {
		if named = p.config.ClusterNamed(c.cluster); named == nil {
			return route{}, unknownCluster(c.cluster, p.config.ClusterNames())
		}
	}
	sandbox, fallback := os.Getenv(sandboxVariable), os.Getenv(bootstrapVariable)
	switch {
	case sandbox == "":
	case c.bootstrap == "" || cluster.SameBrokers(c.bootstrap, sandbox):
		if c.bootstrap != "" {
			if err := p.refuseAnothers(sandbox, named); err != nil {
				return route{}, err
			}
		}
		if c.cluster != "" || c.commandConfig != "" || cmp.Or(c.bootstrap, fallback, sandbox) != sandbox {
			notice("the sandbox stands in for the cluster, as %s is set; no other is touched", sandboxVariable)
		}
		return route{address: sandbox}, nil
	case c.writes:
		return route{}, fmt.Errorf("-b names another cluster than the sandbox, and only that is changed while %s is set\nLeave out -b, or run this outside the sandbox", sandboxVariable)
	}
	r, err := routeTo(cmp.Or(c.bootstrap, named.BootstrapServer), cmp.Or(c.commandConfig, p.commandConfigOf(named)))
	if err != nil {
		return r, err
	}
	if r.address == "" {
		r.address, r.unstated = fallback, true
	}
	if err := p.refuseAnothers(r.address, named); err != nil || c.cluster == "" || !r.unstated {
		return r, err
	}
	if c.writes || c.plans || fallback == "" {
		return r, fmt.Errorf("the config gives the cluster %s no address\nAdd its bootstrap-server there, or give -b HOST:PORT; %s alone does not say which cluster it is", c.cluster, bootstrapVariable)
	}
	notice("the config gives the cluster %s no address, so %s is used", c.cluster, bootstrapVariable)
	return r, nil
}

// routeTo reads the properties, whose address counts if there is no other.
func routeTo(address, properties string) (r route, err error) {
	if r.address = address; properties == "" {
		return r, nil
	}
	if r.properties, err = readFile(properties); err == nil && address == "" {
		r.address, err = cluster.BootstrapIn(r.properties)
	}
	return r, err
}

func (p *project) commandConfigOf(named *config.Cluster) string {
	if named == nil || named.CommandConfig == "" {
		return ""
	}
	return p.path(named.CommandConfig)
}

// addressOf is empty if the config gives none, or its properties are not at hand.
func (p *project) addressOf(named *config.Cluster) string {
	if named.BootstrapServer != "" {
		return named.BootstrapServer
	}
	r, _ := routeTo("", p.commandConfigOf(named))
	return r.address
}

// clustersAt returns the names of the config's clusters that have an address.
func (p *project) clustersAt(address string) (names []string) {
	for _, named := range p.config.Clusters {
		if cluster.SameBrokers(address, p.addressOf(&named)) {
			names = append(names, named.Name)
		}
	}
	return names
}

// anotherAt returns the cluster that has an address, unless the one that is meant has it too.
func (p *project) anotherAt(address string, meant *config.Cluster) string {
	if meant.Name == "" || cluster.SameBrokers(address, p.addressOf(meant)) {
		return ""
	}
	return cmp.Or(p.clustersAt(address)...)
}

func (p *project) refuseAnothers(address string, meant *config.Cluster) error {
	if other := p.anotherAt(address, meant); other != "" {
		return fmt.Errorf("--cluster is %s, but the address is that of %s in the config\nGive --cluster %s, or the address of %[1]s", meant.Name, other, shellQuote(other))
	}
	return nil
}

// refuseFilesOf stops one cluster's files on their way to another, when no --cluster is given.
func (p *project) refuseFilesOf(owner *config.Cluster, to route) error {
	advice := "--cluster " + shellQuote(owner.Name)
	if other := p.anotherAt(to.address, owner); other != "" {
		return fmt.Errorf("the files are for the cluster %s, but the address is that of %s in the config\nGive %s for these files, or --cluster %s for its own", owner.Name, other, advice, shellQuote(other))
	}
	if own := p.addressOf(owner); to.unstated && own != "" && !cluster.SameBrokers(own, to.address) {
		return fmt.Errorf("the files are for the cluster %s, but %s is not its address\nGive %s, or -b if the other address is meant", owner.Name, bootstrapVariable, advice)
	}
	return nil
}
