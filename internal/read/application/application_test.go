package application_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
)

func load(t *testing.T, path, text string) *inventory.Inventory {
	t.Helper()
	inv, err := read.Load([]read.Input{{Path: path, Content: strings.NewReader(text)}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv.Sort()
	return inv
}

// describe gives topics bare, and all else with its kind.
func describe(inv *inventory.Inventory) string {
	var found []string
	for _, name := range inv.Names {
		switch {
		case name.Is(inventory.ApplicationID):
			found = append(found, "id:"+name.Text)
		case name.Role == inventory.Derived:
			found = append(found, "derived:"+name.Text+"<"+name.Cause().From.Text)
		case name.Kind != inventory.Topic:
			found = append(found, name.Kind.String()+":"+name.Text)
		case name.Evidence == inventory.Likely:
			found = append(found, "likely:"+name.Text)
		default:
			found = append(found, name.Text)
		}
	}
	for _, unchecked := range inv.Unchecked {
		found = append(found, "unchecked:"+unchecked.Text)
	}
	for _, application := range inv.Applications {
		found = append(found, "app:"+application.Text)
	}
	for range inv.Unreadable {
		found = append(found, "unreadable")
	}
	return strings.Join(found, " ")
}

var short = strings.NewReplacer("S.", "spring.cloud.stream.", "IN.", "mp.messaging.incoming.", "OUT.", "mp.messaging.outgoing.",
	"KAFKA", "spring.kafka.client-id=c", "; ", "\n")

type example struct{ name, text, want string }

func check(t *testing.T, path string, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := describe(load(t, path, short.Replace(e.text))); got != e.want {
			t.Errorf("%s:\n got %s\nwant %s", e.name, got, e.want)
		}
	}
}

func TestCloudStream(t *testing.T) {
	check(t, "application.properties", []example{
		{"list", "S.bindings.in.destination=a, b; S.bindings.in.group=g", "a b group:g"},
		{"typed binder", "S.binders.x.type=kstream; S.binders.kafka2.type=rabbit; S.bindings.i.binder=x; S.bindings.i.destination=a; S.bindings.o.binder=kafka2; S.bindings.o.destination=b", "a"},
		{"default binder", "KAFKA; S.default_binder=pulsar; S.bindings.i.destination=a", ""},
		{"another binder's settings", "S.rocketmq.binder.name-server=x; S.bindings.i.destination=a", ""},
		{"another broker's settings", "spring.rabbitmq.port=1; S.bindings.i.destination=a", ""},
		{"settings of each", "S.rabbit.bindings.i.consumer.x=1; S.kafka.bindings.o.producer.sync=true; S.bindings.i.destination=a; S.bindings.o.destination=b", "b"},
		{"alias", "S.function.bindings.i=i; S.bindings.i.destination=a", "a"},
		{"pattern", "S.kafka.bindings.i.consumer.destination-is-pattern=true; S.bindings.i.destination=a{1,2}", "pattern:a{1,2}"},
		{"named dead letters", "S.bindings.i.destination=a; S.bindings.i.group=g; S.kafka.bindings.i.consumer.enableDlq=true; S.kafka.bindings.i.consumer.dlq-name=d", "a group:g d"},
		{"dead letters", "S.kafka.default.consumer.enable-dlq=true; S.default.group=g; S.bindings.f-in-0.destination=a; S.bindings.f-out-0.destination=b", "group:g a b derived:error.a.g<a"},
		{"illegal group", "S.kafka.bindings.i.consumer.enableDlq=true; S.bindings.i.destination=a; S.bindings.i.group=g:1", "a group:g:1 derived:error.a.g:1<g:1"},
		{"parts", "KAFKA; a.topic=one; #---; spring.config.activate.on-profile=p; a.topic=two", "likely:one likely:two"},
	})
	check(t, "orders.yml", []example{
		{"profiles", "spring.cloud:;   stream.defaultBinder: rabbit;   stream.bindings.i: {destination: a}; ---; spring.profiles: k; S.default-binder: kafka; ---; spring.profiles: l; S.default-binder: kafka", "a"},
		{"override", "S.bindings.i.destination: a; ---; S.bindings.i.destination: b", "b"},
		{"foreign", "season: spring; kafka: {topic: a}", "likely:a"},
	})
}

func TestSpringKeys(t *testing.T) {
	check(t, "application.properties", []example{
		{"own", "spring.application.name=shop; spring.kafka.consumer.groupId=g ; spring.kafka.template.default-topic=a; spring.kafka.streams.application-id=s", "group:g a id:s app:shop"},
		{"shapes", "KAFKA; x.topic=a; x.topics=b,c; x.topic.orders=d; x.in-topic=e; x.topicName=f; y.topics[0].name=g; z.topics[0]=h",
			"likely:a likely:b likely:c likely:d likely:e likely:f likely:g likely:h"},
		{"settings", "KAFKA; x.topic.partitions=${N}; x.topic.prefix=p; x.topic.password=p; x.topic.group-name=g; x.topic.config.a=b; x.create-topics=true; x.topic.wait=5s; x.topic.by=com.acme.Router", ""},
		{"secrets", "KAFKA; x.topic.pwd=p; x.topic.pass=p; x.topic.passphrase=p; x.topics.keyPasswd=p; x.topic.apikey=p", ""},
		{"other systems", "KAFKA; x.rabbitMq.topic=a; x.pubSubTopic=b; x.topic=/queue/c; x.kafka.topic=d/e", "likely:d/e"},
		{"two brokers", "KAFKA; mqtt.port=1; x.topic=a; x.kafka.topic=b", "likely:b"},
		{"no Kafka", "spring.application.name=shop; logging.level.kafka=OFF; x.topic=a", ""},
		{"no Spring key", "kafka.servers=x; x.topic=a", "likely:a"},
		{"encrypted", "KAFKA; x.topic={cipher}abc", "unchecked:(encrypted)"},
	})
}

func TestPlaceholders(t *testing.T) {
	bomb := "KAFKA; x.topic=${k0}; k40=a"
	for i := range 40 {
		bomb += fmt.Sprintf("; k%d=${k%d}${k%[2]d}", i, i+1)
	}
	check(t, "application.properties", []example{
		{"once", "KAFKA; x.topic=a; y.topic=${x.topic}", "likely:a"},
		{"defaults", "KAFKA; x.topics=${A:${B:a,b}},${P:}c", "likely:a likely:b likely:c"},
		{"built", "KAFKA; myEnv=dev; dev.v=2; x.topic=${my-env}.a.v${${myEnv}.v}", "likely:dev.a.v2"},
		{"variable", "KAFKA; topic=${TOPIC:a}", "likely:a"},
		{"unknown", "KAFKA; x.topics=${A}.b,${C:},#{f(1,2)}", "unchecked:${A}.b unchecked:${C:} unchecked:#{f(1,2)}"},
		{"cycle", "KAFKA; x.topic=${a}; a=${b}; b=${a}", "unchecked:${a}"},
		{"doubling", bomb, "unchecked:${k0}"},
	})
}

func TestMicroProfile(t *testing.T) {
	check(t, "application.properties", []example{
		{"channel", `IN.a.connector=smallrye-kafka; IN.a.group.id=g; OUT."b.c".connector=liberty-kafka`, "a group:g b.c"},
		{"topics", "IN.c.connector=smallrye-kafka; IN.c.topics=a,b; IN.c.dead-letter-queue.topic=d", "a b d"},
		{"pattern", "IN.c.connector=smallrye-kafka; IN.c.topic=a.*; IN.c.pattern=true", "pattern:a.*"},
		{"profiles", "IN.c.connector=smallrye-kafka; %prod.IN.c.topic=a; %dev,test.IN.c.topic=b", "a b"},
		{"other connectors", "kafka.x=1; IN.c.connector=smallrye-mqtt; IN.c.topic=a; IN.d.topic=b", ""},
		{"attached", "kafka.x=1; IN.c.topic=a; OUT.b.merge=true", "a b"},
		{"disabled", "IN.c.connector=smallrye-kafka; IN.c.enabled=false", ""},
		{"streams", "quarkus.application.name=s; quarkus.kafka-streams.application-id=${quarkus.application.name}; quarkus.kafka-streams.topics=a,b", "id:s a b app:s"},
	})
}

func TestClient(t *testing.T) {
	check(t, "app.properties", []example{
		{"consumer", "bootstrap.servers=x; group.id=g ", "group:g"},
		{"streams", "application.id=s", "id:s"},
		{"worker", "group.id=g; key.converter=x", "group:g"},
		{"build tool", "group.id=com.acme; artifact.id=shop", ""},
	})
}

func TestPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"spring.kafka.x: 1\nname: orders\nx.topic: ${name}":                               "2:7",
		"spring.kafka.x: 1\nx.topic: '${A:orders}'":                                       "2:15",
		"'%dev':\n  mp.messaging:\n    incoming.orders:\n      connector: smallrye-kafka": "3:14",
	} {
		names := load(t, "application.yml", text).Names
		if len(names) != 1 || names[0].Raw() != "orders" || names[0].Location().String() != "application.yml:"+want {
			t.Errorf("%q: got %v, want orders at %s", text, names, want)
		}
	}
}

func TestTooManyProfiles(t *testing.T) {
	var text strings.Builder
	for i := range 256 {
		fmt.Fprintf(&text, "%%p%d.IN.c.topic=a; ", i)
	}
	check(t, "application.properties", []example{
		{"at the limit", text.String(), strings.TrimSpace(strings.Repeat("a ", 256))},
		{"refused", text.String() + "%last.IN.c.topic=a", "unreadable"},
	})
}

func TestNeighbours(t *testing.T) {
	const folder = "src/main/resources/"
	for _, c := range []struct{ name, neighbour, holds, text, want string }{
		{"base value", folder + "application.yml", "spring.kafka.x: 1\nname: a", "x.topic=${name}", "likely:a"},
		{"base key", folder + "application.yml", "spring.kafka.x: 1\nx.topic: ${name}\ny.topic: b", "name=a; spring.x=1", "likely:a"},
		{"base without Kafka", folder + "application.yml", "spring.x: 1", "x.topic=a", ""},
		{"Kafka's binder", "build.gradle", "spring-cloud-stream-binder-kafka", "spring.rabbitmq.port=1; S.bindings.i.destination=a", "a"},
		{"another binder", "pom.xml", "spring-cloud-starter-stream-rabbit", "S.bindings.i.destination=a", ""},
	} {
		const path = folder + "application-dev.properties"
		inv, err := read.Load([]read.Input{{
			Path: path, Content: strings.NewReader(short.Replace(c.text)),
			Place: format.Place{Tree: fstest.MapFS{c.neighbour: {Data: []byte(c.holds)}}, Entry: path, Path: path},
		}}, read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(inv); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhatIsClaimed(t *testing.T) {
	check(t, "application.yaml", []example{
		{"manifest", "apiVersion: v1; values: {kafka: {topic: a}}", "likely:a"},
		{"broken", "spring:;   kafka:;     topic: [a", "unreadable"},
	})
}
