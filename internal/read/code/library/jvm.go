package library

import "github.com/topicvet/topicvet/internal/read/code/syntax"

const (
	flinkConsumers = "FlinkKafkaConsumer FlinkKafkaConsumer08 FlinkKafkaConsumer09 FlinkKafkaConsumer010 FlinkKafkaConsumer011"
	flinkProducers = "FlinkKafkaProducer FlinkKafkaProducer08 FlinkKafkaProducer09 FlinkKafkaProducer010 FlinkKafkaProducer011"
)

func jvmLibraries() []Library {
	return []Library{
		{Name: "Kafka's clients and admin", Languages: syntax.JVM, Markers: []string{"apache.kafka", "kafka-clients"}, Rows: []Row{
			{Calls: "ProducerRecord", Position: 1, Means: Writes},
			{Calls: "subscribe", On: "consumer", Position: 1, Means: Reads},
			{Calls: "TopicPartition", Position: 1, Means: Uses},
			{Calls: "NewTopic", Position: 1, Means: Declares},
		}},
		{Name: "Kafka Streams", Languages: syntax.JVM, Markers: []string{"kafka.streams"}, Rows: []Row{
			{Calls: "stream table globalTable", On: "builder", Position: 1, Means: Reads},
			{Calls: "to through", Position: 1, Means: Writes},
			{Calls: "addSink", Position: 2, Means: Writes},
			{Calls: "addSource", AfterLabel: true, Rest: true, Means: Reads, Guess: true},
			{Calls: "addGlobalStore", On: "streamsbuilder", Position: 2, MinArguments: 4, Means: Reads, Guess: true},
			{Calls: "addGlobalStore addReadOnlyStateStore", Position: 5, MinArguments: 7, Means: Reads, Guess: true},
			{Calls: "addGlobalStore addReadOnlyStateStore", Position: 6, MinArguments: 8, Means: Reads, Guess: true},
			{Setting: "application.id APPLICATION_ID_CONFIG", Means: ApplicationID},
		}},
		{Name: "Spring for Apache Kafka", Languages: syntax.JVM, Markers: []string{"springframework.kafka", "spring-kafka"}, Rows: []Row{
			{Calls: "KafkaListener", Annotation: true, Named: "topics", Means: Reads, WholePlaceholder: true},
			{Calls: "KafkaListener", Annotation: true, Named: "topicPattern", Means: Pattern},
			{Calls: "KafkaListener", Annotation: true, Named: "groupId", Means: Group},
			{Calls: "KafkaListener", Annotation: true, Named: "id", Unless: "groupId idIsGroup", Means: Group},
			{Calls: "TopicPartition", Annotation: true, Named: "topic", Means: Reads},
			{Calls: "SendTo", Annotation: true, Position: 1, Named: "value", Means: Writes, Guess: true},
			{Calls: "send", On: "kafkatemplate kafkaoperations kafkaproducertemplate", Position: 1, MinArguments: 2, Means: Writes},
			{Calls: "setDefaultTopic", Position: 1, Means: Writes},
			{Calls: "receive", On: "kafkatemplate kafkaoperations", Position: 1, MinArguments: 3, Means: Reads},
			{Calls: "name", On: "topicbuilder", Position: 1, Means: Declares},
			{Calls: "ContainerProperties createContainer", Position: 1, Rest: true, Means: Reads},
			{Calls: "setGroupId", On: "containerproperties kafkalistenerendpoint", Position: 1, Means: Group},
			{Calls: "setTopics", On: "kafkalistenerendpoint", Position: 1, Rest: true, Means: Reads},
			{Calls: "TopicPartitionOffset", Position: 1, Means: Reads},
			{Setting: "kafka_topic KafkaHeaders.TOPIC", Means: Writes},
			{Setting: "kafka_replyTopic KafkaHeaders.REPLY_TOPIC", Means: Uses},
		}},
		{Name: "Reactor Kafka", Languages: syntax.JVM, Markers: []string{"reactor.kafka"}, Rows: []Row{
			{Calls: "subscription", Position: 1, Means: Reads},
			{Calls: "create", On: "senderrecord", Position: 1, MinArguments: 6, Means: Writes},
		}},
		{Name: "Micronaut Kafka", Languages: syntax.JVM, Markers: []string{"micronaut.configuration.kafka"}, Rows: []Row{
			{Calls: "Topic", Annotation: true, Position: 1, Rest: true, Named: "value", Means: Uses},
			{Calls: "Topic", Annotation: true, Named: "patterns", Means: Pattern},
			{Calls: "KafkaListener", Annotation: true, Position: 1, Named: "value groupId", Means: Group},
			{Calls: "SendTo", Annotation: true, Position: 1, Rest: true, Named: "value", Means: Writes, Guess: true},
		}},
		{Name: "SmallRye Reactive Messaging", Languages: syntax.JVM, Markers: []string{"reactive.messaging.kafka"}, Rows: []Row{
			{Calls: "withTopic", Position: 1, Means: Writes},
			{Calls: "of", On: "kafkarecord", Position: 1, MinArguments: 3, Means: Writes},
		}},
		{Name: "Vert.x Kafka client", Languages: syntax.JVM, Markers: []string{"vertx.kafka"}, Rows: []Row{
			{Calls: "create", On: "kafkaproducerrecord", Position: 1, Means: Writes},
			{Calls: "subscribe", On: "kafkaconsumer", Position: 1, Means: Reads},
		}},
		{Name: "Alpakka Kafka and Pekko Kafka", Languages: syntax.JVM, Markers: []string{"akka.kafka", "pekko.kafka"}, Rows: []Row{
			{Calls: "topics", On: "subscriptions", Position: 1, Rest: true, Means: Reads},
			{Calls: "topicPattern", On: "subscriptions", Position: 1, Means: Pattern},
			{Calls: "withGroupId", Position: 1, Means: Group},
		}},
		{Name: "FS2 Kafka and ZIO Kafka", Languages: syntax.Scala, Markers: []string{"fs2.kafka", "zio.kafka"}, Rows: []Row{
			{Calls: "subscribeTo", Position: 1, Rest: true, Means: Reads},
			{Calls: "topics", On: "subscription", Position: 1, Rest: true, Means: Reads},
			{Calls: "pattern", On: "subscription", Position: 1, Means: Pattern},
			{Calls: "subscribe", On: "kafkaconsumer", Position: 1, Means: Reads},
			{Calls: "produceOne produceOne_", Position: 1, MinArguments: 3, Means: Writes},
			{Calls: "produce produceAsync", On: "producer", Position: 1, MinArguments: 5, Means: Writes},
			{Calls: "ProducerRecord", Position: 1, Named: "topic", Means: Writes},
			{Calls: "withGroupId", Position: 1, Means: Group},
		}},
		{
			Name: "Flink", Languages: syntax.JVM | syntax.Python,
			Markers: []string{"flink.connector.kafka", "connectors.kafka", "FlinkKafka"}, Rows: []Row{
				{Calls: "setTopics set_topics", Position: 1, Rest: true, Means: Reads},
				{Calls: "setTopicPattern set_topic_pattern", Position: 1, Means: Pattern},
				{Calls: "setGroupId set_group_id", On: "kafkasource", Position: 1, Means: Group},
				{Calls: "setTopic set_topic", On: "serializationschema", Position: 1, Means: Writes},
				{Calls: flinkConsumers, Position: 1, Named: "topics", Means: Reads},
				// An older overload starts with the brokers' addresses.
				{Calls: flinkProducers, Position: 1, Named: "topic", Means: Writes, Guess: true},
				{Calls: flinkProducers, Position: 2, Means: Writes, Guess: true},
			},
		},
		{
			Name: "Spark", Languages: syntax.JVM | syntax.Python,
			Markers: []string{`format("kafka")`, `format('kafka')`, "kafka.bootstrap.servers", "streaming.kafka"}, Rows: []Row{
				{Setting: "subscribe", Means: Reads, Splits: true},
				{Setting: "subscribePattern subscribepattern", Means: Pattern},
				{Setting: "topic", Means: Writes, Guess: true},
				{Setting: "kafka.group.id", Means: Group},
				{Calls: "Subscribe", Position: 1, Means: Reads},
				{Calls: "SubscribePattern", Position: 1, Means: Pattern},
				{Calls: "createDirectStream", On: "kafkautils", Position: 2, Named: "topics", Means: Reads, Guess: true},
			},
		},
	}
}
