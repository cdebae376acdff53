package topicvet_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// survive checks a file, and returns the error if the file or the choices are refused.
func survive(t *testing.T, choices engine.Choices, path string, content []byte) error {
	options, err := engine.NewOptions(choices)
	if err != nil {
		return err
	}
	return surviveInputs(t, options, read.Input{Path: path, Content: bytes.NewReader(content)})
}

// surviveInputs checks inputs and writes the result as text and in one other format. It returns a
// refusal. A panic, a place outside its file and a raw control character fail the test.
func surviveInputs(t *testing.T, options engine.Options, inputs ...read.Input) error {
	result, err := engine.Check(inputs, options)
	if err != nil {
		return err
	}
	refusal := fuzzing.Inspect(t, result.Inventory)
	size := 0
	for _, file := range result.Inventory.Files {
		size += len(file.Text)
	}
	formats := report.FormatNames()
	for _, format := range []string{formats[0], formats[size%len(formats)]} {
		var out strings.Builder
		printer := report.NewPrinter(&out, report.Style{})
		printer.Result(format, result)
		if err := printer.Flush(); err != nil {
			t.Fatal(err)
		}
		isRaw := func(r rune) bool { return unicode.IsControl(r) && r != '\n' || unicode.Is(unicode.Bidi_Control, r) }
		if strings.ContainsFunc(out.String(), isRaw) || !utf8.ValidString(out.String()) {
			t.Fatalf("%s output holds a raw character: %q", format, out.String())
		}
	}
	return refusal
}

// fuzzFile starts from some seeds, and from the rules' examples that are one file with path's extension.
func fuzzFile(f *testing.F, path string, seeds ...string) {
	corpus := fuzzing.NewCorpus(f)
	for _, rule := range rules.All() {
		files := txtar.Parse([]byte(rule.Good)).Files
		if len(files) == 1 && strings.HasSuffix(files[0].Name, path[strings.LastIndexByte(path, '.'):]) {
			corpus.Add(files[0].Data)
		}
	}
	for _, seed := range seeds {
		corpus.Add([]byte(seed))
	}
	corpus.Fuzz(func(t *testing.T, content []byte) error { return survive(t, engine.Choices{}, path, content) })
}

func FuzzList(f *testing.F) {
	fuzzFile(f, "input.txt",
		"orders.v1\norders_v1 # twin\n# topicvet:ignore uppercase old\nOrders\ngroup.id= a\napplication.id: b/c\n",
		"\xff\xfeo\x00\n\x00", `["a", "b\u00a0", ""]`, "Topics\nowner;topic\nx;\"a\"\"b\"\n", "name\towner\na\tb\n",
		"Topic: a\tTopicId: x\tPartitionCount: 1\tReplicationFactor: 1\tConfigs: retention.ms=1\n\tTopic: a\tPartition: 0\tLeader: 1\n",
		"Metadata for all topics (from broker 1: k:9092/1):\n 1 topics:\n  topic \"a\" with 1 partitions:\n",
		"NAME    PARTITIONS  REPLICAS\na       1           1\n")
}

func FuzzProperties(f *testing.F) {
	fuzzFile(f, "application.properties",
		"spring.cloud.stream.bindings.f-in-0.destination=${T:a},\\\n b\\u00e9\nspring.cloud.stream.bindings.f-in-0.group=g\nspring.kafka.consumer.group-id=${x}\nx=y\n",
		"mp.messaging.incoming.a.connector=smallrye-kafka\n%prod.mp.messaging.incoming.a.topic=b\nmp.messaging.incoming.a.pattern=true\n",
		"connector.class=io.confluent.connect.jdbc.JdbcSinkConnector\ntopics=a.b\ntransforms=r\ntransforms.r.type=org.apache.kafka.connect.transforms.RegexRouter\ntransforms.r.regex=(.*)\\\\.(.*)\ntransforms.r.replacement=$2\n",
		"clusters=a,b,c\nenabled=true\ntopics=x,y.*\nb->a.replication.policy.separator=_\na->c.source.cluster.alias=z\n")
}

func FuzzYAML(f *testing.F) {
	fuzzFile(f, "input.yaml",
		"topicvet: 1\ntopics:\n  - &a {name: \"a\\tb\", retention: 7d, config: {cleanup.policy: compact}}\n  - <<: *a\n    name: >-\n      b\n",
		"context: a\nprojects:\n  - name: b\n    topics:\n      - name: c\n        dataType: avro\n",
		"services:\n  k:\n    environment:\n      KAFKA_CREATE_TOPICS: \"a:1:1:compact,${B:-b}:1:1\"\n",
		"asyncapi: 3.0.0\nservers: {a: {protocol: kafka}}\nchannels: {a: {address: 'b.{c}'}}\n",
		"apiVersion: kafka.strimzi.io/v1\nkind: KafkaMirrorMaker2\nspec:\n  target: {alias: b}\n  mirrors:\n    - {source: {alias: a}, sourceConnector: {}, topicsPattern: x|y}\n")
}

func FuzzJSON(f *testing.F) {
	fuzzFile(f, "input.json",
		`{"name":"a","config":{"connector.class":"io.debezium.connector.mysql.MySqlConnector","topic.prefix":"p","table.include.list":"a.b$c,a.b_c"}}`,
		`[{"connector.class":"MirrorSourceConnector","source.cluster.alias":"a","topics":"x\\.y"}]`)
}

func FuzzTerraform(f *testing.F) {
	fuzzFile(f, "main.tf", `variable "v" { default = ["a", "b"] }
locals { names = { for n in var.v : n => format("%s.%d", upper(n), 1) } }
resource "kafka_topic" "t" {
  for_each = local.names
  name     = "${each.value}/x"
  config   = merge({ "retention.ms" = 1 }, {})
}`)
}

const topology = `Topologies:
   Sub-topology: 0
    Source: KSTREAM-SOURCE-0000000000 (topics: [in, x-repartition])
      --> KSTREAM-AGGREGATE-0000000002
    Processor: KSTREAM-AGGREGATE-0000000002 (stores: [KSTREAM-AGGREGATE-STATE-STORE-0000000001])
      <-- KSTREAM-SOURCE-0000000000
    Sink: out (topic: x-repartition)
  Sub-topology: 1 for global store (will not generate tasks)
    Source: g (topics: a.*)
`

func FuzzTopology(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add([]byte(topology))
	choices := engine.Choices{Config: []byte("version: 1\nstreams: [{application-id: app}]\n")}
	corpus.Fuzz(func(t *testing.T, content []byte) error { return survive(t, choices, "topology.txt", content) })
}

// FuzzTemplates covers the templates of conventions and of replication policies.
func FuzzTemplates(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add("{domain}.{entity}[-{kind}][.{version}]", "v[0-9]+", "{topic}.from-{source}", "Retail.order_placed.V1")
	corpus.Add("a.{version}", "(x|y){1,2}", "{source}{separator}{topic}", "a.x")
	corpus.Fuzz(func(t *testing.T, template, pattern, policy, name string) error {
		quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
		config := "version: 1\nconventions: [{template: " + quote(template) + ", segments: {version: {pattern: " + quote(pattern) + "}}}]\n"
		refusal := survive(t, engine.Choices{Config: []byte(config)}, "topics.txt", []byte(name))
		config = "version: 1\nreplication-policies: {a.B: " + quote(policy) + "}\n"
		const flows = "clusters=a,b\na->b.enabled=true\nb->a.enabled=true\nreplication.policy.class=a.B\n"
		return errors.Join(refusal, survive(t, engine.Choices{Config: []byte(config)}, "mm2.properties", []byte(flows)))
	})
}

func FuzzConfig(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add([]byte("version: 1\nkafka-version: '4.1'\nconventions: [{preset: five-field, paths: [a/**]}]\n" +
		"clusters: {a: {paths: [.], max-length: 9}}\nrules: {uppercase: 'off'}\nignore: [{rule: uppercase, name: A, reason: old}]\n"))
	corpus.Fuzz(func(t *testing.T, config []byte) error {
		return survive(t, engine.Choices{Config: config}, "a/topics.txt", []byte("A\nshop.orders.v1\n"))
	})
}
