// Package route chooses the address that a command connects to, and refuses one that
// may belong to the wrong cluster.
package route

import (
	"cmp"
	"fmt"
	"os"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	// BootstrapVariable names the cluster when no flag does.
	BootstrapVariable = "TOPICVET_BOOTSTRAP_SERVER"
	// SandboxVariable names a sandbox that stands in for every cluster.
	SandboxVariable = "TOPICVET_SANDBOX"
)

// A Request is what the user has said about the cluster to connect to.
type Request struct {
	Bootstrap, CommandConfig, Cluster string
	// Writes marks a command that changes the cluster, and Plans one that prepares changes.
	Writes, Plans bool
	// DeclaredNames lets Cluster be a name that only declarations know, if an address is given.
	DeclaredNames bool
}

// A Route is where a command connects.
type Route struct {
	Address    string
	Properties *inventory.File
	// Notice, if set, tells the user of an address that may be unexpected.
	Notice string
	// fromVariable marks an address that only BootstrapVariable gives.
	fromVariable bool
}

// Choose finds the address, and refuses one that may be the wrong cluster's.
func (q Request) Choose(p *project.Project) (Route, error) {
	sandbox := os.Getenv(SandboxVariable)
	named := p.Config.ClusterNamed(q.Cluster)
	if named == nil {
		isAllowed := q.DeclaredNames && (q.Bootstrap != "" || sandbox != "")
		if q.Cluster != "" && !isAllowed {
			return Route{}, unknownCluster(q.Cluster, p.Config.ClusterNames())
		}
		q.Cluster = ""
		named = &config.Cluster{}
	}
	switch {
	case sandbox == "":
	case q.Bootstrap == "" || cluster.SameBrokers(q.Bootstrap, sandbox):
		return q.toSandbox(p, named, sandbox)
	case q.Writes:
		return Route{}, fmt.Errorf("-b names another cluster than the sandbox, and only the sandbox can be changed while %s is set\n"+
			"Leave out -b, or run this outside the sandbox", SandboxVariable)
	}
	return q.toCluster(p, named)
}

func (q Request) toSandbox(p *project.Project, named *config.Cluster, sandbox string) (Route, error) {
	if q.Bootstrap != "" {
		if err := checkAddress(p, sandbox, named); err != nil {
			return Route{}, err
		}
	}
	r := Route{Address: sandbox}
	if q.Cluster != "" || q.CommandConfig != "" || cmp.Or(q.Bootstrap, os.Getenv(BootstrapVariable), sandbox) != sandbox {
		r.Notice = "the sandbox replaces the cluster, because " + SandboxVariable + " is set; no other cluster is contacted"
	}
	return r, nil
}

func (q Request) toCluster(p *project.Project, named *config.Cluster) (Route, error) {
	r, err := routeTo(cmp.Or(q.Bootstrap, named.BootstrapServer), cmp.Or(q.CommandConfig, p.CommandConfigOf(named)))
	if err != nil {
		return r, err
	}
	if r.Address == "" {
		r.Address = os.Getenv(BootstrapVariable)
		r.fromVariable = true
	}
	if err := checkAddress(p, r.Address, named); err != nil || q.Cluster == "" || !r.fromVariable {
		return r, err
	}
	if q.Writes || q.Plans || r.Address == "" {
		return r, fmt.Errorf("the config gives the cluster %s no address\n"+
			"Add its bootstrap-server there, or give -b HOST:PORT; %s alone does not say which cluster it is", q.Cluster, BootstrapVariable)
	}
	r.Notice = fmt.Sprintf("the config gives the cluster %s no address, so %s is used", q.Cluster, BootstrapVariable)
	return r, nil
}

// routeTo reads the properties, whose address is used if there is no other.
func routeTo(address, properties string) (r Route, err error) {
	r.Address = address
	if properties == "" {
		return r, nil
	}
	r.Properties, err = project.ReadFile(properties)
	if err == nil && address == "" {
		r.Address, err = cluster.BootstrapIn(r.Properties)
	}
	return r, err
}

func unknownCluster(name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no cluster %s: the config names none under \"clusters\"\n"+
			"Add it there with a bootstrap-server, or give -b HOST:PORT", glyph.Quote(name))
	}
	return fmt.Errorf("the config has no cluster %s; it has %s", glyph.Quote(name), prose.And(known))
}
