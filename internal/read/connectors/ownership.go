package connectors

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// owned returns a copy of facts, which may be nil, with an ownership.
func owned(facts *inventory.Facts, ownership inventory.Ownership) *inventory.Facts {
	var copied inventory.Facts
	if facts != nil {
		copied = *facts
	}
	copied.Ownership = &ownership
	return &copied
}

// serversID is equal for the usual ways to write one cluster's address. Within Kubernetes,
// a short host name is in the client's namespace, and one host has a port for each listener.
func serversID(list, namespace string) string {
	var servers []string
	for server := range strings.SplitSeq(strings.ToLower(list), ",") {
		server = strings.TrimSpace(server)
		if _, address, hasProtocol := strings.Cut(server, "://"); hasProtocol {
			server = address
		}
		host, _, _ := strings.Cut(server, ":")
		switch {
		case host == "", host == "localhost", host == "127.0.0.1", inventory.PlaceholderReason(server) != "":
			host = server
		case !strings.Contains(host, ".") && namespace != "":
			host += "." + namespace
		}
		servers = append(servers, strings.TrimSuffix(strings.TrimSuffix(host, ".cluster.local"), ".svc"))
	}
	return slices.Min(servers)
}

// storageOfGroup returns the facts of a plain worker's topics. All workers with one group id are one cluster.
func storageOfGroup(group, servers string) *inventory.Facts {
	if group == "" || inventory.PlaceholderReason(group) != "" {
		return nil
	}
	return owned(nil, inventory.Ownership{Purpose: inventory.WorkerStorage, Owner: group, Servers: serversID(servers, "")})
}
