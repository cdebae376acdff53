package helm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// isBitnamiKafka reports whether this is a copy of the chart whose values readRemoteValues knows.
func (c *chart) isBitnamiKafka() bool {
	return c.name() == "kafka" && strings.Contains(c.loader.open(c.Join(chartFile)).Text, "bitnami/charts")
}

// readRemoteValues finds the topics that a chart creates from its values, without its templates.
func readRemoteValues(in *instance) *inventory.Inventory {
	found := &inventory.Inventory{}
	if provisioning, ok := in.values.get("provisioning").(dict); ok {
		if isTrue(provisioning.get("enabled")) {
			declareProvisioned(found, provisioning)
		}
		return found
	}
	name := in.entry.String("name")
	if in.library != nil || !strings.Contains(name, "kafka") && !strings.Contains(name, "strimzi") && !strings.Contains(name, "redpanda") {
		return found
	}
	// Most charts that run Kafka or create its topics take them under one of these keys.
	for _, topics := range []value{in.values.get("topics"), in.values.get("kafka", "topics"), in.values.get("kafkaTopics")} {
		declareLikely(found, topics)
	}
	return found
}

// declareProvisioned reads the provisioning of Bitnami's chart, which runs kafka-topics --create --if-not-exists.
func declareProvisioned(inv *inventory.Inventory, provisioning dict) {
	topics, _ := provisioning.get("topics").(list)
	for _, item := range topics {
		topic, _ := item.(dict)
		if name := placed(topic.get("name")); name.IsSet() {
			inv.Declare(name, inventory.Cluster{}, &inventory.Declaration{
				Format: "Bitnami's Kafka chart", IfAbsent: true, Settings: settingsOf(topic.get("config")),
				Partitions: cmp.Or(written(topic.get("partitions")), written(provisioning.get("numPartitions"))),
				Replicas:   cmp.Or(written(topic.get("replicationFactor")), written(provisioning.get("replicationFactor"))),
			})
		}
	}
}

func settingsOf(config value) inventory.Settings {
	d, _ := config.(dict)
	var settings inventory.Settings
	for _, entry := range d.sorted() {
		if v := written(entry.value); v.IsSet() {
			settings = append(settings, inventory.Setting{Key: placed(entry.key), Value: v})
		}
	}
	return settings
}

// written is placed, except that a number keeps its own spelling and does not become a float.
func written(v value) inventory.Value {
	at := placed(v)
	if _, isNumber := numberOf(v); isNumber && at.IsSet() {
		at.Text = at.Raw()
	}
	return at
}

// declareLikely takes a list of names, a list of topics with names, or a map from names to topics.
func declareLikely(inv *inventory.Inventory, topics value) {
	byName, _ := topics.(dict)
	entries := slices.DeleteFunc(byName.sorted(), func(e entry) bool {
		_, isTopic := e.value.(dict)
		return !isTopic
	})
	items, _ := topics.(list)
	for _, item := range items {
		key, _ := item.(*scalar)
		entries = append(entries, entry{key, item})
	}
	for _, e := range entries {
		topic, _ := e.value.(dict)
		name := cmp.Or(placed(topic.get("topicName")), placed(topic.get("name")))
		if !name.IsSet() && e.key != nil {
			name = placed(e.key)
		}
		if enabled, isSet := booleanAt(topic, "enabled"); name.Text != "" && (enabled || !isSet) {
			inv.AddWritten(inventory.Name{Value: name, Role: inventory.Declared, Evidence: inventory.Likely})
		}
	}
}

// ValuesReader finds Bitnami's provisioning outside a chart: in a values file of its own, a HelmRelease or an Argo CD Application.
var ValuesReader = format.Reader{Name: "Helm values", Keywords: []string{"provisioning:"}, Document: readLooseValues}

func readLooseValues(root *tree.Node, in *format.Input) bool {
	provisioning := findProvisioning(root, 6)
	if provisioning == nil || nativeOf(provisioning.String("enabled")) == false {
		return false
	}
	base := path.Base(in.File.Path)
	if base == defaultValuesFile || isOtherValuesFile(base) {
		if _, err := in.Beside(chartFile).Open(); err == nil {
			return false // It is read with its chart.
		}
	}
	found := &inventory.Inventory{}
	var work budget
	work.within(func() { declareProvisioned(found, work.fromNode(provisioning, false, textInFile).(dict)) })
	if isOtherValuesFile(base) {
		for i := range found.Names {
			setEnvironment(&found.Names[i], base, in.File.Folder())
		}
	}
	in.Merge(found)
	return true
}

func findProvisioning(node *tree.Node, levels int) *tree.Node {
	if topics := node.Get("provisioning", "topics").Items(); len(topics) > 0 && topics[0].Scalar("name").IsSet() {
		return node.Get("provisioning")
	}
	for _, pair := range node.Entries() {
		if levels == 0 {
			break
		}
		if found := findProvisioning(pair.Value, levels-1); found != nil {
			return found
		}
	}
	return nil
}
