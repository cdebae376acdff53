package route

import (
	"cmp"
	"fmt"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// addressOf is empty if the config gives none, or its properties are not at hand.
func addressOf(p *project.Project, named *config.Cluster) string {
	if named.BootstrapServer != "" {
		return named.BootstrapServer
	}
	r, _ := routeTo("", p.CommandConfigOf(named))
	return r.Address
}

// ClustersAt returns the names of the config's clusters that have an address.
func ClustersAt(p *project.Project, address string) (names []string) {
	for _, named := range p.Config.Clusters {
		if cluster.SameBrokers(address, addressOf(p, &named)) {
			names = append(names, named.Name)
		}
	}
	return names
}

// otherClusterAt returns the cluster that has an address, unless the one that is meant has it too.
func otherClusterAt(p *project.Project, address string, meant *config.Cluster) string {
	if meant.Name == "" || cluster.SameBrokers(address, addressOf(p, meant)) {
		return ""
	}
	return cmp.Or(ClustersAt(p, address)...)
}

func checkAddress(p *project.Project, address string, meant *config.Cluster) error {
	if other := otherClusterAt(p, address, meant); other != "" {
		return fmt.Errorf("--cluster is %s, but the address is that of %s in the config\n"+
			"Give --cluster %s, or the address of %[1]s", meant.Name, other, glyph.ShellQuote(other))
	}
	return nil
}

// CheckOwner stops one cluster's files on their way to another, when no --cluster is given.
func CheckOwner(p *project.Project, owner *config.Cluster, to Route) error {
	advice := "--cluster " + glyph.ShellQuote(owner.Name)
	if other := otherClusterAt(p, to.Address, owner); other != "" {
		return fmt.Errorf("the files are for the cluster %s, but the address is that of %s in the config\n"+
			"Give %s for these files, or --cluster %s for its own", owner.Name, other, advice, glyph.ShellQuote(other))
	}
	if own := addressOf(p, owner); to.fromVariable && own != "" && !cluster.SameBrokers(own, to.Address) {
		return fmt.Errorf("the files are for the cluster %s, but %s is not its address\n"+
			"Give %s, or -b if you intend to use the other address", owner.Name, BootstrapVariable, advice)
	}
	return nil
}
