package manifest

import (
	"strconv"
	"strings"
	"time"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const naisGroup = "kafka.nais.io"

// naisSettings has Kafka's key for each field of spec.config.
var naisSettings = map[string]string{
	"cleanupPolicy": "cleanup.policy", "minimumInSyncReplicas": "min.insync.replicas", "maxMessageBytes": "max.message.bytes",
	"retentionBytes": "retention.bytes", "localRetentionBytes": "local.retention.bytes",
	"retentionHours": "retention.ms", "localRetentionHours": "local.retention.ms", "segmentHours": "segment.ms",
	"minCompactionLagMs": "min.compaction.lag.ms", "maxCompactionLagMs": "max.compaction.lag.ms",
	"minCleanableDirtyRatioPercent": "min.cleanable.dirty.ratio",
}

// readNAISTopic reads a topic whose name is its namespace, a dot and its resource's name.
func readNAISTopic(resource *tree.Node, in *format.Input) {
	name, namespace := resource.Scalar("metadata", "name"), resource.String("metadata", "namespace")
	if !name.IsSet() {
		nameless(resource, "metadata.name", in)
		return
	}
	if namespace == "" {
		in.SkipDeclared(name, "its name starts with its namespace, which is not stated")
		return
	}
	config := resource.Get("spec", "config")
	d := &inventory.Declaration{Format: "NAIS", Partitions: config.Scalar("partitions"), Replicas: config.Scalar("replication")}
	d.Unresolved = skipKeys(config, in, func(key string, _ *tree.Node) string {
		if naisSettings[key] == "" && key != "partitions" && key != "replication" {
			return "it is not a known field here"
		}
		return ""
	})
	for _, setting := range config.Settings() {
		if key := naisSettings[setting.Key.Text]; key != "" {
			value := setting.Value.WithText(inKafkaUnits(setting.Key.Text, setting.Value.Text))
			d.Settings = append(d.Settings, inventory.Setting{Key: setting.Key.WithText(key), Value: value})
		}
	}
	declareResource(resource, name.WithText(namespace+"."+name.Text), cluster("nais", resource.String("spec", "pool")), d, in)
}

// inKafkaUnits leaves negative numbers alone, as they stand for "no limit" and the like.
func inKafkaUnits(field, text string) string {
	number, err := strconv.ParseInt(strings.TrimSuffix(text, "%"), 10, 40)
	switch {
	case err != nil || number < 0:
		return text
	case strings.HasSuffix(field, "Hours"):
		return strconv.FormatInt(number*time.Hour.Milliseconds(), 10)
	case strings.HasSuffix(field, "Percent"):
		return strconv.FormatFloat(float64(number)/100, 'f', -1, 64)
	}
	return text
}
