package format

import "github.com/topicvet/topicvet/internal/support/few"

// SaysKafka is the start of every reader's cheap first test. It also matches "rdkafka" and "Karafka".
func SaysKafka(text string) bool { return few.ContainsAny(text, "afka", "KAFKA") }

// MayHaveKafkaCommand looks for the tools and the SQL that can name a topic without the words "Kafka" and "topic".
func MayHaveKafkaCommand(text string) bool {
	return few.ContainsAny(text, "kcat", "kaf ", "rpk", "CREATE STREAM")
}
