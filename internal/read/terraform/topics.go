package terraform

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// schema says which arguments of a provider's resource describe the topic.
type schema struct {
	resource, name, partitions, replicas, config string
	// cluster are the arguments that name the cluster.
	cluster []string
	// underscores is set if the keys of config have "_" where Kafka has ".".
	underscores bool
	// configIsJSON is set if config is a string of JSON.
	configIsJSON bool
	// plans is as in format.Reader. Leave it unset on a new resource.
	plans bool
}

var schemas = []schema{
	{resource: "kafka_topic", name: "name", partitions: "partitions", replicas: "replication_factor", config: "config", plans: true},
	{
		resource: "confluent_kafka_topic", name: "topic_name", partitions: "partitions_count", config: "config",
		cluster: []string{"kafka_cluster"}, plans: true,
	},
	{
		resource: "aiven_kafka_topic", name: "topic_name", partitions: "partitions", replicas: "replication", config: "config",
		cluster: []string{"project", "service_name"}, underscores: true, plans: true,
	},
	{
		resource: "redpanda_topic", name: "name", partitions: "partition_count", replicas: "replication_factor", config: "configuration",
		cluster: []string{"cluster_api_url"}, plans: true,
	},
	{
		resource: "aws_msk_topic", name: "name", partitions: "partition_count", replicas: "replication_factor", config: "configs",
		cluster: []string{"cluster_arn"}, configIsJSON: true,
	},
	{
		resource: "google_managed_kafka_topic", name: "topic_id", partitions: "partition_count", replicas: "replication_factor",
		config: "configs", cluster: []string{"project", "location", "cluster"},
	},
	{resource: "azurerm_eventhub", name: "name", partitions: "partition_count", cluster: []string{"namespace_id", "namespace_name"}},
	{resource: "ibm_event_streams_topic", name: "name", partitions: "partitions", config: "config",
		cluster: []string{"resource_instance_id"}},
}

// providerNames are the usual local names of the providers of those resources.
var providerNames = []string{"kafka", "confluent", "aiven", "redpanda", "aws", "google", "azurerm", "ibm"}

// topicKeywords occur in the type of every resource that plans.
var topicKeywords = []string{"kafka_topic", "redpanda_topic"}

const (
	clusterScheme   = "terraform"
	defaultProvider = "default"
)

func schemaOf(resource string) *schema {
	for i := range schemas {
		if schemas[i].resource == resource {
			return &schemas[i]
		}
	}
	return nil
}

// topicResource is one instance of a topic resource, from configuration or from a plan.
type topicResource struct {
	*schema
	address string
	// field returns an argument's value, and written how the file gives it.
	field   func(name string) *value
	written func(name string) inventory.Value
}

// clusterID joins the provider's alias and the arguments that name a cluster.
func (t topicResource) clusterID(alias string) string {
	var parts []string
	if alias != defaultProvider {
		parts = append(parts, alias)
	}
	for _, name := range t.cluster {
		v := onlyBlock(t.field(name))
		if v.kind == object {
			v = index(v, &value{kind: text, text: "id"})
		}
		if label := v.label(); label != "" {
			parts = append(parts, label)
		}
	}
	if parts == nil {
		return defaultProvider
	}
	return strings.Join(parts, "/")
}

// onlyBlock unwraps a nested block that may occur once.
func onlyBlock(v *value) *value {
	if v.kind != list {
		return v
	} else if len(v.items) == 0 {
		return newNull()
	}
	return v.items[0]
}

// decodeSettings places every part of some JSON at the whole.
func decodeSettings(encoded *value) *value {
	root, err := tree.ParseJSON(&inventory.File{Text: encoded.text})
	if err != nil || !root.Is(tree.Map) {
		return failure("its settings are not a JSON object")
	}
	return fromTree(root, false, func(inventory.Value) inventory.Span { return encoded.at })
}

func (t topicResource) declare(inv *inventory.Inventory, clusterID string) {
	name := t.field(t.name).need(text)
	if !name.isKnown() {
		inv.SkipDeclared(t.written(t.name), name.text)
		return
	}
	d := &inventory.Declaration{Format: "Terraform", Owner: "Terraform", Resource: t.address, OnRedpanda: t.resource == "redpanda_topic"}
	// stated is unset for null, and for what it leaves unchecked.
	stated := func(v *value, written inventory.Value) inventory.Value {
		v = v.as(text)
		switch {
		case !v.isKnown():
			d.Unresolved = append(d.Unresolved, written)
			inv.Skip(written, v.text)
		case v.kind == null:
		case v.at.File == nil:
			return written.WithText(v.text)
		default:
			return inventory.Value{Text: v.text, Span: v.at}
		}
		return inventory.Value{}
	}
	d.Partitions = stated(t.field(t.partitions), t.written(t.partitions))
	d.Replicas = stated(t.field(t.replicas), t.written(t.replicas))
	config := onlyBlock(t.field(t.config))
	if t.configIsJSON && config.kind == text {
		config = decodeSettings(config)
	}
	if config.kind != object {
		stated(config, t.written(t.config))
	}
	for i, written := range config.keys {
		key := stated(written, t.written(t.config))
		setting := inventory.Setting{Key: key, Value: stated(config.items[i], key)}
		if t.underscores {
			// Aiven sends no empty value, and keeps these switches for itself.
			if setting.Value.Text == "" || key.Text == "diskless_enable" || key.Text == "inkless_enable" {
				continue
			}
			setting.Key.Text = strings.ReplaceAll(key.Text, "_", ".")
		}
		if setting.Value.IsSet() {
			d.Settings = append(d.Settings, setting)
		}
	}
	slices.SortStableFunc(d.Settings, func(a, b inventory.Setting) int { return int(a.Key.Start - b.Key.Start) })
	inv.Declare(stated(name, t.written(t.name)), inventory.Cluster{Scheme: clusterScheme, ID: clusterID}, d)
}
