// Package wellknown recognises the topic names that tools generate. Nobody
// chose them, so rules about style skip them.
package wellknown

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// The tools that other packages ask about by name.
const (
	Kafka       = "Kafka"
	Streams     = "Kafka Streams"
	MirrorMaker = "MirrorMaker 2"
	Connect     = "Kafka Connect"
	Spring      = "Spring for Apache Kafka"
)

// Generator is a tool and the names that it generates. In a shape, "*" matches any text.
type Generator struct {
	Tool   string
	Shapes []string
}

// Generators is the one table of generated names. Each shape starts or ends
// with a fixed character.
var Generators = []Generator{
	{Kafka, []string{
		"__consumer_offsets", "__transaction_state", "__share_group_state", "__cluster_metadata", "__remote_log_metadata",
	}},
	{Streams, []string{
		"*-*-changelog", "*-*-repartition", "*-subscription-registration-topic", "*-subscription-response-topic",
		"*-KTABLE-FK-JOIN-SUBSCRIPTION-*-topic",
	}},
	{MirrorMaker, []string{
		"heartbeats", "*.heartbeats", "*.checkpoints.internal", "*-checkpoints-internal", "*_checkpoints_internal",
		"mm2-configs*internal", "mm2-offset*internal", "mm2-status*internal",
		"mirrormaker2-cluster-configs", "mirrormaker2-cluster-offsets", "mirrormaker2-cluster-status",
	}},
	{Connect, storageTopics()},
	{Spring, []string{"*.DLT"}},
	{"Schema Registry", []string{"_schemas", "_schema_encoders", "_dek_registry_keys"}},
	{"ksqlDB", []string{"_confluent-ksql-*", "*ksql_processing_log"}},
	{"Debezium", []string{"__debezium-heartbeat.*", "__debezium.*"}},
	{"Cruise Control", []string{"__CruiseControlMetrics", "__KafkaCruiseControl*", "strimzi.cruisecontrol.*"}},
	{"Strimzi", []string{"__strimzi_store_topic", "__strimzi-topic-operator-*", "__strimzi_canary"}},
	{"Confluent Platform", []string{"_confluent*", "__confluent*", "confluent-audit-log-events"}},
	{"Amazon MSK", []string{"__amazon_msk_*"}},
	{"Redpanda", []string{"_redpanda.*", "__redpanda.*"}},
}

// A Connect cluster's three topics are named by its operator, nearly always
// after the word "connect".
func storageTopics() []string {
	var shapes []string
	for _, store := range []string{"config", "configs", "offset", "offsets", "status", "statuses"} {
		shapes = append(shapes, "*connect*"+store)
	}
	return shapes
}

// The shapes alone would also match "connections.status" and a user's
// "crm.connect.salesforce.order-status".
var connectStorage = lazy.Regexp(
	`^(_*|[\w-]+[-_]|kafka\.)connect([-_][\w-]+)?[-_.](configs?|offsets?|status(es)?)$`)

type shape struct {
	tool   string
	pieces []string // The fixed text between the stars.
}

// Shapes are filed under a fixed first or last character, so that most names
// are compared with none.
var byFirst, byLast = func() (first, last [256][]shape) {
	for _, generator := range Generators {
		for _, text := range generator.Shapes {
			s := shape{generator.Tool, strings.Split(text, "*")}
			if end := text[len(text)-1]; end != '*' {
				last[end] = append(last[end], s)
			} else {
				first[text[0]] = append(first[text[0]], s)
			}
		}
	}
	return first, last
}()

// Tool returns the tool that generates name, or "".
func Tool(name string) string {
	if name == "" {
		return ""
	}
	for _, candidates := range [...][]shape{byFirst[name[0]], byLast[name[len(name)-1]]} {
		for _, s := range candidates {
			if s.fits(name) && (s.tool != Connect || connectStorage().MatchString(name)) {
				return s.tool
			}
		}
	}
	return ""
}

func (s shape) fits(name string) bool {
	last := len(s.pieces) - 1
	if last == 0 {
		return name == s.pieces[0]
	}
	rest, ok := strings.CutSuffix(name, s.pieces[last])
	if ok {
		rest, ok = strings.CutPrefix(rest, s.pieces[0])
	}
	for i := 1; ok && i < last; i++ {
		_, rest, ok = strings.Cut(rest, s.pieces[i])
	}
	return ok
}
