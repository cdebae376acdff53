package appsettings

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// Meaning is what a key or an identifier says about its value.
type Meaning struct {
	// Kind is Topic or Group.
	Kind   inventory.Kind
	Access inventory.Access
	// SaysKafka is whether the key itself mentions Kafka.
	SaysKafka bool
}

type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// hasAny also finds a word that camel case has cut in two, as in "PubSub".
func (s wordSet) hasAny(words []string) bool {
	for i, word := range words {
		if s[word] || i > 0 && s[words[i-1]+word] {
			return true
		}
	}
	return false
}

var (
	kafkaWords = setOf("kafka redpanda msk confluent")
	// topicBrokers have topics too, so that a bare "topic" beside them could be theirs.
	topicBrokers = setOf("mqtt sns pubsub pulsar rocketmq jms activemq artemis servicebus solace nsq")
	// otherSystems make a key theirs by being named in it.
	otherSystems = setOf(`rabbit rabbitmq amqp mq sqs aws gcp google azure redis nats stomp websocket ws zmq zeromq ros
		firebase fcm apns ntfy exchange telegram zulip eventgrid dapr`)
	// settingWords end a key that describes a topic and does not name one.
	settingWords = setOf(`partition partitions replica replicas replication factor count retention ms bytes size
		policy type compression cleanup mode strategy format fmt enabled enable prefix prefixes suffix suffixes postfix separator delimiter
		pattern patterns regex regexp expression template filter group groupid id ids key keys password secret token credentials
		pwd pass passwd passphrase passcode credential apikey accesskey secretkey
		username jaas description desc comment doc help owner label labels title schema serializer deserializer serde class factory bean
		url uri host servers server brokers broker bootstrap address path dir file arn region env environment var variable
		version acks reset offset protocol mechanism timeout interval delay cron header field tag tags level cluster
		property prop param parameter arg flag option attribute attr column placeholder namespace image length infrastructure transport`)
	// containerWords start the settings of a topic.
	containerWords = setOf("config configs configuration properties props settings headers sasl ssl labels annotations")
	// nameWords may follow "topic" and change nothing.
	nameWords = setOf("name names list value default")
	// notNameWords come right before "topic" in a key whose value is no topic's name.
	notNameWords = setOf("per by max min num no help exclude excluded ignore ignored strimzi resource")

	readWords = setOf(`input inputs in inbound incoming source consumer consumers consume
		subscribe subscriber listen listener read reader`)
	writeWords   = setOf("output outputs out outbound outgoing sink producer producers produce publish publisher write writer")
	failureWords = setOf("dlq dlt dead deadletter retry error errors")
)

// MeaningOf reports whether a key or an identifier names a topic or a consumer group, as
// kafka.topics.scans.name, ScansTopic, Topics.SCANS and KAFKA_GROUP_ID do. It does not
// for TOPIC_PREFIX, topicKey or redis.topic. The caller must know that Kafka is in use.
func MeaningOf(key string) (Meaning, bool) {
	lower := strings.ToLower(key)
	if len(key) > maxKeyBytes || !strings.Contains(lower, "topic") && !strings.Contains(lower, "group") {
		return Meaning{}, false
	}
	segments := segmentsOf(key)
	words := slices.Concat(segments...)
	meaning := Meaning{SaysKafka: kafkaWords.hasAny(words)}
	switch {
	case belongsToOtherSystem(words):
		return Meaning{}, false
	case namesGroup(words, meaning.SaysKafka):
		meaning.Kind = inventory.Group
	case namesTopic(segments):
		meaning.Access = accessOf(words)
	default:
		return Meaning{}, false
	}
	return meaning, true
}

var levelsAsDots = strings.NewReplacer("__", ".", ":", ".", "[", ".", "]", "", " ", "-")

// segmentsOf returns the words of each level of a key. A list's index is a level without words.
func segmentsOf(key string) (segments [][]string) {
	key = levelsAsDots.Replace(key)
	for segment := range strings.SplitSeq(key, ".") {
		var words []string
		for _, word := range spelling.Words(segment) {
			words = appendWord(words, strings.TrimRight(word, "0123456789"))
		}
		segments = append(segments, words)
	}
	return segments
}

// appendWord cuts words that are written as one, such as "kafkatopic" and "groupid".
func appendWord(words []string, word string) []string {
	for _, known := range []string{"kafka", "topics", "topic", "group"} {
		before, after, found := strings.Cut(word, known)
		if found && word != known && (after == "" || after == "id" || nameWords[after] || known == "kafka") {
			return appendWord(append(appendWord(words, before), known), after)
		}
	}
	if word == "" {
		return words
	}
	return append(words, word)
}

// belongsToOtherSystem lets a key that says Kafka use any word after "topic", as kafka.topics.sns-events does.
func belongsToOtherSystem(words []string) bool {
	if kafka := slices.IndexFunc(words, func(word string) bool { return kafkaWords[word] }); kafka >= 0 {
		topic := slices.IndexFunc(words[kafka:], isTopicWord)
		return topic > 0 && topicBrokers.hasAny(words[kafka:kafka+topic])
	}
	return topicBrokers.hasAny(words) || otherSystems.hasAny(words)
}

func isTopicWord(word string) bool { return word == "topic" || word == "topics" }

func namesGroup(words []string, saysKafka bool) bool {
	last := len(words) - 1
	hasID := last > 0 && words[last] == "id"
	if hasID || last > 0 && words[last] == "name" {
		last--
	}
	if last < 0 || words[last] != "group" {
		return false
	}
	if last > 0 && slices.Contains([]string{"security", "resource", "log", "fs", "as", "node", "api", "target", "subnet"}, words[last-1]) {
		return false
	}
	return slices.Contains(words, "consumer") || slices.Contains(words, "consumers") ||
		saysKafka && (hasID || last > 0 && kafkaWords[words[last-1]])
}

func namesTopic(segments [][]string) bool {
	for level, words := range slices.Backward(segments) {
		for i, word := range slices.Backward(words) {
			if isTopicWord(word) {
				return (i == 0 || !notNameWords[words[i-1]]) && isNameAfterTopic(words[:i+1], words[i+1:], segments[level+1:])
			}
		}
	}
	return false
}

// isNameAfterTopic judges what follows the word "topic": the rest of its own level, and the levels below.
func isNameAfterTopic(head, rest []string, below [][]string) bool {
	tail := slices.Concat(rest, slices.Concat(below...))
	endsWithName := len(tail) > 0 && nameWords[tail[len(tail)-1]]
	for len(tail) > 0 && nameWords[tail[len(tail)-1]] {
		tail = tail[:len(tail)-1]
	}
	switch {
	case len(tail) == 0:
		return true
	case settingWords[tail[len(tail)-1]], containerWords[tail[len(tail)-1]], len(below) > 0 && containerWords.hasAny(tail):
		return false
	case len(below) == 0:
		return true
	case len(rest) > 0 && !nameWords[rest[0]] && rest[0] != "map":
		return false // The settings of something else, as in topicOperator.logging.
	case len(below[0]) == 0:
		return endsWithName && len(below) == 2 // A field of a list's item.
	}
	// inputTopic.codec describes one topic, and topic.orders names one of several.
	return head[len(head)-1] == "topics" || len(head) == 1 || kafkaWords[head[len(head)-2]] || len(rest) > 0
}

// accessOf goes by the last word that tells. A consumer writes to its dead-letter topic, and may read it too.
func accessOf(words []string) inventory.Access {
	if failureWords.hasAny(words) {
		return inventory.UnknownAccess
	}
	for _, word := range slices.Backward(words) {
		if readWords[word] {
			return inventory.Read
		}
		if writeWords[word] {
			return inventory.Write
		}
	}
	return inventory.UnknownAccess
}
