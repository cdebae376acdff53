package application

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

var (
	// topicBrokers have topics too, so that a bare "topic" could be theirs.
	topicBrokers = strings.Fields("mqtt sns pubsub pulsar rocketmq jms activemq artemis servicebus solace")
	// otherSystems make a key theirs by being named in it.
	otherSystems = strings.Fields(`rabbit rabbitmq amqp mq sqs aws gcp google azure redis nats stomp websocket ws
		firebase fcm apns ntfy exchange`)
	// settingWords end a key that describes a topic and does not name one.
	settingWords = strings.Fields(`partition partitions replica replicas replication factor count retention ms bytes size
		policy type compression cleanup mode strategy format enabled enable prefix suffix postfix separator delimiter
		pattern patterns regex expression template filter group groupid id ids key keys password secret token credentials
		pwd pass passwd passphrase passcode credential apikey accesskey secretkey
		username jaas description desc comment owner label title schema serializer deserializer serde class factory bean
		url uri host servers server brokers broker bootstrap address path location dir file arn region env environment
		version acks reset offset protocol mechanism timeout interval delay cron header field tag tags level cluster
		infrastructure transport`)
)

// readOwnKeys reads the keys that an application makes up for its topics.
func readOwnKeys(v *view) {
	ambiguous := slices.ContainsFunc(v.entries, func(e entry) bool {
		return !strings.HasPrefix(e.id, "logging.") && slices.ContainsFunc(strings.Split(e.id, "."), func(segment string) bool {
			return slices.Contains(topicBrokers, segment)
		})
	})
	for _, e := range v.entries {
		if !strings.Contains(e.id, "topic") || isFrameworkKey(e.id) || !namesTopic(e.key) || appsettings.IsPermission(e.key, e.value.Text) {
			continue
		}
		saysKafka := strings.Contains(e.id, "kafka")
		if !saysKafka && (ambiguous || namesOtherSystem(e.key)) {
			continue
		}
		// Prose and paths are faults only under a key that is surely for a Kafka topic.
		sure := saysKafka && endsWithAny(withoutIndex(e.id), "topic", "topics", "name")
		items := v.items(e.value)
		if !slices.ContainsFunc(items, func(item inventory.Value) bool { return !couldBeTopic(item, sure) }) {
			for _, item := range items {
				v.add(inventory.Name{Value: item, Role: inventory.Used, Evidence: inventory.Likely})
			}
		}
	}
}

func isFrameworkKey(id string) bool {
	return startsWithAny(id, "spring.", "%", "mp.", "quarkus.", "logging.", "management.", "springwolf.", "springdoc.", "resilience4j.") &&
		!strings.HasPrefix(id, "spring.kafka.")
}

func namesOtherSystem(key string) bool {
	words := spelling.Words(key)
	for i, word := range words {
		if slices.Contains(otherSystems, word) || slices.Contains(topicBrokers, word) ||
			i > 0 && slices.Contains(topicBrokers, words[i-1]+word) {
			return true
		}
	}
	return false
}

// namesTopic accepts keys such as a.topic, a.input-topic, a.topicName,
// a.topics[0].name and a.topics.orders, but not a.topic.partitions.
func namesTopic(key string) bool {
	key = strings.NewReplacer("[", ".", "]", "").Replace(withoutIndex(key))
	if endsWithAny(strings.ReplaceAll(relaxed(key), ".", ""), "topic", "topics", "topicname", "topicnames") {
		return true
	}
	words := spelling.Words(key)
	last := len(words) - 1
	if last > 0 && (words[last] == "name" || words[last] == "names") {
		last-- // A topic's group-name is no topic.
	}
	if last < 0 || slices.Contains(settingWords, words[last]) {
		return false
	}
	inTopics := false
	segments := strings.Split(key, ".")
	for i, segment := range segments {
		id := relaxed(segment)
		switch {
		case strings.HasPrefix(id, "topic"), endsWithAny(id, "topics", "kafkatopic"):
			inTopics = true
		case strings.HasSuffix(id, "topic"):
			inTopics = i == len(segments)-2 && segments[i+1] == "name"
		case i < len(segments)-1 && slices.Contains([]string{"config", "configs", "configuration", "properties", "props", "settings", "headers", "sasl", "ssl"}, id):
			inTopics = false
		}
	}
	return inTopics
}

// notTopic matches numbers, amounts, switches, class names and addresses.
var notTopic = lazy.Regexp(`^(?:[-+]?[\d._]+ ?(?i:[nmu]?s|[mhdl]|[kmg]i?b?)?|P[\dTDHMS.]+|(?i:true|false|yes|no|on|off|null|none|compact|delete|earliest|latest)` +
	`|(?:com|org|io|net|java)(?:\.[a-z]\w*)*\.[A-Z][\w$]*|arn:.*|.*://.*|[\w.-]+:\d+(?::.*)?|.*\*.*)$`)

func couldBeTopic(value inventory.Value, sure bool) bool {
	return !isResolved(value) || !notTopic().MatchString(value.Text) && (sure || !strings.ContainsAny(value.Text, "/ \n:={"))
}
