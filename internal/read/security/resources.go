package security

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// readResource finds the logins of a Kubernetes resource.
func readResource(resource *tree.Node, in *format.Input) {
	name, spec := resource.Scalar("metadata", "name"), resource.Get("spec")
	workload := inventory.NewApplication(inventory.WorkloadApplication, name)
	switch kind := resource.String("kind"); {
	case kind == "Template":
		for _, object := range resource.Get("objects").Items() {
			readResource(object, in)
		}
	case kind == "Kafka", kind == "EventStreams":
		kafka := cmp.Or(spec.Get("kafka"), spec.Get("strimziOverrides", "kafka"), spec)
		exempt(texts(kafka.Get("authorization", "superUsers")), in)
		readSettings(kafka.Get("config").Settings(), inventory.Login{Application: workload, Partial: true}, in)
	case workload == nil, kind == "ConfigMap", kind == "Secret", kind == "CustomResourceDefinition":
	case kind == "KafkaAccess": // The Access Operator copies a user's Secret.
		secret := cmp.Or(spec.String("secretName"), name.Text)
		in.Principals = append(in.Principals, inventory.Principal{Secret: secret, SecretOf: spec.String("user", "name")})
	case isStrimzi(resource, "KafkaConnect"), isStrimzi(resource, "KafkaBridge"):
		readAuthentication(spec, inventory.Login{Application: workload}, in)
	case isStrimzi(resource, "KafkaMirrorMaker2"):
		readMirrorMaker(spec, workload, in)
	case isStrimzi(resource, "KafkaConnector"):
		readConnector(resource, in)
	default:
		readPods(spec, workload, in)
	}
}

// readAuthentication reads Strimzi's description of a client's login.
func readAuthentication(client *tree.Node, login inventory.Login, in *format.Input) {
	authentication := client.Get("authentication")
	if authentication == nil {
		return
	}
	login.At = authentication.Span
	switch authentication.String("type") {
	case "tls":
		login.Secret = authentication.String("certificateAndKey", "secretName")
	case "plain", "scram-sha-256", "scram-sha-512":
		login.Principal = inventory.UserPrincipal(authentication.String("username"))
	}
	in.Logins = append(in.Logins, login)
}

func readMirrorMaker(spec *tree.Node, workload *inventory.Application, in *format.Input) {
	clusters := append(slices.Clone(spec.Get("clusters").Items()), spec.Get("target"))
	for _, mirror := range spec.Get("mirrors").Items() {
		clusters = append(clusters, mirror.Get("source"))
	}
	for _, cluster := range clusters {
		on := inventory.Cluster{Scheme: inventory.MirrorScheme, ID: cluster.String("alias")}
		readAuthentication(cluster, inventory.Login{Application: workload, Cluster: on}, in)
	}
}

func readConnector(resource *tree.Node, in *format.Input) {
	name, spec := resource.Scalar("metadata", "name"), resource.Get("spec")
	if few.ContainsAny(spec.String("class"), "Mirror", "Replicator") { // It has its own login for another cluster.
		return
	}
	login := inventory.Login{At: name.Span, Application: inventory.NewApplication(inventory.ConnectorApplication, name)}
	readSettings(spec.Get("config").Settings(), login, in)
	login.Worker = clusterOf(resource).ID
	in.Logins = append(in.Logins, login)
}

// userSecretKeys show that a Secret is a Kafka user's, even if that user is not in sight.
var userSecretKeys = []string{"sasl.jaas.config", "user.p12", "user.crt", "user.key", "user.password"}

// readPods finds variables and Secrets by their shape, as every kind of workload keeps them somewhere else.
func readPods(node *tree.Node, workload *inventory.Application, in *format.Input) {
	for _, item := range node.Items() {
		readPods(item, workload, in)
	}
	for _, pair := range node.Entries() {
		switch pair.Key.Text {
		case "initContainers": // They may prepare topics as another user.
		case "secret", "secretRef", "secretKeyRef":
			if secret := cmp.Or(pair.Value.Scalar("secretName"), pair.Value.Scalar("name")); secret.Text != "" {
				in.Logins = append(in.Logins, inventory.Login{At: secret.Span, Application: workload, Secret: secret.Text})
				if slices.Contains(userSecretKeys, pair.Value.String("key")) {
					in.Principals = append(in.Principals, inventory.Principal{Secret: secret.Text, SecretOf: secret.Text})
				}
			}
		case "env":
			readSettings(pair.Value.Variables(), inventory.Login{Application: workload}, in)
			readPods(pair.Value, workload, in)
		default:
			readPods(pair.Value, workload, in)
		}
	}
}
