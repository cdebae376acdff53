package inventory

import "slices"

// Declaration is what a resource says of the topic that it creates.
type Declaration struct {
	// Format names the kind of resource, as in "topicctl".
	Format string
	// Owner is the tool that keeps the topic in step with the resource, and would
	// undo or trip over a change made behind its back. It is empty if there is none.
	Owner string
	// Team is who is responsible for the topic: the "owner" of topics.yaml.
	Team string
	// Resource identifies the resource even when the topic's name is edited, as
	// "kafka_topic.orders" does. It is empty if the name is all the identity it has.
	Resource string
	// Namespace is the resource's in Kubernetes, if it is stated.
	Namespace string
	// Overlays are the kustomizations that deploy the resource, by their paths.
	Overlays []string
	// Runtime refers to the Strimzi cluster that gets the topic, if that is stated.
	Runtime RuntimeID
	// OnRedpanda marks a resource that only Redpanda takes, whose settings differ from Kafka's.
	OnRedpanda bool
	// IfAbsent marks a declaration that leaves an existing topic alone.
	IfAbsent bool
	// Partitions and Replicas are as written, and unset if they are not stated.
	Partitions, Replicas Value
	// Settings have the keys and values that the broker will be sent.
	Settings Settings
	// Unresolved are the fields that are stated and cannot be worked out.
	Unresolved []Value
	// KubernetesName is metadata.name, if Kubernetes will judge it, and
	// NameField the field that names the topic apart from it.
	KubernetesName Value
	NameField      string
	Lifecycle
}

func (d *Declaration) sharesOverlayWith(other *Declaration) bool {
	if d == nil || other == nil {
		return false
	}
	return slices.ContainsFunc(d.Overlays, func(overlay string) bool { return slices.Contains(other.Overlays, overlay) })
}

// Declare records a topic that a resource creates. A name or a field that
// holds a placeholder is left unchecked.
func (inv *Inventory) Declare(name Value, cluster Cluster, d *Declaration) {
	if reason := PlaceholderReason(name.Text); reason != "" {
		inv.SkipDeclared(name, reason)
		return
	}
	unresolved := func(value Value) bool {
		reason := PlaceholderReason(value.Text)
		if reason != "" {
			d.Unresolved = append(d.Unresolved, value.withoutSecret())
			inv.Skip(value, reason)
		}
		return reason != ""
	}
	for _, count := range []*Value{&d.Partitions, &d.Replicas} {
		if unresolved(*count) {
			*count = Value{}
		}
	}
	d.Settings = slices.DeleteFunc(d.Settings, func(s Setting) bool { return unresolved(s.Key) || unresolved(s.Value) })
	inv.Add(Name{Value: name.withoutSecret(), Role: Declared, Facts: &Facts{Cluster: cluster, Declaration: d}})
}
