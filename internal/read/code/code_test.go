package code

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

type files = map[string]string

var testBuildFiles = format.Files{Names: []string{"pom.xml", "go.mod", "package.json", "*.csproj"}}

func readFiles(given files) *inventory.Inventory {
	tree := fstest.MapFS{}
	unit := format.Unit{Context: format.Context{Inventory: &inventory.Inventory{}}}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		tree[name] = &fstest.MapFile{Data: []byte(given[name])}
		unit.Sources = append(unit.Sources, &format.Source{Place: format.Place{Tree: tree, Entry: name, Path: name}, Found: true})
	}
	Read(&unit, &testBuildFiles)
	return unit.Inventory
}

// summary lists names as "name:use", with "?" after a likely one, and unchecked text after "!".
func summary(inv *inventory.Inventory) string {
	var lines []string
	for _, n := range inv.Names {
		use := n.Access.String()
		if n.Kind != inventory.Topic {
			use = n.Kind.String()
		} else if n.Role == inventory.Declared {
			use = "declared"
		}
		if n.Evidence == inventory.Likely {
			use += "?"
		}
		lines = append(lines, n.Text+":"+use)
	}
	for _, u := range inv.Unchecked {
		lines = append(lines, "!"+u.Text)
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), " ")
}

var examples = []struct {
	name  string
	files files
	want  string
}{
	{"Spring", files{
		"application.yml": "shop.paid: paid\nshop.both: a,b",
		"Names.java":      `package shop; class Names { static final String P = "shop."; static final String SENT = P + "sent"; }`,
		"App.java": `package shop; import org.springframework.kafka.core.KafkaTemplate;
			class App { KafkaTemplate<String, String> out; @Value("${shop.late:late}") String late = "stale";
			// @KafkaListener(topics = "comment")
			@KafkaListener(topics = {"${shop.paid}", "${shop.both}", "#{'${shop.both}'.split(',')}"}, groupId = "g")
			void on(String id) { out.send(Names.SENT, id); out.send(late, id); out.send("by." + id, id); } }`,
	}, "!by.${id} a,b:read a:read b:read g:group late:write paid:read shop.sent:write"},
	{"Kotlin", files{"a.kt": `import org.apache.kafka.streams.StreamsBuilder
		const val V = "v2"
		data class Env(val input: String = "in.$V")
		fun build(builder: StreamsBuilder, env: Env) { builder.stream<String, String>(env.input).to("""out.${V}""") }`,
	}, "in.v2:read out.v2:write"},
	{"Scala", files{
		"app.conf": `job.source = raw`,
		"a.scala": `import org.apache.flink.connector.kafka.source.KafkaSource
			object Job { val env = "eu"
			def run(): Unit = { KafkaSource.builder[String]().setTopics(s"$env.clicks", config.getString("job.source")) } }`,
	}, "eu.clicks:read raw:read"},
	{"Go", files{
		"go.mod":         "module example.invalid/shop",
		"names/names.go": "package names\nconst (\n\tPaid = \"paid\"\n)",
		"main.go": `package main
			import ("example.invalid/shop/names"; "github.com/segmentio/kafka-go")
			func reader(name string) { kafka.NewReader(kafka.ReaderConfig{Topic: name}) }
			func main() { reader(names.Paid); _ = []kafka.Message{{Topic: fmt.Sprintf("%s.v%d", names.Paid, 2)}} }`,
	}, "paid.v2:write paid:read"},
	{"Python", files{"a.py": `from confluent_kafka import Consumer
class Base:
    def __init__(self, names):
        self.consumer = Consumer({"group.id": os.getenv("GROUP", "g")})
        self.consumer.subscribe(names)
class Child(Base):
    pass
Child([f"db_{table}" for table in ["a", "b"]] + ["^logs.*"])
redis.Redis().pubsub().subscribe("cache")
`}, "^logs.*:pattern db_a:read db_b:read g:group"},
	{"TypeScript", files{
		"names.ts": `export enum Feed { Paid = 'paid' }`,
		"a.ts": `import { Kafka } from 'kafkajs'; import { Feed } from './names'; const quotes = /["']/g
			class Bus { async put(topic: string) { await this.producer.send({ topic, messages: [] }) } }
			new Bus().put(Feed.Paid); export const LATE_TOPIC = 'late'; const TOPIC_PREFIX = 'shop'`,
	}, "late:? paid:write"},
	{"a C# property with the name of its type", files{"a.cs": `using Confluent.Kafka;
		class Route { public string Name { get; set; } = @"paid"; }
		class App { public Route Route { get; set; } void Run() { consumer.Subscribe(Route.Name); producer.Produce(nameof(Sent), m); } }`,
	}, "Sent:write paid:read"},
	{"no Kafka", files{"a.py": "TOPIC = 'heat'\nconsumer.subscribe(TOPIC)"}, ""},
	{"tests and generated code", files{
		"test/A.java": `import org.apache.kafka.*; class A { Object o = new NewTopic("a"); }`,
		"B.java":      "// DO NOT EDIT\n" + `import org.apache.kafka.*; class B { Object o = new NewTopic("b"); }`,
	}, ""},
	{"a cycle", files{"a.py": "import kafka\nA = B\nB = A\nproducer.send(A)"}, "!${A}"},
	{"deep nesting", files{"a.py": "import kafka\n" + strings.Repeat("(", 300)}, "!a.py"},
}

func TestExamples(t *testing.T) {
	for _, example := range examples {
		if got := summary(readFiles(example.files)); got != example.want {
			t.Errorf("%s:\n got %s\nwant %s", example.name, got, example.want)
		}
	}
}

func TestTextThatDoublesIsUnchecked(t *testing.T) {
	var text strings.Builder
	text.WriteString("import kafka\nA0 = 'x'\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "A%d = A%d + A%d\n", i+1, i, i)
	}
	inv := readFiles(files{"a.py": text.String() + "producer.send(A1000)"})
	if len(inv.Names) != 0 || len(inv.Unchecked) != 1 {
		t.Errorf("got %s, want one unchecked name", summary(inv))
	}
}

// A file that is being edited has a piece too few or too many. It is still read to its end.
func TestDamagedCodeIsNotRefused(t *testing.T) {
	for _, example := range examples[:7] {
		for name, text := range example.files {
			for at := range len(text) {
				for _, damaged := range []string{text[:at], text[:at] + text[at+1:], text[:at] + `"${` + text[at:],
					text[:at] + "\n" + text[at:]} {
					for _, u := range readFiles(files{name: damaged}).Unchecked {
						if u.IsFile() {
							t.Fatalf("%s: %q", u.Reason, damaged)
						}
					}
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, example := range slices.Concat(examples, libraryCalls) {
		var pairs []string
		for _, name := range slices.Sorted(maps.Keys(example.files)) {
			pairs = append(pairs, name, example.files[name])
		}
		if strings.Contains(example.want, ":") {
			corpus.Add(fuzzing.Archive(pairs...))
		}
	}
	for _, example := range syntaxExamples {
		if example.want != "" {
			corpus.Add(fuzzing.Archive(example.file, example.text))
		}
	}
	corpus.Fuzz(func(t *testing.T, archive string) error {
		given := files{}
		for name, file := range fuzzing.Files(archive) {
			given[name] = string(file.Data)
		}
		return fuzzing.Inspect(t, readFiles(given))
	})
}

// BenchmarkMixedRepository should take ten times as long for ten times the modules.
func BenchmarkMixedRepository(b *testing.B) {
	for _, copies := range []int{50, 500} {
		all := files{}
		for i := range copies {
			for j, example := range examples[:7] {
				folder := fmt.Sprintf("service%d-%d/", i, j)
				all[folder+"pom.xml"] = ""
				for name, text := range example.files {
					all[folder+name] = text
				}
			}
		}
		b.Run(fmt.Sprint(len(all), "files"), func(b *testing.B) {
			for b.Loop() {
				readFiles(all)
			}
		})
	}
}
