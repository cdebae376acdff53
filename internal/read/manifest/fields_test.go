package manifest_test

import (
	"strings"
	"testing"
)

func TestStrayKeysAreUnresolved(t *testing.T) {
	const (
		resource  = "kind: KafkaTopic\nmetadata: {name: a}\n"
		strimzi   = "apiVersion: kafka.strimzi.io/v1\n" + resource
		confluent = "apiVersion: platform.confluent.io/v1beta1\n" + resource
		jikkou    = "apiVersion: kafka.jikkou.io/v1\n" + resource
	)
	for _, c := range []struct{ text, key, hint string }{
		{strimzi + "spec: {partition: 1}", "partition", `"partitions"`},
		{strimzi + "spec: {configs: {}}", "configs", `"config"`},
		{strimzi + "spec: {topicname: b}", "topicname", `"topicName"`},
		{strimzi + "spec: {replication_factor: 3}", "replication_factor", `"replicas"`},
		{strimzi + "spec: {}\nconfig: {}", "config", `under "spec"`},
		{strimzi + "spec:\n  config:\n  retention.ms: 1", "retention.ms", `under "config"`},
		{strimzi + "specs: {}", "specs", `"spec"`},
		{strings.Replace(strimzi, "name: a", "name: a, spec: {}", 1), "spec", "indent it less"},
		{strimzi + "spec: {topicName: a, partitions: 1, replicas: 1, config: {}, affinity: {}}\nstatus: {topicName: a}", "", ""},
		{confluent + "spec: {partitions: 1}", "partitions", `"partitionCount"`},
		{confluent + "spec: {name: a, partitionCount: 1, replicas: 1, configs: {}, kafkaRest: {}, kafkaRestClassRef: {}, kafkaClusterRef: {}}", "", ""},
		{jikkou + "spec: {config: {}}", "config", `"configs"`},
		{jikkou + "spec: {partitions: 1, replicas: 1, configs: {}, configMapRefs: []}", "", ""},
		{"meta: {name: a}\nspec: {partitions: 1, retentionMinute: 5}", "retentionMinute", `"retentionMinutes"`},
		{"meta: {name: a, cluster: c}\nspec: {partitions: 1, placement: {}, migration: {}, settings: {}}", "", ""},
		{"topics:\n  a: {partitions: 1, replication: 1}\n  b: {partitions: 1, config: {}}", "config", `"configs"`},
		{"context: c\nprojects: [{name: p, topics: [{name: a, configs: {}}]}]", "configs", `"config"`},
		{"context: c\nprojects: [{name: p, topics: [{name: a, dataType: avro, schemas: {}, subject.name.strategy: s}]}]", "", ""},
	} {
		inv := read(t, c.text, nil)
		var key, reasons string
		for _, name := range inv.Names {
			for _, unresolved := range name.Declaration().Unresolved {
				key += unresolved.Text
			}
		}
		for _, unchecked := range inv.Unchecked {
			reasons += unchecked.Reason
		}
		if len(inv.Names) == 0 || key != c.key || !strings.Contains(reasons, c.hint) || (reasons == "") != (c.hint == "") {
			t.Errorf("%s\ngot %q (%s), want %q (%s)", c.text, key, reasons, c.key, c.hint)
		}
	}
}

func TestDocumentsWithoutTheMarker(t *testing.T) {
	const marked, unmarked = "topicvet: 1\ntopics: [{name: a}]\n", "topics: [{name: b}]\n"
	for text, want := range map[string]int{
		marked + "---\n" + unmarked:                       1,
		unmarked + "---\n" + marked:                       1,
		marked + "---\n- name: b\n":                       1,
		marked + "---\n" + marked + "---\n":               0,
		marked + "---\nconnector.class: X\ntopics: [b]\n": 0,
		"job: topicvet\n---\n" + unmarked:                 0,
	} {
		if got := read(t, text, nil).Unreadable; len(got) != want {
			t.Errorf("%q: got %v, want %d faults", text, got, want)
		}
	}
}
