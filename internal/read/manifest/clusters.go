package manifest

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// cluster returns the cluster with an id, or the unknown one if there is no telling.
func cluster(scheme, id string) inventory.Cluster {
	if id == "" || inventory.PlaceholderReason(id) != "" {
		return inventory.Cluster{}
	}
	return inventory.Cluster{Scheme: scheme, ID: id}
}

// clusterWithin is cluster for an id that is unique only within something else, such as a namespace.
func clusterWithin(scheme, id, within string) inventory.Cluster {
	found := cluster(scheme, id)
	if found.ID != "" && inventory.PlaceholderReason(within) == "" {
		found.Instance = within
	}
	return found
}

// clusterByLabel is for an operator that reads the cluster's name from a label.
func clusterByLabel(scheme, label string) func(*tree.Node) inventory.Cluster {
	return func(resource *tree.Node) inventory.Cluster {
		return cluster(scheme, resource.String("metadata", "labels", label))
	}
}

// referredCluster follows a reference, whose namespace is by default that of its resource.
func referredCluster(scheme string, reference, resource *tree.Node) inventory.Cluster {
	return clusterWithin(scheme, reference.String("name"), cmp.Or(reference.String("namespace"), resource.String("metadata", "namespace")))
}

// confluentCluster keeps the operator's order of precedence. Each way to name a
// cluster is a scheme of its own, as a REST class and an endpoint may lead to one cluster.
func confluentCluster(resource *tree.Node) inventory.Cluster {
	spec := resource.Get("spec")
	if class := spec.Get("kafkaRestClassRef"); class.String("name") != "" {
		return referredCluster("confluent-rest-class", class, resource)
	}
	if endpoint := spec.String("kafkaRest", "endpoint"); endpoint != "" {
		// A user and a password before the host must not be printed.
		address := endpoint[strings.LastIndexByte(endpoint, '@')+1:]
		address = strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://")
		return clusterWithin("confluent-endpoint", strings.TrimSuffix(address, "/"), spec.String("kafkaRest", "kafkaClusterID"))
	}
	return referredCluster("confluent", spec.Get("kafkaClusterRef"), resource)
}

// topicctlCluster has all three fields that topicctl compares with its cluster's config.
func topicctlCluster(meta *tree.Node) inventory.Cluster {
	return clusterWithin("topicctl", meta.String("cluster"), strings.Trim(meta.String("environment")+"/"+meta.String("region"), "/"))
}
