package manifest_test

import "testing"

func TestKubernetes(t *testing.T) {
	const strimzi = "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\n"
	patched := files{"app/kustomization.yaml": "patches: [{path: ./t.yaml}]"}
	run(t, []example{
		{name: "topicName wins", text: strimzi + "metadata: {name: a, namespace: n, labels: {strimzi.io/cluster: c}}\n" +
			"spec: {topicName: A_B, partitions: 3, replicas: 2, config: {retention.ms: 6.048e+08, segment.ms: '1e3'}}",
			want: "declared A_B on strimzi:c 3x2 retention.ms=604800000 segment.ms=1e3 (Strimzi n/a a spec.topicName)"},
		{name: "IBM", text: "apiVersion: eventstreams.ibm.com/v1\nkind: KafkaTopic\nmetadata: {name: a, labels: {eventstreams.ibm.com/cluster: <name>}}",
			want: "declared a x (IBM Event Streams a a spec.topicName)"},
		{name: "Confluent", text: "apiVersion: platform.confluent.io/v1beta1\nkind: KafkaTopic\nmetadata: {name: a}\n" +
			"spec: {name: b, partitionCount: 4, configs: {k: v}, kafkaClusterRef: {name: c}}",
			want: "declared b on confluent:c 4x k=v (Confluent for Kubernetes a a spec.name)"},
		{name: "list", text: "apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopicList\nitems: [{metadata: {name: a}}]", want: "declared a x (Strimzi a a spec.topicName)"},
		{name: "unmanaged", text: strimzi + "metadata: {name: a, annotations: {strimzi.io/managed: 'false'}}\nspec: {}", want: "used a"},
		{name: "assertion", text: strimzi + "metadata: {name: a}\nstatus: {}", want: "used a"},
		{name: "no name", text: strimzi + "spec: {partitions: 1}", want: "broken: a topic has no metadata.name"},
		{name: "generated", text: strimzi + "metadata: {generateName: a-}", want: "unchecked a-"},
		{name: "patch", text: strimzi + "metadata: {name: a}\nspec: {replicas: 1}", neighbours: patched, want: "unchecked a"},
		{name: "renaming patch", text: strimzi + "metadata: {name: a}\nspec: {topicName: b}", want: "declared b",
			neighbours: files{"kustomization.yml": "patchesStrategicMerge: [app/t.yaml]"}},
		{name: "deleting patch", text: strimzi + "metadata: {name: a}\n$patch: delete"},
		{name: "no patch", text: strimzi + "metadata: {name: a}", want: "declared a x (Strimzi a a spec.topicName)",
			neighbours: files{"app/kustomization.yaml": "resources: [t.yaml]\npatches: [{path: u.yaml}, {patch: x}]"}},
		{name: "broker", text: "apiVersion: kafka.strimzi.io/v1\nkind: Kafka\nspec: {kafka: {config: {auto.create.topics.enable: true}}}", want: "auto-create true"},
		{name: "foreign", text: "apiVersion: example.com/v1\nkind: KafkaTopic\nmetadata: {name: a}"},
	})
}

func TestJikkou(t *testing.T) {
	const version = "apiVersion: kafka.jikkou.io/v1\n"
	run(t, []example{
		{name: "references", text: version + "kind: KafkaTopic\nmetadata: {name: A_B}\nspec: {partitions: 2, replicas: 1, configs: {j: u, k: own}, configMapRefs: [m, far]}\n" +
			"---\nkind: ConfigMap\nmetadata: {name: m}\ndata: {k: v}", want: "declared A_B 2x1 j=u k=v\nunchecked far"},
		{name: "deletion", text: version + "kind: KafkaTopicList\nitems: [{metadata: {name: a}}, {metadata: {name: b, annotations: {jikkou.io/delete: true}}}]", want: "declared a x"},
		{name: "flat list", text: version + "kind: KafkaTopicList\nspec: {topics: [{name: a, partitions: 1, replication_factor: 2}]}", want: "declared a 1x2"},
	})
}

func TestTopicctl(t *testing.T) {
	const meta = "meta: {name: a, cluster: c}\n"
	run(t, []example{
		{name: "topic", text: meta + "spec: {partitions: 9, replicationFactor: 2, retentionMinutes: 2, settings: {k: ['1:3', '4:5']}}",
			want: "declared a on topicctl:c 9x2 k=1:3,4:5 retention.ms=120000"},
		{name: "zero is unset", text: meta + "spec: {partitions: 1, retentionMinutes: 0, settings: {retention.ms: -1}}", want: "declared a on topicctl:c 1x retention.ms=-1"},
		{name: "two retentions", text: meta + "spec: {partitions: 1, retentionMinutes: 1, settings: {retention.ms: 5}}",
			want: "declared a on topicctl:c 1x retention.ms=5\nbroken: topicctl refuses retentionMinutes together with retention.ms: keep one"},
		{name: "cluster", text: meta + "spec: {bootstrapAddrs: []} # No partitions."},
	})
}

func TestJulieOps(t *testing.T) {
	const descriptor = "context: c\nprojects: [{name: p, topics: [{name: t, dataType: avro, config: {num.partitions: '3', replication.factor: '2', k: v}}]}]\nenv: e\n"
	const counts = " [t] 3x2 k=v"
	run(t, []example{
		{name: "default", text: descriptor + "special_topics: [{name: s}]", want: "declared c.e.p.t.avro" + counts + "\ndeclared s x"},
		{name: "separator", text: descriptor, neighbours: files{"j.properties": "topology.topic.prefix.separator=-"}, want: "declared c-e-p-t-avro" + counts},
		{name: "project format", text: descriptor, neighbours: files{"app/j.properties": "topology.project.prefix.format={{project}}."},
			want: "declared p.t.avro" + counts},
		{name: "topic format", text: descriptor, neighbours: files{"app/j.properties": "topology.topic.prefix.format={{ env }}_{{topic}}"}, want: "declared e_t" + counts},
		{name: "filter", text: descriptor, neighbours: files{"app/j.properties": "topology.topic.prefix.format={{topic|upper}}"}, want: "unchecked {{topic|upper}}"},
		{name: "references", text: "context: c\nprojects: [{name: p, streams: [{principal: u, applicationId: app, topics: {read: [a, 'b*']}}], " +
			"connectors: {access_control: [{principal: u, status_topic: s, group: '*'}]}}]", want: "used a\nused group app\nused s"},
		{name: "foreign", text: "context: c\nprojects: [{name: p, topics: [go, cli]}]"},
	})
}

func TestKafkaGitops(t *testing.T) {
	const defaults = "settings: {files: {topics: t.yaml}, topics: {defaults: {replication: 3}}}\n"
	run(t, []example{
		{name: "defaults", text: defaults + "topics: {a: {partitions: 1}, b: {partitions: 2, replication: 1, configs: {k: v}}}", want: "declared a 1x3\ndeclared b 2x1 k=v"},
		{name: "state file's defaults", text: "topics: {a: {partitions: 1}}", neighbours: files{"app/state.yaml": defaults}, want: "declared a 1x3"},
		{name: "services", text: "services: {s: {type: kafka-connect, group-id: g, storage-topics: {config: c}, connectors: {x: {consumes: [a]}}}, " +
			"u: {type: application, produces: [b]}}", want: "used a\nused c\nused group g\nused b"},
		{name: "Helm values", text: "image: a\ntopics: {myTopic: {partitions: 1, replication: 1}}"},
		{name: "keys are not names", text: "topics: {myTopic: {name: my-topic, partitions: 1}}"},
	})
}

func TestCompose(t *testing.T) {
	service := func(environment string) string { return "services:\n  k:\n    environment: " + environment }
	const on = " on compose:app/t.yaml#k "
	run(t, []example{
		{name: "map", text: service(`{KAFKA_CREATE_TOPICS: "a:1:2, b:3:1:compact,a:1:2,"}`), want: "declared a" + on + "1x2\ndeclared b" + on + "3x1 cleanup.policy=compact"},
		{name: "list", text: service(`["KAFKA_CREATE_TOPICS=a:1:1;b", "KAFKA_CREATE_TOPICS_SEPARATOR=;"]`), want: "declared a" + on + "1x1\ndeclared b" + on + "x"},
		{name: "lines", text: service(`{KAFKA_CREATE_TOPICS: "a:1:1\nb:2:1\n", KAFKA_CREATE_TOPICS_SEPARATOR: "$$'\n'"}`), want: "declared a" + on + "1x1\ndeclared b" + on + "2x1"},
		{name: "defaults", text: service(`{KAFKA_CREATE_TOPICS: "${ALL:-${A-a}:1:1,b:${N:-2}:1}"}`), want: "declared a" + on + "1x1\ndeclared b" + on + "2x1"},
		{name: "no defaults", text: service(`{KAFKA_CREATE_TOPICS: "${A:?a, b}:1:1,x$env:1:1,c:$N:1"}`),
			want: "declared c" + on + "x1\nunchecked ${A:?a, b}\nunchecked x${env}\nunchecked ${N}"},
		{name: "shared", text: service("&e {KAFKA_CREATE_TOPICS: 'a:1:1'}\n  l: {environment: *e}"), want: "declared a" + on + "1x1"},
		{name: "first version", text: "k: {image: i, environment: {KAFKA_CREATE_TOPICS: 'a:1:1'}}", want: "declared a" + on + "1x1"},
		{name: "auto-create", text: service(`["KAFKA_CFG_AUTO_CREATE_TOPICS_ENABLE=${ON:-true}", KAFKA_AUTO_CREATE_TOPICS_ENABLE=false]`), want: "auto-create true"},
	})
}

func TestAsyncAPI(t *testing.T) {
	const kafka, mixed = "servers: {k: {protocol: kafka-secure}}\n", "servers: {k: {protocol: kafka}, m: {protocol: mqtt}}\n"
	const v2, v3 = "asyncapi: 2.6.0\n", "asyncapi: 3.0.0\n"
	run(t, []example{
		{name: "keys", text: v2 + kafka + "channels: {a: {}, 'b.{id}': {}, c/d: {bindings: {kafka: {topic: e}}}}", want: "used a\nused e\nunchecked b.{id}"},
		{name: "addresses", text: v3 + kafka + "channels: {first: {address: a}, reply: {address: null}}", want: "used a\nunchecked reply"},
		{name: "mixed 2", text: v2 + mixed + "channels: {a: {servers: [k]}, b/c: {servers: [m]}, d: {publish: {bindings: {kafka: {}}}}, e/f: {bindings: {mqtt: {}}}, g/h: {}}",
			want: "used a\nused d\nunchecked g/h"},
		{name: "mixed 3", text: v3 + mixed + "channels: {x: {address: a, servers: [$ref: '#/servers/k']}, y: {address: b, servers: [$ref: '#/servers/m']}}", want: "used a"},
		{name: "references", text: v3 + "servers: {k: {$ref: '#/components/servers/k'}}\ncomponents: {servers: {k: {protocol: kafka}}}\n" +
			"channels: {x: {$ref: 'c.yaml#/a~1b'}, loop: {$ref: '#/channels/loop'}, far: {$ref: 'https://example.com/c.yaml'}}",
			neighbours: files{"app/c.yaml": "a/b: {$ref: '#/c'}\nc: {address: a}"}, want: "used a\nunchecked loop\nunchecked far"},
		{name: "repeated references", text: v3 + kafka + "components: {channels: {c: {address: a}}}\n" +
			"channels: {x: {$ref: '#/components/channels/c'}, y: {$ref: '#/components/channels/c'}, z: {address: a}, m: {}, n: {}}",
			want: "used a\nused a\nunchecked m\nunchecked n"},
		{name: "no servers", text: v2 + "channels: {a: {bindings: {kafka: {}}}, b: {}}", want: "used a"},
		{name: "MQTT", text: v2 + "servers: {m: {protocol: mqtt}}\nchannels: {a/b: {}}"},
	})
}
