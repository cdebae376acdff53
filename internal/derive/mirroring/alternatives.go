package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A deployment is a set of configs that may run together. Two deployments share no cluster.
type deployment struct {
	testFolder string
	// alternative counts the earlier files that define the same resource for the same target.
	alternative int
}

func deploymentOf(file *inventory.File) deployment {
	return deployment{testFolder: inventory.TestFolderOf(file.Path)}
}

// A placement says which deployment a connector is in.
type placement struct {
	deployment
	// hasAlternatives is set if another file defines the same resource.
	hasAlternatives bool
}

// placeConnectors puts the first file that defines a resource in one deployment, the second
// in another, and so on. Only one of them can be applied. A resource of the same name for
// another target is no alternative, because each MirrorMaker runs near its own target.
func placeConnectors(all []*inventory.Connector) map[*inventory.Connector]placement {
	type definition struct {
		resource string
		target   identity
	}
	files := map[definition][]string{}
	definitions := map[*inventory.Connector][]definition{}
	for _, connector := range all {
		file, resource := fileOf(connector), resourceOf(connector)
		if resource == "" {
			continue
		}
		target := &Cluster{Alias: aliasOf(connector, "target"), deployment: deploymentOf(file)}
		target.addServers(connector.Settings.Get("target.cluster.bootstrap.servers"))
		identities := target.identities()
		if identities == nil {
			identities = []identity{{target.Alias, "in " + file.Folder(), target.deployment}}
		}
		for _, id := range identities {
			key := definition{resource, id}
			definitions[connector] = append(definitions[connector], key)
			if !slices.Contains(files[key], file.Path) {
				files[key] = append(files[key], file.Path)
			}
		}
	}
	placements := map[*inventory.Connector]placement{}
	for _, connector := range all {
		placed := placement{deployment: deploymentOf(fileOf(connector))}
		for _, key := range definitions[connector] {
			placed.alternative = max(placed.alternative, slices.Index(files[key], fileOf(connector).Path))
			placed.hasAlternatives = placed.hasAlternatives || len(files[key]) > 1
		}
		placements[connector] = placed
	}
	return placements
}

func fileOf(connector *inventory.Connector) *inventory.File {
	return connector.Settings.Get("connector.class").File
}

// resourceOf returns the name under which a connector is deployed, or "".
func resourceOf(connector *inventory.Connector) string {
	if connector.Resource != nil {
		return connector.Resource.Name
	}
	return connector.Name.Text
}
