package change

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

const terraform = "Terraform"

// deletingOwners delete a topic together with its resource, unless they are told not to.
var deletingOwners = []string{terraform, "Strimzi", "IBM Event Streams", "Confluent for Kubernetes", "Redpanda", "Aiven", "Crossplane"}

// otherOutcomes are by format.
var otherOutcomes = map[string]string{
	"topics.yaml":  "its records stay until someone runs topicvet apply --delete",
	"topicctl":     "topicctl leaves the topic and its records on the cluster",
	"kafka-gitops": "kafka-gitops deletes the topic and its records, unless it runs with --no-delete",
	"JulieOps":     "JulieOps deletes its records only if allow.delete.topics is on",
	"Jikkou":       "Jikkou deletes its records only if it is set to delete orphans",
	"NAIS":         "NAIS deletes its records only if the resource has removeDataWhenResourceIsDeleted",
}

// DeletesRecords reports whether the tool that owns a declaration deletes the topic when the declaration goes.
func DeletesRecords(n *inventory.Name) bool {
	d := declarationOf(n)
	return d.Step == inventory.PlanDeletes || slices.Contains(deletingOwners, d.Owner)
}

// LosesRecords reports whether the old topic of a removal or a rename is deleted.
func (c *Change) LosesRecords() bool {
	// An operator deletes a topic only together with its resource.
	resourceStays := c.Kind == Renamed && declarationOf(c.Old).Owner != terraform && resourceOf(c.Old) == resourceOf(c.New)
	return DeletesRecords(c.Old) && !c.Released && !resourceStays
}

// Outcome says in a clause what becomes of the records of a removed or renamed topic.
func (c *Change) Outcome() string {
	d := declarationOf(c.Old)
	what := "the topic"
	if c.Kind == Renamed {
		what = "the old topic"
	}
	switch {
	case c.Released:
		return d.Owner + " stops managing the topic, and its records stay"
	case c.LosesRecords():
		return d.Owner + " deletes " + what + " and its records"
	case c.Kind == Renamed:
		return "the records stay in the old topic"
	case otherOutcomes[d.Format] != "":
		return otherOutcomes[d.Format]
	case d.Owner != "":
		return d.Owner + " may delete the topic and its records"
	}
	return "no tool deletes its records, but a new cluster will not have it"
}
