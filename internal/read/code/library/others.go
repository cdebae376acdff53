package library

import "github.com/topicvet/topicvet/internal/read/code/syntax"

func goLibraries() []Library {
	return []Library{
		{Name: "sarama", Languages: syntax.Go, Markers: []string{"/sarama"}, Rows: []Row{
			{Calls: "ProducerMessage", On: "sarama", Named: "Topic", Means: Writes},
			{Calls: "ConsumePartition", On: "sarama consumer", Position: 1, Means: Reads},
			{Calls: "Consume", On: "sarama group", Position: 2, MinArguments: 3, Means: Reads},
			{Calls: "NewConsumerGroup", On: "sarama", Position: 2, Means: Group},
			{Calls: "NewConsumerGroupFromClient NewOffsetManagerFromClient", On: "sarama", Position: 1, Means: Group},
			{Calls: "CreateTopic", On: "sarama", Position: 1, Means: Declares},
		}},
		{Name: "kafka-go", Languages: syntax.Go, Markers: []string{"segmentio/kafka-go"}, Rows: []Row{
			{Calls: "ReaderConfig ConsumerGroupConfig FetchRequest", On: "kafka-go", Named: "Topic GroupTopics Topics", Means: Reads},
			{Calls: "ReaderConfig ConsumerGroupConfig", On: "kafka-go", Named: "GroupID ID", Means: Group},
			{Calls: "Writer WriterConfig Message ProduceRequest", On: "kafka-go", Named: "Topic", Means: Writes},
			{Calls: "TopicConfig", On: "kafka-go", Named: "Topic", Means: Declares},
			{Calls: "DialLeader", On: "kafka-go", Position: 4, Means: Uses},
		}},
		{Name: "franz-go", Languages: syntax.Go, Markers: []string{"twmb/franz-go"}, Rows: []Row{
			{Calls: "ConsumeTopics AddConsumeTopics", On: "kgo", Position: 1, Rest: true, PatternWith: "ConsumeRegex", Means: Reads},
			{Calls: "ConsumerGroup", On: "kgo", Position: 1, Means: Group},
			{Calls: "DefaultProduceTopic", On: "kgo", Position: 1, Means: Writes},
			{Calls: "Record", On: "kgo", Named: "Topic", Means: Writes},
			{Calls: "CreateTopic CreateTopics", On: "kadm", Position: 5, Rest: true, Means: Declares},
		}},
		{Name: "confluent-kafka-go", Languages: syntax.Go, Markers: []string{"confluent-kafka-go"}, Rows: []Row{
			{Calls: "Subscribe SubscribeTopics", On: "confluent consumer", Position: 1, Means: Reads},
			{Calls: "Message", On: "confluent", Named: "TopicPartition.Topic", Means: Writes},
			{Calls: "TopicSpecification", On: "confluent", Named: "Topic", Means: Declares},
		}},
		{Name: "Watermill", Languages: syntax.Go, Markers: []string{"watermill-kafka"}, Rows: []Row{
			{Calls: "Publish", On: "watermill", Position: 1, Means: Writes, Guess: true},
			{Calls: "Subscribe", On: "watermill", Position: 2, Means: Reads, Guess: true},
			{Calls: "AddHandler AddNoPublisherHandler AddConsumerHandler", On: "router", Position: 2, Means: Reads, Guess: true},
			{Calls: "AddHandler", On: "router", Position: 4, MinArguments: 6, Means: Writes, Guess: true},
			{Calls: "PoisonQueue PoisonQueueWithFilter", On: "watermill", Position: 2, Means: Writes, Guess: true},
			{Calls: "SubscriberConfig", On: "watermill-kafka", Named: "ConsumerGroup", Means: Group},
		}},
	}
}

func pythonLibraries() []Library {
	return []Library{
		{Name: "confluent-kafka", Languages: syntax.Python, Markers: []string{"confluent_kafka", "confluent-kafka"}, Rows: []Row{
			{Calls: "produce produce_batch", On: "producer kafka", Position: 1, Named: "topic", Means: Writes},
			{Calls: "subscribe", On: "consumer kafka", Position: 1, Named: "topics", Means: Reads},
			{Calls: "NewTopic", Position: 1, Named: "topic", Means: Declares},
			{Calls: "TopicPartition", Position: 1, Named: "topic", Means: Uses},
		}},
		{
			Name: "kafka-python and aiokafka", Languages: syntax.Python,
			Markers: []string{"from kafka", "import kafka", "kafka-python", "aiokafka"}, Rows: []Row{
				{Calls: "KafkaConsumer AIOKafkaConsumer", Position: 1, Rest: true, Means: Reads},
				{Calls: "KafkaConsumer AIOKafkaConsumer", Named: "group_id", Means: Group},
				{Calls: "subscribe", On: "consumer", Position: 1, Named: "topics", Means: Reads},
				{Calls: "subscribe", On: "consumer", Named: "pattern", Means: Pattern},
				{Calls: "send send_and_wait", On: "producer", Position: 1, Named: "topic", Means: Writes},
				// No other library has this name, so the receiver can be anything.
				{Calls: "send_and_wait", Position: 1, Named: "topic", Means: Writes},
				{Calls: "send_batch", On: "aiokafka", Position: 2, Named: "topic", Means: Writes},
				{Calls: "NewTopic", Position: 1, Named: "name", Means: Declares},
				{Calls: "TopicPartition", Position: 1, Named: "topic", Means: Uses},
			},
		},
		{Name: "FastStream", Languages: syntax.Python, Markers: []string{"faststream.kafka", "faststream.confluent"}, Rows: []Row{
			{Calls: "subscriber", On: "kafka broker router", Position: 1, Rest: true, Means: Reads},
			{Calls: "subscriber", On: "kafka broker router", Named: "group_id", Means: Group},
			{Calls: "publisher", On: "kafka broker router", Position: 1, Named: "topic", Means: Writes},
			{Calls: "publish request", On: "kafkabroker broker", Position: 2, Named: "topic", Means: Writes},
			{Calls: "publish_batch", On: "kafkabroker broker", Named: "topic", Means: Writes},
			{Calls: "KafkaRoute", Position: 2, Rest: true, Means: Reads},
			{Calls: "KafkaRoute", Named: "group_id", Means: Group},
			{Calls: "KafkaPublisher", Position: 1, Named: "topic", Means: Writes},
		}},
		{Name: "Faust", Languages: syntax.Python, Markers: []string{"import faust", "from faust"}, Rows: []Row{
			{Calls: "topic", On: "app", NotOn: "quixstreams", Position: 1, Rest: true, Means: Uses},
			{Calls: "topic", On: "app", Named: "pattern", Means: Pattern},
			{Calls: "App", On: "faust", Position: 1, Named: "id", Unless: "version", Means: Group},
		}},
		{Name: "Quix Streams", Languages: syntax.Python, Markers: []string{"quixstreams"}, Rows: []Row{
			{Calls: "topic", On: "app", Position: 1, Named: "name", Means: Uses},
			{Calls: "Application", On: "quixstreams", Named: "consumer_group", Means: Group},
		}},
	}
}

func nodeLibraries() []Library {
	return []Library{
		{Name: "KafkaJS", Languages: syntax.JavaScript, Markers: []string{"kafkajs", "kafka-javascript"}, Rows: []Row{
			{Calls: "send", On: "producer transaction", Named: "topic", Means: Writes},
			{Calls: "sendBatch", On: "producer transaction", Named: "topicMessages.topic", Means: Writes},
			{Calls: "subscribe", On: "consumer", Named: "topic topics", Means: Reads},
			{Calls: "consumer", On: "kafka", Named: "groupId kafkaJS.groupId", Means: Group},
			{Calls: "createTopics", On: "admin", Named: "topics.topic", Means: Declares},
		}},
		{Name: "node-rdkafka", Languages: syntax.JavaScript, Markers: []string{"node-rdkafka", "kafka-javascript"}, Rows: []Row{
			{Calls: "produce", On: "producer", Position: 1, MinArguments: 3, Means: Writes},
			{Calls: "subscribe", On: "consumer", Position: 1, Means: Reads},
			{Calls: "createReadStream", On: "kafka", Named: "topics", Means: Reads},
			{Calls: "createWriteStream", On: "kafka", Named: "topic", Means: Writes},
			{Calls: "createTopic", On: "admin", Named: "topic", Means: Declares},
		}},
		{Name: "kafka-node", Languages: syntax.JavaScript, Markers: []string{"kafka-node"}, Rows: []Row{
			{Calls: "send", On: "producer", Named: "topic", Means: Writes},
			{Calls: "Consumer", Named: "topic", Means: Reads},
			{Calls: "ConsumerGroup ConsumerGroupStream", Position: 2, Means: Reads},
			{Calls: "createTopics", On: "kafkaclient", Named: "topic", Means: Declares},
			{Calls: "Consumer ConsumerGroup ConsumerGroupStream", Named: "groupId", Means: Group, Guess: true},
		}},
		{
			Name: "NestJS", Languages: syntax.JavaScript,
			Markers: []string{"Transport.KAFKA", "KafkaContext", "KafkaOptions"}, Rows: []Row{
				{Calls: "MessagePattern EventPattern", On: "nestjs", Annotation: true, Position: 1, Means: Reads},
				// The client may be for another transport.
				{Calls: "emit send", On: "clientproxy", Position: 1, Means: Writes, Guess: true},
			},
		},
		{Name: "NestJS's ClientKafka", Languages: syntax.JavaScript, Markers: []string{"ClientKafka"}, Rows: []Row{
			{Calls: "emit emitBatch send", On: "clientkafka", Position: 1, Means: Writes},
		}},
	}
}

func dotnetLibraries() []Library {
	return []Library{
		{Name: "Confluent.Kafka", Languages: syntax.CSharp, Markers: []string{"Confluent.Kafka"}, Rows: []Row{
			// The producers of KafkaFlow and MassTransit take a key and a value.
			{
				Calls: "Produce ProduceAsync", On: "producer", NotOn: "imessageproducer produceraccessor itopicproducer",
				Position: 1, Named: "topic", MinArguments: 2, Means: Writes,
			},
			{Calls: "Subscribe", On: "consumer", Position: 1, Means: Reads},
			{Calls: "TopicPartition TopicPartitionOffset TopicPartitionTimestamp", Position: 1, Means: Uses},
			{Calls: "TopicSpecification", Named: "Name", Means: Declares},
			{Calls: "ConsumerConfig", Named: "GroupId", Means: Group},
		}},
		{Name: "KafkaFlow", Languages: syntax.CSharp, Markers: []string{"KafkaFlow"}, Rows: []Row{
			{Calls: "Topic Topics", Position: 1, Rest: true, Means: Reads},
			{Calls: "ManualAssignPartitions", Position: 1, Named: "topicName", Means: Reads},
			{Calls: "DefaultTopic BatchProduceItem", Position: 1, Named: "topic", Means: Writes},
			{Calls: "EnableAdminMessages EnableTelemetry", Position: 1, Named: "topic topicName", Means: Uses},
			{Calls: "EnableAdminMessages EnableTelemetry", Position: 2, Named: "consumerGroup", Means: Group},
			{
				Calls: "ProduceAsync Produce", On: "producer", NotOn: "itopicproducer",
				Position: 1, MinArguments: 3, Means: Writes, Guess: true,
			},
			{Calls: "WithGroupId", Position: 1, Means: Group},
			{Calls: "CreateTopicIfNotExists", Position: 1, Named: "topicName", Means: Declares},
		}},
		{Name: "MassTransit's Kafka rider", Languages: syntax.CSharp, Markers: []string{"MassTransit.Kafka", "UsingKafka"}, Rows: []Row{
			{Calls: "TopicEndpoint", Position: 1, Named: "topicName", Means: Reads},
			{Calls: "TopicEndpoint", Position: 2, Named: "groupId", Means: Group},
			{Calls: "AddProducer", On: "rider", Position: 1, Named: "topicName", Means: Writes},
		}},
	}
}
