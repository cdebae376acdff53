package appsettings

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// samples all set kafka.topics to a.1 and b.2, and kafka.out-topic to dev.c.
var samples = map[string]string{
	"a.yaml":       "env: dev\nkafka:\n  topics: [a.1, b.2]\n  outTopic: ${env}.c\n",
	"a.json":       "{ // note\n\"Kafka\": {\"Topics\": [\"a.1\", \"b.2\",], /* x */ \"OutTopic\": \"${OUT:dev.c}\"}}",
	"a.properties": "kafka.topics[0]=a.1\nkafka.topics[1]=b.2\nkafka.out-topic=dev.c\n",
	"a.toml":       "[[x]]\ny = {z = 1}\n[kafka]\ntopics = ['a.1', \"b.2\"]\n\"out_topic\" = \"\"\"dev.c\"\"\"\n",
	"a.ini":        "; note\n[kafka]\ntopics = a.1, b.2 ; note\nout_topic: \"dev.c\"\n",
	"a.conf": "include \"x\"\nenv = dev\nkafka {\n topics = [a.1, \"b.2\"] # note\n" +
		" out.topic = ${env}\".c\"\n out.topic = ${?OUT}\n}\n",
	"b.conf":     "[kafka]\ntopics = [\"a.1\", \"b.2\"]\nout_topic = dev.c\n",
	".env.local": "export KAFKA_TOPICS='a.1,b.2' # note\nKAFKA_OUT_TOPIC=${KAFKA_OUT_TOPIC:-dev.c}\nPEM=\"x\nKAFKA_TOPICS=no\n\"\n",
}

func TestEverySyntax(t *testing.T) {
	for name, text := range samples {
		config, err := Parse(&inventory.File{Path: name, Text: text})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var written []string
		for _, value := range config.Get("Kafka:Topics") {
			for _, item := range config.Items(value) {
				written = append(written, item.Text, item.Raw())
			}
		}
		if got := strings.Join(written, " "); got != "a.1 a.1 b.2 b.2" {
			t.Errorf("%s: the topics and their places are %q", name, got)
		}
		if got := config.Get("KAFKA_OUT_TOPIC"); len(got) != 1 || got[0].Text != "dev.c" {
			t.Errorf("%s: the output is %v", name, got)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"deep.toml":  "a = " + strings.Repeat("[", 300) + strings.Repeat("]", 300),
		"keys.toml":  strings.Repeat("a.", 300) + "a = 1",
		"deep.hocon": strings.Repeat("a {", 300),
		"large.ini":  strings.Repeat("a", MaxBytes+1),
	} {
		_, err := Parse(&inventory.File{Path: name, Text: text})
		if err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for name, text := range samples {
		corpus.Add(name, text)
	}
	corpus.Fuzz(func(t *testing.T, name, text string) error {
		config, err := Parse(&inventory.File{Path: name, Text: text})
		if err != nil {
			return err
		}
		for _, setting := range config.Settings {
			MeaningOf(setting.Key.Text)
			for _, item := range config.Items(setting.Value) {
				if item.Start > item.End || int(item.End) > len(text) {
					t.Fatalf("%q is placed outside the file", item.Text)
				}
			}
		}
		if len(config.Settings) == 0 {
			return fuzzing.ErrNothingRead
		}
		return nil
	})
}

func TestRepeatedTextIsLimited(t *testing.T) {
	text := "list=" + strings.Repeat("abcdefgh,", 5000) + "\n" + strings.Repeat("kafka.topics=${list}\n", 5000)
	config, err := Parse(&inventory.File{Path: "a.properties", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	inv := &inventory.Inventory{}
	Search{Settings: config.Settings, Config: config}.Record(inv)
	if len(inv.Unchecked) != 1 || !strings.Contains(inv.Unchecked[0].Reason, "limit of 4 MiB") {
		t.Errorf("%d names, and unchecked: %v", len(inv.Names), len(inv.Unchecked))
	}
}
