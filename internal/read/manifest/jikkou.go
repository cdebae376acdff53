package manifest

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const jikkouGroup = "kafka.jikkou.io"

var jikkouReader = format.Reader{
	Name:     "Jikkou",
	Plans:    true,
	Keywords: []string{jikkouGroup},
	Document: readJikkou,
	Claims:   format.ClaimsResource("KafkaTopic", jikkouGroup),
}

var jikkouFields = fields{"configs", []string{"partitions", "replicas", "replication_factor"}, []string{"name", "configMapRefs", "config_map_refs"}}

func readJikkou(root *tree.Node, in *format.Input) bool {
	if root.APIGroup() != jikkouGroup {
		return false
	}
	switch root.String("kind") {
	case "KafkaTopic":
		readJikkouTopic(root, in)
	case "KafkaTopicList":
		if jikkouCreatesNothing(root) {
			break
		}
		for _, item := range slices.Concat(root.Get("items").Items(), root.Get("spec", "topics").Items()) {
			readJikkouTopic(item, in)
		}
	default:
		return misspeltKind(root, in)
	}
	return true
}

// jikkouCreatesNothing reports whether a resource is marked to be deleted or ignored.
func jikkouCreatesNothing(resource *tree.Node) bool {
	annotations := resource.Get("metadata", "annotations")
	return annotations.Scalar("jikkou.io/delete").IsTrue() || annotations.Scalar("jikkou.io/ignore").IsTrue()
}

func readJikkouTopic(topic *tree.Node, in *format.Input) {
	name, spec := topic.Scalar("metadata", "name"), topic.Get("spec")
	if topic.Get("metadata") == nil && spec == nil { // The first lists had flat items.
		name, spec = topic.Scalar("name"), topic
	}
	if !name.IsSet() {
		nameless(topic, "metadata.name", in)
		return
	}
	if jikkouCreatesNothing(topic) {
		return
	}
	settings := sentSettings(spec.Get("configs"))
	for _, reference := range slices.Concat(spec.Get("configMapRefs").Items(), spec.Get("config_map_refs").Items()) {
		settings = append(settings, sentSettings(jikkouConfigMap(reference, in))...)
	}
	unresolved := jikkouFields.unresolved(spec, in)
	if spec != topic {
		unresolved = append(unresolved, jikkouFields.misplaced(in, topic, topic.Get("metadata"))...)
	}
	in.Declare(name, inventory.Cluster{}, &inventory.Declaration{
		Format: "Jikkou", Owner: "Jikkou",
		Partitions: spec.Scalar("partitions"),
		Replicas:   cmp.Or(spec.Scalar("replicas"), spec.Scalar("replication_factor")),
		Settings:   settings.Effective(),
		Unresolved: unresolved,
	})
}

// jikkouConfigMap returns the settings that a reference stands for.
func jikkouConfigMap(reference *tree.Node, in *format.Input) *tree.Node {
	for _, document := range in.Documents {
		switch document.String("kind") {
		case "ConfigMap":
			if document.String("metadata", "name") == reference.Text {
				return document.Get("data")
			}
		case "ConfigMapList":
			for _, item := range document.Get("items").Items() {
				if item.String("metadata", "name") == reference.Text {
					return item.Get("data")
				}
			}
		}
	}
	in.SkipDeclared(reference.Value, "these settings are in a ConfigMap that is not in this file")
	return nil
}
