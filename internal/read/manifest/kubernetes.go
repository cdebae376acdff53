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
	name                                                string
	nameField, partitionsField, replicasField, settings string
	otherFields                                         []string
	cluster                                             func(resource *tree.Node) inventory.Cluster
}

var operators = map[string]*operator{
	format.StrimziGroup: {
		"Strimzi", "topicName", "partitions", "replicas", "config", nil, clusterByLabel("strimzi", "strimzi.io/cluster"),
	},
	format.IBMGroup: {
		"IBM Event Streams", "topicName", "partitions", "replicas", "config", nil,
		clusterByLabel("eventstreams", "eventstreams.ibm.com/cluster"),
	},
	format.ConfluentGroup: {
		"Confluent for Kubernetes", "name", "partitionCount", "replicas", "configs",
		[]string{"kafkaClusterRef", "kafkaRest", "kafkaRestClassRef"}, confluentCluster,
	},
}

// readKubernetes reads a KafkaTopic of any API version. A resource that is annotated as not managed, or has a status and
// no spec, only uses its topic. A patch that is read without its overlay owns no topic: only its spec.topicName is
// checked.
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
		hasVersion := root.APIGroup() == format.StrimziGroup &&
			in.NoteRuntime(inventory.Brokers, root, root.String("spec", "kafka", "version"))
		return noteAutoCreate(root.Scalar("spec", "kafka", "config", autoCreateKey), in) || hasVersion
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
		known := fields{op.settings, []string{op.nameField, op.partitionsField, op.replicasField}, op.otherFields}
		declaration := &inventory.Declaration{
			Format: op.name, Owner: op.name, NameField: "spec." + op.nameField, OnRedpanda: op == &redpandaOperator,
			Partitions: spec.Scalar(op.partitionsField), Replicas: spec.Scalar(op.replicasField),
			Runtime:    in.RuntimeOf(inventory.Brokers, resource),
			Settings:   sentSettings(spec.Get(op.settings)),
			Unresolved: append(known.unresolved(spec, in), known.misplaced(in, resource, metadata)...),
		}
		if resourceName.IsSet() && inventory.PlaceholderReason(resourceName.Text) == "" {
			declaration.KubernetesName = resourceName
			declaration.Namespace = metadata.String("namespace")
			declaration.Resource = path.Join(declaration.Namespace, resourceName.Text)
		}
		in.Declare(name, op.cluster(resource), declaration)
	}
}
