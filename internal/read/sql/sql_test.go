package sql_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

func load(t testing.TB, path, text string) *inventory.Inventory {
	t.Helper()
	inv, err := read.Load([]read.Input{{Path: path, Content: strings.NewReader(text), Found: true}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inv
}

// summary writes + for declared, < for read, > for written, and ? for unchecked.
func summary(inv *inventory.Inventory) string {
	var all []string
	for _, n := range inv.Names {
		mark := []string{"", "<", ">", "<>"}[n.Access]
		if n.Role == inventory.Declared {
			mark = "+"
		}
		all = append(all, []string{"", "group:", "pattern:"}[n.Kind]+mark+n.Text)
	}
	for _, u := range inv.Unchecked {
		all = append(all, "?"+u.Text)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

const flink = "CREATE TABLE t (a ROW<b INT>, c AS f(d)) WITH ('connector' = 'kafka', "

var statements = map[string]string{
	"create stream s (a INT) with (kafka_topic='a', value_format='json');":                        "<a",
	"CREATE TABLE t WITH (KAFKA_TOPIC='a', PARTITIONS=3); INSERT INTO t VALUES (1);":              "+a >a",
	"CREATE STREAM s AS SELECT * FROM t; CREATE OR REPLACE TABLE `Low` AS SELECT * FROM s;":       "+Low +S <>S >Low",
	"CREATE TABLE IF NOT EXISTS t AS SELECT a FROM s EMIT CHANGES;":                               "+T >T",
	"CREATE STREAM s WITH (KAFKA_TOPIC='a') AS SELECT * FROM t;":                                  "+a >a",
	"SET 'ksql.output.topic.name.prefix'='p-'; CREATE STREAM s AS SELECT * FROM t;":               "+p-S >p-S",
	"DEFINE e = 'x'; CREATE STREAM s WITH (KAFKA_TOPIC='${e}.a'); CREATE STREAM ${f} AS SELECT 1": "<x.a ?${f}",
	"-- CREATE STREAM s WITH (KAFKA_TOPIC='a');\n/* CREATE STREAM s AS SELECT 1; */":              "",
	"CREATE SINK CONNECTOR c WITH ('connector.class'='FileStreamSink', topics='a,b');":            "<a <b",

	flink + "'topic' = 'a;b', 'properties.group.id' = 'g'); SELECT * FROM db.t;": "<a <b group:<g",
	flink + "'topic' = 'a,b'); INSERT INTO `t` SELECT 1;":                        ">a,b",
	flink + "'topic-pattern' = 'a.*'); SELECT * FROM TABLE(HOP(TABLE t, x));":    "pattern:<a.*",
	flink + "'topic' = '${T};a'); CREATE TABLE u WITH ('topic' = 'b') LIKE t;":   "?${T} a b",
	flink + "'topic' = 'a'); CREATE TABLE u AS SELECT * FROM t;":                 "<a",

	"CREATE TABLE kafka_log AS SELECT * FROM t; CREATE STREAM s ON TABLE t;":      "",
	"CREATE TABLE kafka WITH ('connector' = 'pulsar', 'topic' = 'not/for/kafka')": "",
}

func TestStatements(t *testing.T) {
	for text, want := range statements {
		if got := summary(load(t, "a.sql", text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestStatementsInsideYAML(t *testing.T) {
	inv := load(t, "job.yaml", "kind: FlinkDeployment\nmetadata: {name: j, note: how to CREATE TABLE x in kafka}\nspec:\n  args: [\"\n    "+
		flink+"\n    'topic' = 'a');\n    SELECT * FROM t\"]\n")
	if got := summary(inv); got != "<a" || inv.Names[0].Location().String() != "job.yaml:6:16" || inv.Names[0].Application().Name != "j" {
		t.Errorf("got %s: %v", got, inv.Names)
	}
}

func TestAStatementThatIsTooLongIsUnchecked(t *testing.T) {
	if got := summary(load(t, "a.sql", "CREATE TABLE t ("+strings.Repeat("a INT,", 50_000)+") WITH (KAFKA_TOPIC='a')")); got != "?CREATE" {
		t.Errorf("got %s", got)
	}
}

func FuzzStatements(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for text, want := range statements {
		if want != "" {
			corpus.Add(text)
		}
	}
	corpus.Fuzz(func(t *testing.T, text string) error { return fuzzing.Inspect(t, load(t, "a.sql", text)) })
}
