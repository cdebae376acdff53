package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A deployment is a set of configs that may run together. Two deployments share no cluster.
type deployment struct {
	testFolder string
	// alternative counts the earlier definitions of the same resource for the same target.
	alternative int
}

func deploymentOf(file *inventory.File) deployment {
	return deployment{testFolder: inventory.TestFolderOf(file.Path)}
}

// A placement says which deployment a connector is in.
type placement struct {
	deployment
	origin origin
	// hasAlternatives is set if the same resource has another origin too.
	hasAlternatives bool
}

// An origin is one definition of a resource. A template or a base gives one for each environment.
type origin struct {
	path      string
	rendering int
}

// originsOf counts how often a file has already given the same connector of the same resource.
func originsOf(all []*inventory.Connector) map[*inventory.Connector]origin {
	type repeat struct {
		path, resource, source, target string
		kind                           inventory.MirrorKind
	}
	counts := map[repeat]int{}
	byResource := map[*inventory.MirrorResource]origin{}
	origins := map[*inventory.Connector]origin{}
	for _, connector := range all {
		key := repeat{path: fileOf(connector).Path, resource: resourceOf(connector)}
		key.source = aliasOf(connector, "source")
		key.target = aliasOf(connector, "target")
		if connector.Resource == nil {
			key.kind = connector.MirrorKind()
		}
		found, isKnown := byResource[connector.Resource]
		if !isKnown {
			found = origin{key.path, counts[key]}
			counts[key]++
		}
		if connector.Resource != nil {
			byResource[connector.Resource] = found
		}
		origins[connector] = found
	}
	return origins
}

// placeConnectors puts the first definition of a resource in one deployment, the second
// in another, and so on. Only one of them can be applied. A resource of the same name for
// another target is no alternative, because each MirrorMaker runs near its own target.
func placeConnectors(all []*inventory.Connector) map[*inventory.Connector]placement {
	type definition struct {
		resource string
		target   identity
	}
	originOf := originsOf(all)
	origins := map[definition][]origin{}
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
			if !slices.Contains(origins[key], originOf[connector]) {
				origins[key] = append(origins[key], originOf[connector])
			}
		}
	}
	placements := map[*inventory.Connector]placement{}
	for _, connector := range all {
		placed := placement{deployment: deploymentOf(fileOf(connector)), origin: originOf[connector]}
		for _, key := range definitions[connector] {
			placed.alternative = max(placed.alternative, slices.Index(origins[key], placed.origin))
			placed.hasAlternatives = placed.hasAlternatives || len(origins[key]) > 1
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
