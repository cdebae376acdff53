package appsettings

import (
	"strings"
	"testing"
)

func TestMeaningOf(t *testing.T) {
	for want, keys := range map[string]string{
		"topic": `kafka.topics.scans.name ScansTopic Topics.SCANS TOPIC_ORDERS topicName topics[0] topics[1].name kafka-topics.trips
			kafkatopic kafka.topic.orders consumer.dlq-topic kafka.topics.sns-events TOPIC2`,
		"topic read":  "INPUT_TOPICS Kafka:Consumer:Topic",
		"topic write": "kafka.output.topic producer.topics.scans",
		"group":       "KAFKA_GROUP_ID kafka.consumer.groupid ConsumerGroup kafka.group",
		"": `TOPIC_PREFIX topicKey TOPIC_ENV_VAR redis.topic PubSubTopic SNS_TOPIC_ARN topics.scans.partitions topics[0].codec
			topics.a.config.x inputTopic.codec topicOperator.logging TOPIC_LABEL topicPattern groupId kafka.securityGroupId utopical`,
	} {
		for key := range strings.FieldsSeq(keys) {
			got := ""
			if meaning, ok := MeaningOf(key); ok {
				got = strings.TrimSpace(meaning.Kind.String() + " " + meaning.Access.String())
			}
			if got != want {
				t.Errorf("%s means %q, want %q", key, got, want)
			}
		}
	}
}

func TestCouldBeName(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {"orders", "depot.scans.v1", "ORDER_EVENTS", "_schemas", "bestellübersicht"},
		false: {"", "3", "7d", "true", "kafka", "depot.", ".dlq", "a/+/b", "Parcels of the week!",
			"depot.*", "KAFKA_TOPIC", "app.kafka.topic", "org.a.B"},
	} {
		for _, text := range texts {
			if CouldBeName(text) != want {
				t.Errorf("CouldBeName(%q) is %v", text, !want)
			}
		}
	}
}
