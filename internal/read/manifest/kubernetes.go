package manifest

import (
	"cmp"
	"path"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

var kubernetesReader = format.Reader{
	Name:     "KafkaTopic",
	Plans:    true,
	Keywords: []string{"KafkaTopic", autoCreateKey, format.StrimziGroup, format.IBMGroup, format.ConfluentGroup},
	Document: readKubernetes,
	Claims:   format.ClaimsResource("KafkaTopic", format.StrimziGroup, format.IBMGroup, format.ConfluentGroup),
}

// operator is what one operator calls the parts of a KafkaTopic.
type operator struct {
	name, scheme                         string
	nameField, partitionsField, settings string
	// clusterPath leads from the resource to the name of its cluster.
	clusterPath []string
	otherFields []string
}

var operators = map[string]*operator{
	format.StrimziGroup: {
		"Strimzi", "strimzi", "topicName", "partitions", "config",
		[]string{"metadata", "labels", "strimzi.io/cluster"}, nil,
	},
	format.IBMGroup: {
		"IBM Event Streams", "eventstreams", "topicName", "partitions", "config",
		[]string{"metadata", "labels", "eventstreams.ibm.com/cluster"}, nil,
	},
	format.ConfluentGroup: {
		"Confluent for Kubernetes", "confluent", "name", "partitionCount", "configs",
		[]string{"spec", "kafkaClusterRef", "name"},
		[]string{"kafkaClusterRef", "kafkaRest", "kafkaRestClassRef"},
	},
}

func readKubernetes(root *tree.Node, in *format.Input) bool {
	op := operators[root.APIGroup()]
	if op == nil {
		return false
	}
	switch root.String("kind") {
	case "KafkaTopic":
		op.readTopic(root, in)
	case "KafkaTopicList":
		for _, item := range root.Get("items").Items() {
			op.readTopic(item, in)
		}
	case "Kafka":
		return noteAutoCreate(root.Scalar("spec", "kafka", "config", autoCreateKey), in)
	default:
		return misspeltKind(root, in)
	}
	return true
}

// misspeltKind reports a resource that was meant to be a topic, and is none.
func misspeltKind(resource *tree.Node, in *format.Input) bool {
	kind := resource.Scalar("kind")
	meant := spelling.Nearest(kind.Text, []string{"KafkaTopic", "KafkaTopicList"})
	if meant != "" {
		in.Broken(kind.Span, "its kind must be spelled "+meant)
	}
	return meant != ""
}

func (op *operator) readTopic(resource *tree.Node, in *format.Input) {
	metadata, spec := resource.Get("metadata"), resource.Get("spec")
	resourceName, ownName := metadata.Scalar("name"), spec.Scalar(op.nameField)
	name := cmp.Or(ownName, resourceName)
	switch generated := metadata.Scalar("generateName"); {
	case !name.IsSet() && generated.IsSet():
		in.SkipDeclared(generated, "Kubernetes chooses the end of the name")
	case !name.IsSet():
		if spec != nil { // Without one it only selects resources, as a test's assertion does.
			nameless(resource, "metadata.name", in)
		}
	case resource.String("$patch") == "delete":
	case metadata.String("annotations", "strimzi.io/managed") == "false", spec == nil && resource.Get("status") != nil:
		in.Use(inventory.Topic, inventory.UnknownAccess, name) // It describes a topic, and creates none.
	case isKustomizePatch(in):
		if ownName.IsSet() {
			in.AddWritten(inventory.Name{Value: ownName, Role: inventory.Declared, Flags: inventory.Patch})
		} else {
			in.SkipDeclared(name, `it is a kustomize patch: check the output of "kustomize build"`)
		}
	default:
		known := fields{op.settings, []string{op.nameField, op.partitionsField, "replicas"}, op.otherFields}
		declaration := &inventory.Declaration{
			Format: op.name, Owner: op.name, NameField: "spec." + op.nameField,
			Partitions: spec.Scalar(op.partitionsField), Replicas: spec.Scalar("replicas"),
			Settings:   sentSettings(spec.Get(op.settings)),
			Unresolved: append(known.unresolved(spec, in), known.misplaced(in, resource, metadata)...),
		}
		if resourceName.IsSet() && inventory.PlaceholderReason(resourceName.Text) == "" {
			declaration.KubernetesName = resourceName
			declaration.Namespace = metadata.String("namespace")
			declaration.Resource = path.Join(declaration.Namespace, resourceName.Text)
		}
		in.Declare(name, cluster(op.scheme, resource.String(op.clusterPath...)), declaration)
	}
}
