package code

import "testing"

func inJava(imported, body string) files {
	return files{"A.java": "import " + imported + ";\nclass A { void f() {\n" + body + "\n} }"}
}

func inGo(imported, body string) files {
	return files{"a.go": "package a\nimport \"github.com/" + imported + "\"\nfunc f() {\n" + body + "\n}"}
}

// Each call has the arguments that the library's own source declares.
var libraryCalls = []struct {
	name  string
	files files
	want  string
}{
	{"Streams' stores", inJava("org.apache.kafka.streams.Topology", `
		t.addGlobalStore(store, "one", times, keys, values, "a", "two", supplier);
		t.addReadOnlyStateStore(store, "three", keys, values, "b", "four", supplier);`), "a:read? b:read?"},
	{"Spring's endpoints", inJava("org.springframework.kafka.config.*", `
		var e = new MethodKafkaListenerEndpoint<K, V>(); e.setTopics("a", "b"); e.setGroupId("g");
		builder.setHeader(KafkaHeaders.REPLY_TOPIC, "c");`), "a:read b:read c: g:group"},
	{"Spring's partitions", inJava("org.springframework.kafka.listener.*", `
		new ContainerProperties(new TopicPartitionOffset("a", 0));`), "a:read"},
	{"Reactor", inJava("reactor.kafka.receiver.*", `
		ReceiverOptions.create().consumerProperty(ConsumerConfig.GROUP_ID_CONFIG, "g").subscription(Set.of("a"));
		SenderRecord.create("b", 0, null, k, v, id);`), "a:read b:write g:group"},
	{"SmallRye", inJava("io.smallrye.reactive.messaging.kafka.*", `
		KafkaRecord.of("key", v); KafkaRecord.of("a", "key", v);
		OutgoingKafkaRecordMetadata.builder().withTopic("b");`), "a:write b:write"},
	{"Flink", inJava("org.apache.flink.streaming.connectors.kafka.*", `
		new FlinkKafkaConsumer09<>("a", schema, p); new FlinkKafkaProducer08<>("host:9092", "b", schema);`), "a:read b:write?"},
	{"Spark", inJava("org.apache.spark.streaming.kafka010.*", `
		ConsumerStrategies.SubscribePattern(Pattern.compile("a.*"), p); r.option("subscribepattern", "b.*");`), "a.*:pattern b.*:pattern"},
	{"FS2", files{"a.scala": `import fs2.kafka._
		val in = KafkaConsumer.stream(settings).subscribe(NonEmptyList.of("a"))
		val out = producer.produceOne_("b", "key", v)`}, "a:read b:write"},
	{"ZIO", files{"a.scala": `import zio.kafka.consumer._
		val in = Subscription.pattern("a.*")
		val out = Producer.produce("b", "key", v, Serde.string, Serde.string)`}, "a.*:pattern b:write"},
	{"sarama", inGo("IBM/sarama", `sarama.NewOffsetManagerFromClient("g", client)
		admin, _ := sarama.NewClusterAdmin(brokers, config)
		admin.CreateTopic("a", detail, false)`), "a:declared g:group"},
	{"kafka-go", inGo("segmentio/kafka-go", `c.Fetch(ctx, &kafka.FetchRequest{Topic: "a"})
		c.Produce(ctx, &kafka.ProduceRequest{Topic: "b"})`), "a:read b:write"},
	{"kadm", inGo("twmb/franz-go/pkg/kadm", `kadm.NewClient(c).CreateTopics(ctx, 1, 1, nil, "a", "b")`), "a:declared b:declared"},
	{"Watermill", files{"a.go": `import ("github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
		"github.com/ThreeDotsLabs/watermill/message/router/middleware")
		var m, _ = middleware.PoisonQueue(publisher, "a")`}, "a:write?"},
	{"confluent-kafka", files{"a.py": "import confluent_kafka\nproducer.produce_batch('a', messages)"}, "a:write"},
	{"aiokafka", files{"a.py": `from aiokafka import AIOKafkaProducer
p = AIOKafkaProducer()
p.send_batch(b, 'a', partition=0)`}, "a:write"},
	{"aiokafka in a field", files{"a.py": "import aiokafka\nself.client.send_and_wait('a', v)"}, "a:write"},
	{"FastStream", files{"a.py": `from faststream.kafka import KafkaRoute, KafkaPublisher
route = KafkaRoute(handle, "a", "b", group_id="g", publishers=[KafkaPublisher("c")])
broker.request("text", "d")`}, "a:read b:read c:write d:write g:group"},
	{"Faust", files{"a.py": `from faust import App
app = App("g", broker="kafka://host")
app.topic("a", "b")
app.topic(pattern="c.*")`}, "a: b: c.*:pattern? g:group"},
	{"Quix Streams", files{"a.py": `from quixstreams import Application
app = Application(consumer_group="g")
app.topic("a", "json")`}, "a: g:group"},
	{"Confluent's JavaScript client", files{"a.js": `const { Kafka } = require('@confluentinc/kafka-javascript').KafkaJS
		const consumer = new Kafka().consumer({ kafkaJS: { groupId: 'g' } }); consumer.subscribe({ topics: ['a'] })`}, "a:read g:group"},
	{"node-rdkafka", files{"a.js": `const Kafka = require('node-rdkafka')
		Kafka.KafkaConsumer.createReadStream({}, {}, { topics: ['a'] }); Kafka.Producer.createWriteStream({}, {}, { topic: 'b' })`,
	}, "a:read b:write"},
	{"kafka-node", files{"a.js": `const kafka = require('kafka-node')
		new kafka.ConsumerGroupStream({ groupId: 'g' }, 'a'); new kafka.KafkaClient().createTopics([{ topic: 'b' }], done)`,
	}, "a:read b:declared g:group?"},
	{"Confluent.Kafka's partitions", files{"A.cs": confluent + `producer.Produce(new TopicPartition("a", 0), m);
		consumer.Assign(new TopicPartitionOffset(new TopicPartition("b", 0), 5));
		consumer.OffsetsForTimes(new[] { new TopicPartitionTimestamp("c", 0, t) }, wait);`}, "a:write b:read c:"},
	{"KafkaFlow's builders", files{"A.cs": `using KafkaFlow;
		cluster.EnableAdminMessages("a", "g").CreateTopicIfNotExists(topicName: "b").AddConsumer(c => c.ManualAssignPartitions("c", all));
		var item = new BatchProduceItem("d", "key", v, null);`}, "a: b:declared c:read d:write g:group"},
	{"keys are not topics", files{"A.cs": confluent + `using KafkaFlow;
		class A { IMessageProducer<A> flow; ITopicProducer<string, M> rider;
		void F() { flow.ProduceAsync("key", v); rider.Produce("key", v, token); flow.ProduceAsync("a", "key", v); } }`}, "a:write?"},
	{"MassTransit with a ConsumerConfig", files{"A.cs": confluent + `var settings = new ConsumerConfig { GroupId = "g" };
		r.UsingKafka((c, k) => k.TopicEndpoint<M>("a", settings, e => {}));`}, "a:read g:group"},
	{"an unknown library's builder", files{"A.cs": `const string Prefix = "shop";
		options.WithEnvironmentStyle("KAFKA").ForTopic($"{Prefix}.paid"); mqtt.WithTopic("heat");`}, "shop.paid:?"},
}

func TestHolesInCSharpStrings(t *testing.T) {
	got := summary(readFiles(files{"A.cs": confluent + `class A { const string Env = "eu";
		class Names { public const string Shop = "shop"; }
		void F(string id) { producer.Produce($"{Env}.a", m); producer.Produce($"b.{Names.Shop}{Env}", m);
		producer.Produce($"c.{id}.d", m); producer.Produce((string)"e", m); } }`}))
	if want := "!c.${id}.d b.shopeu:write e:write eu.a:write"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFormattedHoleIsUnknown(t *testing.T) {
	got := summary(readFiles(files{
		"A.cs": confluent + `producer.Produce($"a.{n:D2}.b", m); producer.Produce($"c.{n,5}.d", m);`,
		"a.py": "import kafka\nproducer.send(f'e.{n:02d}.f')\nproducer.send(f'g.{n:>3}.h')",
	}))
	if want := "!a.${...}.b !c.${...}.d !e.${...}.f !g.${...}.h"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLibraryCalls(t *testing.T) {
	for _, example := range libraryCalls {
		if got := summary(readFiles(example.files)); got != example.want {
			t.Errorf("%s:\n got %s\nwant %s", example.name, got, example.want)
		}
	}
}

func TestAssignmentOnTheLineAfterItsDot(t *testing.T) {
	got := summary(readFiles(files{
		"options.go": "package a\ntype Options struct {\n\tTarget string\n}",
		"set.go":     "package a\n// For Kafka.\nfunc set(o *Options) {\n\to.\n\t\tTarget = \"orders\"\n}",
		"send.go":    "package a\nimport \"github.com/IBM/sarama\"\nfunc send(o *Options) { _ = sarama.ProducerMessage{Topic: o.Target} }",
	}))
	if want := "orders:write"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
