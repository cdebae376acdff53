package application

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
)

var microProfile = framework{
	name:     "Quarkus or MicroProfile",
	keywords: []string{"mp.messaging", "messaging:", "messaging.incoming", "messaging.outgoing", "kafka-streams", "quarkus"},
	owns: func(key string) bool {
		root, _, _ := strings.Cut(key, ".")
		return root == "mp" || root == "quarkus" || strings.HasPrefix(root, "%")
	},
	claims: func(file *inventory.File) bool {
		return configStem(file.Path) != "" &&
			few.ContainsAny(file.Text, "smallrye-kafka", "liberty-kafka", "helidon-kafka", "quarkus.kafka")
	},
	id:   func(key string) string { return key },
	sort: sortMicroProfile,
	read: readMicroProfile,
}

func sortMicroProfile(d document, into profiles) {
	for _, e := range d {
		names := ""
		if rest, ok := strings.CutPrefix(e.key, "%"); ok {
			names, e.key, _ = strings.Cut(rest, ".")
		}
		for name := range strings.SplitSeq(names, ",") {
			into[name] = append(into[name], e)
		}
	}
}

func readMicroProfile(v *view) bool {
	configured := v.has("kafka.", "kafka-streams.", "quarkus.kafka", "mp.messaging.connector.smallrye-kafka.")
	if !readChannels(v, configured) && !configured {
		return false
	}
	v.useTopics(inventory.Read, v.list("quarkus.kafka-streams.topics")...)
	v.use(inventory.Pattern, v.list("quarkus.kafka-streams.topic-patterns")...)
	v.useApplicationID(v.get("quarkus.kafka-streams.application-id", "kafka-streams.application.id", "quarkus.kafka-streams.application.id"))
	v.use(inventory.Group, v.get("kafka.group.id"))
	v.nameApplication(v.get("quarkus.application.name"))
	return true
}

// channel is one of Reactive Messaging's channels.
type channel struct {
	*view
	name inventory.Value
	// prefix starts each of its keys.
	prefix string
}

// readChannels reports whether a channel is Kafka's.
func readChannels(v *view, configured bool) bool {
	var channels []channel
	seen := map[string]bool{}
	for _, e := range v.entries {
		if c, ok := channelOf(v, e); ok && !seen[c.prefix] {
			seen[c.prefix], channels = true, append(channels, c)
		}
	}
	if channels == nil {
		return false
	}
	contested := slices.ContainsFunc(v.entries, isOtherConnector) ||
		few.ContainsAny(v.buildFile(), "messaging-mqtt", "messaging-pulsar", "messaging-amqp", "messaging-rabbitmq")
	if v.production == nil {
		v.production = newView(v.output, v.id, nil, v.file["prod"], productionEntries(v.Input))
	}
	found := false
	for _, c := range channels {
		connector := c.get(c.prefix + "connector")
		// With no connector named, Quarkus attaches the only one that it has.
		sure := c.hasKafkaSetting() || configured && !contested
		likely := !contested && c.get(c.prefix+"topic").IsSet() && !strings.Contains(c.get(c.prefix+"topic").Text, "/")
		if isResolved(connector) {
			sure, likely = strings.Contains(connector.Text, "kafka"), false
		}
		if (sure || likely) && !strings.EqualFold(c.get(c.prefix+"enabled").Text, "false") {
			found = true
			c.read(connector.Text, v.production.get(c.prefix+"topic", c.prefix+"topics").IsSet())
		}
	}
	return found
}

func channelOf(v *view, e entry) (channel, bool) {
	for _, before := range []string{"mp.messaging.incoming.", "mp.messaging.outgoing."} {
		rest, ok := strings.CutPrefix(e.key, before)
		if !ok {
			continue
		}
		if quoted, ok := strings.CutPrefix(rest, `"`); ok {
			name, _, ok := strings.Cut(quoted, `".`)
			return channel{v, e.keyPart(before+`"`, name), before + `"` + name + `".`}, ok
		}
		if length := indexOutsideBraces(rest, '.'); length > 0 {
			return channel{v, e.keyPart(before, rest[:length]), before + rest[:length+1]}, true
		}
	}
	return channel{}, false
}

func isOtherConnector(e entry) bool {
	others := []string{"mqtt", "pulsar", "amqp", "rabbitmq", "pubsub", "jms", "aws-sns", "aws-sqs"}
	return startsWithAny(strings.TrimPrefix(strings.TrimPrefix(e.key, "quarkus."), "mp.messaging.connector.smallrye-"), others...) ||
		strings.HasSuffix(e.key, ".connector") && few.ContainsAny(e.value.Text, others...) ||
		strings.HasPrefix(e.key, "mp.messaging.") && endsWithAny(e.key, ".host", ".address", ".serviceUrl", ".subscriptionName", ".schema")
}

func (c channel) hasKafkaSetting() bool {
	return slices.ContainsFunc([]string{"bootstrap.servers", "group.id", "auto.offset.reset", "value.serializer", "value.deserializer", "key.serializer", "key.deserializer"},
		func(setting string) bool { return c.get(c.prefix + setting).IsSet() })
}

// read leaves out the channel's own name if production gives it another topic.
func (c channel) read(connector string, namedInProduction bool) {
	if connector == "" {
		connector = "smallrye-kafka"
	}
	setting := func(name string) inventory.Value {
		return c.get(c.prefix+name, "mp.messaging.connector."+connector+"."+name)
	}
	untrimmed := func(name string) inventory.Value {
		return c.getUntrimmed(c.prefix+name, "mp.messaging.connector."+connector+"."+name)
	}
	name, names := setting("topic"), c.list(c.prefix+"topics")
	access := inventory.Read
	if strings.Contains(c.prefix, "messaging.outgoing.") {
		access = inventory.Write
	}
	useTopics := func(topics ...inventory.Value) { c.useTopics(access, topics...) }
	switch {
	case setting("pattern").IsTrue(), setting("topic.pattern").IsTrue():
		c.use(inventory.Pattern, name, setting("topics"))
	case name.Text == "" && names == nil:
		if !namedInProduction {
			useTopics(c.name)
		}
	case access == inventory.Write && connector != "helidon-kafka":
		useTopics(append(names, untrimmed("topic"))...)
	case connector == "helidon-kafka":
		useTopics(splitList(name)...)
	default:
		useTopics(append(names, name)...)
	}
	c.produce(untrimmed("dead-letter-queue.topic"))
	if connector == "smallrye-kafka" && access == inventory.Read && setting("failure-strategy").Text == "dead-letter-queue" &&
		!setting("dead-letter-queue.topic").IsSet() && !c.production.get(c.prefix+"dead-letter-queue.topic").IsSet() {
		c.add(defaultDeadLetters(c.name, setting("failure-strategy")))
	}
	c.useTopics(inventory.Read, setting("reply.topic"))
	c.useTopics(inventory.ReadWrite, c.list(c.prefix+"delayed-retry-topic.topics")...)
	c.use(inventory.Group, setting("group.id"))
}

// defaultDeadLetters is named for the channel, and not for its topic. Nothing in SmallRye creates it.
func defaultDeadLetters(channel, strategy inventory.Value) inventory.Name {
	cause := &inventory.Cause{From: channel, Tool: "SmallRye", Detail: "as the channel's dead-letter topic", NeedsDeclaration: true}
	return inventory.Name{
		Value: strategy.WithText("dead-letter-topic-" + channel.Text), Role: inventory.Derived, Access: inventory.Write,
		Facts: &inventory.Facts{Cause: cause, Ownership: &inventory.Ownership{Purpose: inventory.DeadLetters}},
	}
}
