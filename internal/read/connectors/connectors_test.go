package connectors_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
)

func load(t *testing.T, path, text string) *inventory.Inventory {
	t.Helper()
	inv, err := read.Load([]read.Input{{Path: path, Content: strings.NewReader(text), Found: true}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv.Sort()
	return inv
}

func summary(inv *inventory.Inventory) string {
	var parts []string
	for _, n := range inv.Names {
		part := n.Text
		if n.Kind != inventory.Topic {
			part = n.Kind.String() + ":" + part
		}
		if id := n.Cluster().ID; id != "" {
			part += "@" + id
		}
		parts = append(parts, part)
	}
	for _, unchecked := range inv.Unchecked {
		parts = append(parts, "?"+unchecked.Text)
	}
	for _, connector := range inv.Connectors {
		parts = append(parts, fmt.Sprintf("(%s %s)", connector.Name.Text, connector.Settings.Text("connector.class")))
	}
	for range inv.MirrorConfigs {
		parts = append(parts, "(mirror)")
	}
	return strings.Join(parts, " ")
}

const strimzi = "apiVersion: kafka.strimzi.io/v1beta2\nmetadata: {name: r}\nkind: "

func TestReaders(t *testing.T) {
	for _, test := range []struct{ name, path, text, want string }{
		{"wrapped", "c.json", `{"name":"n","config":{"connector.class":"S3Sink","topics":"a, b,","topic":"out","errors.deadletterqueue.topic.name":"dead"}}`, "a b dead (n S3Sink)"},
		{"array", "c.json", `[{"name":"n","connector.class":"Datagen","kafka.topic":"a"},{"name":"m","config":{"connector.class":"X","topics.regex":"(?<env>a).*","errors.deadletterqueue.topic.name":""}}]`, "a pattern:(?<env>a).* (n Datagen) (m X)"},
		{"outside topics", "c.json", `{"connector.class":"MqttSource","topic":"a/#","mqtt.topics":"b/+","cps.topic":"c","kafka.topic":"d"}`, "d ( MqttSource)"},
		{"either side's", "c.json", `{"connector.class":"PulsarSource","topic":"a/b"}`, "?a/b ( PulsarSource)"},
		{"templates", "c.json", `{"connector.class":"XSource","topic":"a,${file:/x:b,c},t-{table}","use.kafka.topic":true}`, "a ?${file:/x:b,c} ?t-{table} ( XSource)"},
		{"API example", "api.yaml", "openapi: 3.0.0\nexample: {connector.class: XSink, topics: a}", ""},
		{"properties", "c.properties", "name=n\nconnector.class=FileStreamSource\ntopic=old\ntopic=a \n", "a (n FileStreamSource)"},
		{"KafkaConnector", "c.yaml", strimzi + "KafkaConnector\nspec: {class: Db, config: {connector.class: Old, signal.kafka.topic: a}}", "a (r Db)"},
		{"patch", "c.yaml", strimzi + "KafkaConnector\nspec: {config: {topics: 'a,b.*'}}", "a"},
		{"Connector", "c.yaml", "apiVersion: platform.confluent.io/v1beta1\nkind: Connector\nspec: {name: n, class: XSink, configs: {topics: a}}", "a (n XSink)"},
		{"worker", "w.properties", "offset.storage.topic=a\nstatus.storage.topic=b\noffset.storage.partitions=3", "a b"},
		{"KafkaConnect", "w.yaml", strimzi + "KafkaConnect\nspec: {groupId: g, configStorageTopic: a, config: {config.storage.topic: old, status.storage.topic: b}}", "group:g a b"},
		{"Compose", "compose.yaml", "services:\n  a: {environment: &e {CONNECT_OFFSET_STORAGE_TOPIC: a}}\n  b: {environment: *e}\n  c: {environment: [GROUP_ID=1, CONFIG_STORAGE_TOPIC=b, STATUS_STORAGE_TOPIC=$s]}\n  d: {environment: [GROUP_ID=2]}", "a group:1 b ?$s"},
		{"container", "pod.yaml", "containers: [{env: [{name: CONNECT_STATUS_STORAGE_TOPIC, value: a}]}]", "a"},
		{"dedicated mirror", "mm2.properties", "clusters=A,B\ntopics=g\nA->B.topics=a.b, c\\\\.d, e.*, x(p,q,r), f|h\nA->C.topics=no\nA->B.topics.exclude=no\nB.offset.storage.topic=o", "g a.b@A c.d@A f@A h@A o@B (mirror)"},
		{"other clusters", "x.properties", "clusters=A,B\ntopics=a", ""},
		{"mirror connector", "m.json", `{"connector.class":"MirrorSourceConnector","source.cluster.alias":"A","topics":"a,^b\\w*"}`, "a@A ( MirrorSourceConnector)"},
		{"mirror v1beta2", "m.yaml", strimzi + "KafkaMirrorMaker2\nspec: {connectCluster: B, clusters: [{alias: A}, {alias: B, config: {offset.storage.topic: o}}], mirrors: [{sourceCluster: A, topicsPattern: 'a|b.*'}]}", "o@B a@A"},
		{"mirror v1", "m.yaml", strimzi + "KafkaMirrorMaker2\nspec: {target: {alias: B, statusStorageTopic: s}, mirrors: [{source: {alias: A}, topicsPattern: a}]}", "s@B a@A"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := summary(load(t, test.path, test.text)); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestListEntriesKeepTheirPlaces(t *testing.T) {
	inv := load(t, "c.properties", "connector.class=XSink\ntopics=first, \\\n   second\n")
	if got := inv.Names[1].Location().String(); got != "c.properties:3:4" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyOurBrokenFilesAreUnreadable(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       int
	}{
		{"c.json", `{"connector.class": "XSink" "topics": "a"}`, 1},
		{"c.json", `{"connector.class": "XSink",}`, 0},
		{"c.yaml", strimzi + "KafkaConnect\nspec: [", 1},
		{"compose.yaml", "services:\n  a: {environment: [OFFSET_STORAGE_TOPIC=a", 1},
		{"notes.yaml", "about: [KafkaConnector, connector.class", 0},
	} {
		if got := load(t, test.path, test.text).Unreadable; len(got) != test.want {
			t.Errorf("%s: got %d unreadable, want %d", test.path, len(got), test.want)
		}
	}
}
