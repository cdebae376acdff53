package wellknown

import (
	"strings"
	"testing"
)

func TestTool(t *testing.T) {
	for want, names := range map[string]string{
		Kafka:                "__consumer_offsets __cluster_metadata",
		Streams:              "app-counts-changelog app-KSTREAM-AGGREGATE-STATE-STORE-0000000003-repartition app-j-subscription-response-topic",
		MirrorMaker:          "heartbeats eu.heartbeats eu.checkpoints.internal mm2-offset-syncs.eu.internal",
		Connect:              "connect-offsets connect-cluster.configs docker-connect-status _connect-configs my_connect_statuses",
		"Schema Registry":    "_schemas",
		"ksqlDB":             "default_ksql_processing_log",
		"Debezium":           "__debezium-heartbeat.shop",
		"Cruise Control":     "__CruiseControlMetrics",
		"Confluent Platform": "_confluent-metrics",
		"Amazon MSK":         "__amazon_msk_canary",
		"":                   "orders _schemas2 __consumer_offsets2 product-changelog connections.status disconnect-status crm.connect.salesforce.order-status é",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := Tool(name); got != want {
				t.Errorf("Tool(%s) = %q, want %q", name, got, want)
			}
		}
	}
	if got := Tool(""); got != "" {
		t.Errorf("the empty name is taken for one of %s", got)
	}
}

func TestShapesHaveAFixedEnd(t *testing.T) {
	for _, generator := range Generators {
		for _, shape := range generator.Shapes {
			if strings.HasPrefix(shape, "*") && strings.HasSuffix(shape, "*") {
				t.Errorf("%s would never be looked up", shape)
			}
		}
	}
}
