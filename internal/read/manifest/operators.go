package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const (
	aivenGroup       = "aiven.io"
	jikkouAivenGroup = "kafka.aiven.io"
	clowderGroup     = "cloud.redhat.com"
)

// crossplaneGroups are those of the resource that is cluster-wide, and of the one in a namespace.
var crossplaneGroups = []string{"topic.kafka.crossplane.io", "topic.kafka.m.crossplane.io"}

// OperatorReaders read the topic resources of further operators, and OpenShift's templates.
var OperatorReaders = []format.Reader{
	resourceReader("NAIS", "Topic", readNAISTopic, naisGroup),
	resourceReader("Aiven", "KafkaTopic", readAivenTopic, aivenGroup),
	resourceReader("Jikkou", "KafkaTopic", readJikkouTopic, jikkouAivenGroup),
	resourceReader("Crossplane", "Topic", readCrossplaneTopic, crossplaneGroups...),
	{Name: "Clowder", Keywords: []string{"kafkaTopics"}, Document: readClowdApp, Claims: format.ClaimsResource("ClowdApp", clowderGroup)},
	{
		Name: "Kubernetes", Document: skipUnknownTopic,
		Keywords: []string{"KafkaTopic", "kind: Topic", `kind: "Topic"`, `kind: 'Topic'`, `"kind": "Topic"`, `"kind":"Topic"`},
	},
	openShiftReader,
}

// resourceReader reads one kind of resource, alone or in a list.
func resourceReader(name, kind string, read func(*tree.Node, *format.Input), groups ...string) format.Reader {
	document := func(root *tree.Node, in *format.Input) bool {
		if !slices.Contains(groups, root.APIGroup()) {
			return false
		}
		switch root.String("kind") {
		case kind:
			read(root, in)
		case kind + "List":
			for _, item := range root.Get("items").Items() {
				read(item, in)
			}
		default:
			return false
		}
		return true
	}
	return format.Reader{Name: name, Keywords: groups, Document: document, Claims: format.ClaimsResource(kind, groups...)}
}

// declareResource records the topic of a resource. ownName wins over the resource's name if it is set.
func declareResource(resource *tree.Node, ownName inventory.Value, on inventory.Cluster, d *inventory.Declaration, in *format.Input) {
	resourceName := resource.Scalar("metadata", "name")
	if !ownName.IsSet() && !resourceName.IsSet() {
		nameless(resource, "metadata.name", in)
		return
	}
	d.Owner = d.Format
	if resourceName.IsSet() && inventory.PlaceholderReason(resourceName.Text) == "" {
		d.Namespace = resource.String("metadata", "namespace")
		d.Resource = path.Join(d.Namespace, resourceName.Text)
		if d.NameField != "" {
			d.KubernetesName = resourceName
		}
	}
	in.Declare(cmp.Or(ownName, resourceName), on, d)
}

var aivenFields = fields{
	"config", []string{"topicName", "partitions", "replication"},
	[]string{"project", "serviceName", "tags", "termination_protection", "authSecretRef"},
}

func readAivenTopic(resource *tree.Node, in *format.Input) {
	spec := resource.Get("spec")
	// Aiven writes "_" for ".", and keeps two switches for itself.
	settings := slices.DeleteFunc(sentSettings(spec.Get("config")), func(s inventory.Setting) bool {
		return s.Key.Text == "diskless_enable" || s.Key.Text == "inkless_enable"
	})
	for i := range settings {
		settings[i].Key.Text = strings.ReplaceAll(settings[i].Key.Text, "_", ".")
	}
	on := cluster("aiven", path.Join(spec.String("project"), spec.String("serviceName")))
	declareResource(resource, spec.Scalar("topicName"), on, &inventory.Declaration{
		Format: "Aiven", NameField: "spec.topicName",
		Partitions: spec.Scalar("partitions"), Replicas: spec.Scalar("replication"),
		Settings: settings, Unresolved: aivenFields.unresolved(spec, in),
	}, in)
}

var crossplaneFields = fields{"config", []string{"partitions", "replicationFactor"}, nil}

// readCrossplaneTopic takes a topic that Crossplane only observes as a use.
func readCrossplaneTopic(resource *tree.Node, in *format.Input) {
	const externalName = "crossplane.io/external-name"
	ownName := resource.Scalar("metadata", "annotations", externalName)
	policies := resource.Get("spec", "managementPolicies").Items()
	creates := func(policy *tree.Node) bool { return policy.Text == "Create" || policy.Text == "*" }
	if len(policies) > 0 && !slices.ContainsFunc(policies, creates) {
		in.Use(inventory.Topic, inventory.UnknownAccess, cmp.Or(ownName, resource.Scalar("metadata", "name")))
		return
	}
	spec := resource.Get("spec", "forProvider")
	declareResource(resource, ownName, cluster("crossplane", resource.String("spec", "providerConfigRef", "name")), &inventory.Declaration{
		Format: "Crossplane", NameField: "the annotation " + externalName,
		Partitions: spec.Scalar("partitions"), Replicas: spec.Scalar("replicationFactor"),
		Settings: sentSettings(spec.Get("config")), Unresolved: crossplaneFields.unresolved(spec, in),
	}, in)
}

var clowderFields = fields{"config", []string{"topicName", "partitions", "replicas"}, nil}

func readClowdApp(root *tree.Node, in *format.Input) bool {
	topics := root.Get("spec", "kafkaTopics").Items()
	if root.APIGroup() != clowderGroup || root.String("kind") != "ClowdApp" || len(topics) == 0 {
		return false
	}
	for _, topic := range topics {
		name := topic.Scalar("topicName")
		if !name.IsSet() {
			nameless(topic, "topicName", in)
			continue
		}
		// Each application that needs a topic asks for it, so a repeat is no conflict.
		in.Declare(name, cluster("clowder", root.String("spec", "envName")), &inventory.Declaration{
			Format: "Clowder", Owner: "Clowder", IfAbsent: true,
			Partitions: topic.Scalar("partitions"), Replicas: topic.Scalar("replicas"),
			Settings: sentSettings(topic.Get("config")), Unresolved: clowderFields.unresolved(topic, in),
		})
	}
	return true
}

// knownGroups have a reader of their topics.
var knownGroups = slices.Concat(crossplaneGroups, []string{
	format.StrimziGroup, format.IBMGroup, format.ConfluentGroup, jikkouGroup, jikkouAivenGroup,
	aivenGroup, naisGroup, "cluster.redpanda.com",
})

// skipUnknownTopic leaves unchecked a resource that is plainly a Kafka topic. Only its schema can tell what the topic is called.
func skipUnknownTopic(root *tree.Node, in *format.Input) bool {
	group, kind := root.APIGroup(), root.Scalar("kind")
	isTopic := strings.HasSuffix(kind.Text, "KafkaTopic") || kind.Text == "Topic" && strings.Contains(group, "kafka")
	if !isTopic || group == "" || slices.Contains(knownGroups, group) || root.Get("metadata") == nil {
		return false
	}
	name := cmp.Or(root.Scalar("spec", "topicName"), root.Scalar("spec", "name"), root.Scalar("metadata", "name"), kind)
	in.SkipDeclared(name, "the "+kind.Text+" resource of "+root.String("apiVersion")+" is not read")
	return true
}
