package connectors

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

const classKey = "connector.class"

// singleTopicKeys each name one Kafka topic, whatever the connector.
var singleTopicKeys = []string{
	"errors.deadletterqueue.topic.name", "offsets.storage.topic", "reporter.result.topic.name",
	"reporter.error.topic.name", "confluent.topic", "notification.sink.topic.name", "iceberg.control.topic",
}

// otherBrokers have topics of their own, and show in a connector's class.
var otherBrokers = []string{
	"mqtt", "jms", "pubsub", "sns", "pulsar", "rocketmq", "rabbit", "amqp", "activemq", "solace", "tibco", "nats",
	"servicebus", "zeromq", "diffusion",
}

// readConnector records a connector and the Kafka topics that it names. Only
// known keys are read, as many that say "topic" mean the outside system's.
// A bare "topic" on a source for another broker, such as MQTT or JMS, is unchecked, as it may be either side's.
func readConnector(name inventory.Value, settings inventory.Settings, in *format.Input) {
	in.Within(inventory.NewApplication(inventory.ConnectorApplication, name), func() { readSettings(name, settings.Effective(), in) })
}

func readSettings(name inventory.Value, settings inventory.Settings, in *format.Input) {
	class := inventory.ConnectorClass(settings)
	connector := &inventory.Connector{Name: name, Settings: settings}
	if class != "" {
		in.Connectors = append(in.Connectors, connector)
	}
	if connector.MirrorKind() != inventory.NotMirror {
		useMirrored(settings.Get("topics"), settings.Text("source.cluster.alias"), in)
		return
	}
	sink, namesKafkaTopic := connect.IsSink(settings), slices.ContainsFunc(settings, saysKafka)
	access := inventory.Write
	if sink {
		access = inventory.Read
	} else if class == "" {
		access = inventory.UnknownAccess // A patch does not say which kind of connector it changes.
	}
	for _, setting := range settings {
		switch key := setting.Key.Text; {
		case slices.Contains(singleTopicKeys, key):
			use(inventory.Topic, inventory.Write, setting.Value, nil, in)
		case key == connect.GroupOverrideKey && sink:
			use(inventory.Group, inventory.Read, setting.Value, nil, in)
		case key == "schema.history.internal.kafka.topic", key == "database.history.kafka.topic":
			use(inventory.Topic, inventory.ReadWrite, setting.Value, historyFacts(name, settings, key), in)
		case key == "signal.kafka.topic":
			use(inventory.Topic, inventory.Read, setting.Value, nil, in)
		case key == "topics.regex" && sink:
			usePattern(setting.Value, in)
		case key == "topics" && class == "":
			// A patch: only a sink's list is known to hold no regexes.
			useMirrored(setting.Value, "", in)
		case key == "topics" && sink, saysKafka(setting),
			key == "topic.whitelist" && strings.Contains(class, "replicator"):
			useTopics(setting.Value, access, in)
		case key != "topic" && key != "topics" || sink:
		case !readsOtherBroker(class):
			useTopics(setting.Value, access, in)
		case !namesKafkaTopic:
			in.Skip(setting.Value, "it may be a topic of the connector's outside system")
		}
	}
}

// historyFacts makes a connector the owner of Debezium's history topic. Files with one connector name are alternatives.
func historyFacts(name inventory.Value, settings inventory.Settings, key string) *inventory.Facts {
	if name.Text == "" || inventory.PlaceholderReason(name.Text) != "" {
		return nil
	}
	servers := settings.Text(strings.TrimSuffix(key, "topic") + "bootstrap.servers")
	return owned(nil, inventory.Ownership{Purpose: inventory.SchemaHistory, Owner: name.Text, Servers: serversID(servers, "")})
}

// saysKafka reports whether a key spells out that its topic is Kafka's.
func saysKafka(setting inventory.Setting) bool {
	key := "." + strings.TrimSuffix(strings.TrimSuffix(setting.Key.Text, ".name"), "s")
	value := strings.ToLower(setting.Value.Text)
	return strings.HasSuffix(key, ".kafka.topic") && value != "true" && value != "false"
}

func readsOtherBroker(class string) bool {
	// Camel keeps the outside system's settings under its own prefix.
	return !strings.Contains(class, "camel") &&
		slices.ContainsFunc(otherBrokers, func(broker string) bool { return strings.Contains(class, broker) })
}
