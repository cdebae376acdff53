package format

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// NoteRuntime records the Kafka version that a Strimzi resource runs, and reports whether one is stated.
func (in *Input) NoteRuntime(kind inventory.RuntimeKind, resource *tree.Node, version string) bool {
	if version != "" {
		id := in.runtimeID(kind, resource, resource.String("metadata", "name"))
		in.Runtimes = append(in.Runtimes, inventory.Runtime{RuntimeID: id, Version: version})
	}
	return version != ""
}

// RuntimeOf returns what the label of a Strimzi topic or connector refers to.
func (in *Input) RuntimeOf(kind inventory.RuntimeKind, resource *tree.Node) inventory.RuntimeID {
	return in.runtimeID(kind, resource, resource.String("metadata", "labels", "strimzi.io/cluster"))
}

func (in *Input) runtimeID(kind inventory.RuntimeKind, resource *tree.Node, name string) inventory.RuntimeID {
	return inventory.RuntimeID{Kind: kind, Name: name, Namespace: resource.String("metadata", "namespace"), Path: in.File.Path}
}
