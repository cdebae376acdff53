package topicconfig

import (
	"maps"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
)

// CheckOnRedpanda is Check for a topic on Redpanda. Redpanda has no Kafka version. It still takes
// the settings that Kafka 4.0 removed, and it has keys and values of its own.
func CheckOnRedpanda(settings map[string]string) []Problem {
	shared := maps.Clone(settings)
	maps.DeleteFunc(shared, func(key, value string) bool { return isRedpandasOwn(key, inventory.Trim(value)) })
	return Check(shared, release.V(3, 9))
}

func isRedpandasOwn(key, value string) bool {
	switch key {
	case "compaction.strategy", "replication.factor":
		return true
	case "cleanup.policy", "compression.type":
		return value == "none"
	case "segment.ms", "delete.retention.ms", "min.cleanable.dirty.ratio":
		return value == "-1" // It switches the feature off.
	}
	return false
}
