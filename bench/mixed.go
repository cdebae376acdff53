//go:build unix

package main

import (
	"fmt"
	"iter"
	"strings"
)

var mixedRepository = benchCase{
	title: "A mixed repository of 20,000 files", files: mixedFiles(200),
	command: "topicvet check .", against: "grep -rIicE 'topic|kafka' .", againstTitle: "`grep -rIicE`", goal: "5, under 400 MiB",
}

var mixedRepositoryGrowth = benchCase{
	title: "The same mixed repository, for its growth", files: mixedFiles(200),
	command: "topicvet check .", against: "topicvet check team-0", againstTitle: "a tenth of it", goal: "about 10",
}

const filesPerService = 100

// A stack is one kind of service. In its texts, NAME stands for the service.
type stack struct {
	// kafkaFiles are the few files that have names.
	kafkaFiles map[string]string
	// source is the path of an ordinary source file, and function is what fills it.
	source, function string
}

var stacks = []stack{
	{
		source:   "src/main/java/shop/Part%d.java",
		function: "  /** Adds a fee. */\n  int fee%d(int price) { return log(\"fee\", price + 1); }\n",
		kafkaFiles: map[string]string{
			"pom.xml":                            "<project><artifactId>spring-kafka</artifactId></project>\n",
			"src/main/resources/application.yml": "spring:\n  kafka:\n    consumer:\n      group-id: NAME\napp:\n  topic: NAME.orders\n",
			"src/main/java/shop/Topics.java":     "package shop;\nclass Topics { static final String PAID = \"NAME\" + \".paid\"; }\n",
			"src/main/java/shop/Relay.java": "package shop;\nimport org.springframework.kafka.core.KafkaTemplate;\nclass Relay {\n" +
				"  KafkaTemplate<String, String> kafka;\n  @KafkaListener(topics = \"${app.topic}\")\n" +
				"  void relay(String order) { kafka.send(Topics.PAID, order); }\n}\n",
		},
	},
	{
		source: "internal/part%d.go", function: "// Adds a fee.\nfunc fee%d(price int) int { return log(\"fee\", price+1) }\n",
		kafkaFiles: map[string]string{
			"go.mod":      "module NAME\n\nrequire github.com/segmentio/kafka-go v0.4.47\n",
			"config.toml": "[kafka]\nbrokers = [\"kafka:9092\"]\ninput_topic = \"NAME.orders\"\n",
			"main.go":     "package main\n\nimport \"github.com/segmentio/kafka-go\"\n\nvar writer = &kafka.Writer{Topic: \"NAME.paid\"}\n",
		},
	},
	{
		source: "app/part%d.py", function: "def fee%d(price):\n    \"\"\"Adds a fee.\"\"\"\n    return log('fee', price + 1)\n\n",
		kafkaFiles: map[string]string{
			"requirements.txt": "confluent-kafka\n",
			".env.example":     "KAFKA_BROKERS=kafka:9092\nORDERS_TOPIC=NAME.orders\n",
			"app/main.py":      "from confluent_kafka import Producer\n\nproducer = Producer({})\nproducer.produce('NAME.paid', b'')\n",
		},
	},
	{
		source: "src/part%d.ts", function: "// Adds a fee.\nexport const fee%d = (price: number) => log(`fee`, price + 1)\n",
		kafkaFiles: map[string]string{
			"package.json": `{"name": "NAME", "dependencies": {"kafkajs": "2.2.4"}}`,
			"src/main.ts": "import { Kafka } from 'kafkajs'\n\nawait new Kafka({}).producer().send({ topic: " +
				"'NAME.paid', messages: [] })\n",
		},
	},
}

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  template:
    spec:
      containers:
        - name: main
          env:
            - {name: KAFKA_BROKERS, value: "kafka:9092"}
`

var deploymentFiles = map[string]string{
	"chart/Chart.yaml":  "apiVersion: v2\nname: NAME\nversion: 1.0.0\n",
	"chart/values.yaml": "kafka:\n  topics: [NAME.orders, NAME.paid]\n",
	"chart/templates/topics.yaml": "{{- range .Values.kafka.topics }}\n---\napiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\n" +
		"metadata:\n  name: {{ . }}\n{{- end }}\n",
	"k8s/kustomization.yaml": "resources: [deployment.yaml]\n",
	"k8s/deployment.yaml":    deployment + "            - {name: INPUT_TOPIC, value: NAME.orders}\n",
	"scripts/topics.sh":      "for t in retry dlq; do\n  kafka-topics.sh --create --topic \"NAME.$t\"\ndone\n",
	"sql/paid.sql":           "CREATE STREAM paid (id INT) WITH (KAFKA_TOPIC='NAME.paid', VALUE_FORMAT='JSON');\n",
}

// mixedFiles makes services in four languages. As in real repositories, about one file in ten mentions Kafka.
func mixedFiles(services int) func() iter.Seq2[string, string] {
	return func() iter.Seq2[string, string] {
		return func(yield func(string, string) bool) {
			for i := range services {
				name := fmt.Sprintf("service-%03d", i)
				for file, text := range stacks[i%len(stacks)].files() {
					if !yield(fmt.Sprintf("team-%d/%s/%s", i*10/services, name, file), strings.ReplaceAll(text, "NAME", name)) {
						return
					}
				}
			}
		}
	}
}

func (s stack) files() map[string]string {
	files := map[string]string{}
	for _, some := range []map[string]string{s.kafkaFiles, deploymentFiles} {
		for file, text := range some {
			files[file] = text
		}
	}
	for i := len(files); i < filesPerService; i++ {
		switch i % 10 {
		case 0:
			files[fmt.Sprintf("docs/page%d.md", i)] = repeated("Step %d explains how a fee is added to the price of an order.\n")
		case 1:
			files[fmt.Sprintf("config/part%d.yaml", i)] = repeated("route%d:\n  path: /orders\n  timeout: 5s\n")
		case 2:
			files[fmt.Sprintf("data/part%d.json", i)] = "[" + repeated("{\"id\": %d, \"title\": \"An order\", \"paid\": true},\n") + "{}]\n"
		default:
			files[fmt.Sprintf(s.source, i)] = repeated(s.function)
		}
	}
	return files
}

// repeated fills a file of about 5 KiB.
func repeated(part string) string {
	var text strings.Builder
	for i := 0; text.Len() < 5<<10; i++ {
		fmt.Fprintf(&text, part, i)
	}
	return text.String()
}
