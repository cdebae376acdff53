package code

import "testing"

const (
	javaClients = "import org.apache.kafka.clients.producer.*;\n"
	confluent   = "using Confluent.Kafka;\n"
)

var syntaxExamples = []struct{ name, file, text, want string }{
	{"an assigned partition", "A.java", javaClients + `class A { void f() { c.assign(List.of(new TopicPartition("a", 0))); } }`, "a:read"},
	{"a switch", "A.java", javaClients + `class A { void f() {
			String name = switch (k) { case X -> "a"; default -> "b"; }; new ProducerRecord<>(name, v); } }`, "a:write b:write"},
	{"labels in a topology", "A.java", `import org.apache.kafka.streams.*; class A { void f() {
			t.addSource("one", "a"); t.addSource(AutoOffsetReset.EARLIEST, "two", "b");
			t.addGlobalStore(store, "three", keys, values, "c", "four", supplier); } }`, "a:read? b:read? c:read?"},
	{"Spring's id and transaction", "A.java", `import org.springframework.kafka.core.*; class A { KafkaTemplate<K, V> out;
			@KafkaListener(id = "g") void a() { out.executeInTransaction(t -> t.send("a", v)); }
			@KafkaListener(id = "label", groupId = "h") void b() {}
			@KafkaListener(id = "other", idIsGroup = false) void c() {} }`, "a:write g:group h:group"},
	{"Kotlin's scope functions", "a.kt", javaClients + `val late by lazy { "c" }
			fun f() { consumer.apply { subscribe(listOf("a")) }
			KafkaConsumer<K, V>(p).use { it.subscribe(listOf("b", late)) } }`, "a:read b:read c:read"},
	{"a span's name", "a.kt", javaClients + `class Orders { fun retry() {}
			companion object { const val RETRY_TOPIC = "Orders.retry"
			const val PAID_TOPIC = "Orders.paid" } }`, "Orders.paid:?"},
	{"Scala 3", "a.scala", javaClients + "object Names:\n  val Out = \"a\"\nval r = ProducerRecord(Names.Out, v)", "a:write"},
	{"Flink SQL", "a.py", `run("""WITH ('connector' = 'kafka', 'topic' = 'a;b')
			-- 'topic' = 'old'
			WITH ('connector' = 'pulsar', 'topic' = 'c')""")`, "a:? b:?"},
	{"Spark's options", "a.py", `spark.read.format("kafka").options(subscribe="a,b")`, "a:read b:read"},
	{"Python's fields and tuples", "a.py", `import kafka
A, B = "a", "b"
class Settings(BaseSettings):
    out: str = Field(default="c")
producer.send(B)
producer.send(Settings().out)`, "b:write c:write"},
	{"MQTT beside Kafka", "a.py", `import kafka
import paho.mqtt.client as mqtt
HEAT_TOPIC = "heat"
PAID_TOPIC = "paid"
client = mqtt.Client()
client.publish(HEAT_TOPIC, v)
log.info(PAID_TOPIC)`, "paid:?"},
	{"franz-go's names", "a.go", `import "github.com/twmb/franz-go/pkg/kgo"
			const (A = "a"; B = "b")
			var c = kgo.NewClient(kgo.ConsumeTopics(A, B))`, "a:read b:read"},
	{"franz-go's patterns", "a.go", `import "github.com/twmb/franz-go/pkg/kgo"
			var c = kgo.NewClient(kgo.ConsumeTopics("a.*"), kgo.ConsumeRegex())`, "a.*:pattern?"},
	{"kafka-node", "a.js", `const kafka = require('kafka-node')
			new kafka.Consumer(client, [{ topic: 'a' }]); producer.send([{ topic: 'b' }], done)`, "a:read b:write"},
	{"C#'s using", "A.cs", confluent + `using (var c = new ConsumerBuilder<K, V>(s).Build()) { c.Subscribe("a"); }
			await using (var p = new ProducerBuilder<K, V>(s).Build()) { p.Produce("b", m); }`, "a:read b:write"},
	{"C#'s switch and new()", "A.cs", confluent + `var name = k switch { K.X => "a", _ => "b" }; producer.Produce(name, m);
			var all = new List<TopicSpecification> { new() { Name = "c" } };`, "a:write b:write c:declared"},
	{"MassTransit", "A.cs", `x.AddRider(r => { r.AddProducer<M>("a"); r.UsingKafka(k); });`, "a:write"},
}

func TestLibrariesAndSyntax(t *testing.T) {
	for _, example := range syntaxExamples {
		if got := summary(readFiles(files{example.file: example.text})); got != example.want {
			t.Errorf("%s:\n got %s\nwant %s", example.name, got, example.want)
		}
	}
}
