package read_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

// uses returns "name access application" for each name in a tree whose root is called "repo".
func uses(t *testing.T, files map[string]string) []string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	inputs, err := new(walk.Search).Folder(format.Place{Tree: tree, Entry: ".", Path: "repo"})
	if err != nil {
		t.Fatal(err)
	}
	inv, err := read.Load(inputs, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv.Sort()
	var got []string
	for _, n := range inv.Names {
		got = append(got, fmt.Sprint(n.Text, " ", n.Access, " ", n.Application().Name))
	}
	return got
}

func TestAccessAndApplication(t *testing.T) {
	const (
		input    = "spring.cloud.stream.bindings.f-in-0.destination=${t}\n"
		output   = "spring.cloud.stream.bindings.f-out-0.destination=${t}\n"
		producer = "spring.kafka.template.default-topic=a\n"
		api      = "\ninfo: {title: Shop}\nservers: {s: {protocol: kafka}}\n"
	)
	type files = map[string]string
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"input, then output": {files{"application.properties": "t=a\n" + input + output}, []string{"a read-write repo"}},
		"output, then input": {files{"application.properties": "t=a\n" + output + input}, []string{"a read-write repo"}},
		"output in a profile": {
			files{"application.properties": "t=a\n" + input, "application-dev.properties": output}, []string{"a read-write repo"},
		},
		"nearest build file": {files{"pom.xml": "", "shop/Shop.csproj": "", "shop/x/y.properties": producer}, []string{"a write shop"}},
		"no build file":      {files{"shop/x/y.properties": producer}, []string{"a write x"}},
		"name in a file without Kafka": {
			files{"m/pom.xml": "", "m/src/main/resources/bootstrap.yml": "spring.application.name: till", "m/k/y.properties": producer},
			[]string{"a write till"},
		},
		"two names in one folder": {
			files{"a.properties": producer + "spring.application.name=one", "b.properties": producer + "spring.application.name=two"},
			[]string{"a write one", "a write two"},
		},
		"ConfigMap": {
			files{"c.yaml": "kind: ConfigMap\ndata:\n  a.properties: |\n    spring.application.name=till\n    " + producer},
			[]string{"a write till"},
		},
		"MicroProfile": {
			files{"application.properties": "mp.messaging.incoming.i.topic=a\nmp.messaging.outgoing.o.topic=b\nquarkus.application.name=q"},
			[]string{"a read q", "b write q"},
		},
		"sink": {
			files{"c.properties": "name=s\nconnector.class=XSink\ntopics=a\nerrors.deadletterqueue.topic.name=b"},
			[]string{"a read s", "b write s"},
		},
		"source": {files{"c.properties": "name=s\nconnector.class=XSource\ntopic=a"}, []string{"a write s"}},
		"worker": {files{"c.yml": "services: {w: {environment: {CONNECT_OFFSET_STORAGE_TOPIC: a}}}"}, []string{"a read-write w"}},
		"Streams": {
			files{"t.txt": "Sub-topology: 0\nSource: s (topics: [a])\nSink: k (topic: b)\n"}, []string{"a read repo", "b write repo"},
		},
		"kafka-gitops": {
			files{"s.yaml": "services: {s: {type: application, consumes: [a], produces: [b]}}"}, []string{"a read s", "b write s"},
		},
		"JulieOps": {
			files{"j.yaml": "context: c\nprojects: [{name: p, streams: [{principal: u, topics: {read: [a], write: [b]}}]}]"},
			[]string{"a read u", "b write u"},
		},
		"AsyncAPI 2": {
			files{"a.yaml": "asyncapi: 2.6.0" + api + "channels: {a: {publish: {}}, b: {subscribe: {}}}"},
			[]string{"a read Shop", "b write Shop"},
		},
		"AsyncAPI 3": {
			files{"a.yaml": "asyncapi: 3.0.0" + api + "channels: {x: {address: a}, z: {address: b}}\noperations:\n" +
				"  i: {action: receive, channel: {$ref: '#/channels/x'}}\n  o: {action: send, channel: {$ref: '#/channels/z'}}"},
			[]string{"a read Shop", "b write Shop"},
		},
	} {
		if got := uses(t, c.files); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
