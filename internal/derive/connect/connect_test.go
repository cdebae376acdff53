package connect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
)

// load reads a connector's class and settings, with ";" for a line end.
func load(t *testing.T, text string) *inventory.Inventory {
	t.Helper()
	text = "connector.class=" + strings.NewReplacer(";", "\n", `\`, `\\`).Replace(text)
	inv, err := read.Load([]read.Input{{Path: "c.properties", Content: strings.NewReader(text)}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv.Sort()
	connect.Derive(inv)
	return inv
}

func router(alias, regex, replacement string) string {
	return fmt.Sprintf(";transforms.%[1]s.type=org.apache.kafka.connect.transforms.RegexRouter;transforms.%[1]s.regex=%[2]s;transforms.%[1]s.replacement=%[3]s",
		alias, regex, replacement)
}

func routed(regex, replacement string) string {
	return ";transforms=r" + router("r", regex, replacement)
}

const (
	postgres  = "io.debezium.connector.postgresql.PostgresConnector;topic.prefix=p;table.include.list="
	sqlServer = "io.debezium.connector.sqlserver.SqlServerConnector;table.include.list=dbo.t;"
	unwrap    = ";transforms=u;transforms.u.type=io.debezium.transforms.ExtractNewRecordState"
)

func TestSources(t *testing.T) {
	long := strings.Repeat("t", 245)
	// "?" marks what is unchecked, "!" a merge and "~" a merge by a router.
	for _, test := range []struct{ name, text, want string }{
		{"literals", postgres + `s.a, ^s\.b$,s[.]c,\Qs.d$\E,s.e\$`, "p.s.a p.s.b p.s.c p.s.d_ p.s.e_"},
		{"regexes", postgres + `s.*,s\.\w+,s.a$b,bare,d.s.t,${T}`, `?s.* ?s\.\w+ ?s.a$b ?bare ?d.s.t ?${T}`},
		{"rewriting", postgres + "s.a#b,s.a_b,s.a_b,s.😀", "p.s.a_b p.s.__ !s.a_b !s.a_b"},
		{"one table twice", postgres + `s.a,s\.a`, "p.s.a"},
		{"cut", postgres + "s." + long + "1,s." + long + "2", "p.s." + long + " !s." + long + "2"},
		{"delimiter", postgres + "s.a_b,s_a.b;topic.delimiter=_", "p_s_a_b !s_a.b"},
		{"old keys", "MySqlConnector;database.server.name=p q;table.whitelist=d.t", "p_q.d.t"},
		{"illegal prefix", postgres + "s.t;topic.prefix=p q" + routed(".*", "x"), "p q"},
		{"unknown prefix", postgres + "s.t;topic.prefix=${P}", "?${P}"},
		{"strategy", postgres + "s.t;topic.naming.strategy=com.example.Own", "?p"},
		{"SQL Server", sqlServer + "topic.prefix=p;database.names=a,b", "p.a.dbo.t p.b.dbo.t p"},
		{"old SQL Server", sqlServer + "database.server.name=p;database.dbname=a", "p.dbo.t p"},
		{"Oracle", "OracleConnector;topic.prefix=p;table.include.list=s.t", "p p.S.T"},
		{"no schema changes", "OracleConnector;topic.prefix=p;include.schema.changes=false", ""},
		{"renamed heartbeats", postgres + ";heartbeat.interval.ms=1;topic.heartbeat.prefix=h;topic.delimiter=_", "h_p"},
		{"no heartbeats", postgres + ";heartbeat.interval.ms=0", ""},
		{"transactions", postgres + ";provide.transaction.metadata=true;topic.transaction=tx", "p.tx"},
		{"MongoDB", "MongoDbConnector;mongodb.name=p;collection.include.list=d.fs.files", "p.d.fs.files"},
		{"another maker's", "com.example.MySqlConnector;topic.prefix=p;table.include.list=d.t", ""},
		{"chain", postgres + "s.t;transforms=a,b" + router("a", `p\.(?<rest>.*)`, "${rest}") + router("b", `(s)\.(t)`, "$2-$1"), "t-s"},
		{"whole name only", postgres + "s.t" + routed("s", "x"), "p.s.t"},
		{"predicate", postgres + "s.a,s.b" + routed(".*a", "x") + ";transforms.r.predicate=q", "p.s.b ?p.s.a"},
		{"invalid regex", postgres + "s.t" + routed("(", "x"), ""},
		{"missing group", postgres + "s.t" + routed(".*", "$3"), "?p.s.t"},
		{"unknown replacement", postgres + "s.t" + routed(".*", "${env:T}"), "?p.s.t"},
		{"harmless transform", postgres + "s.t" + unwrap, "p.s.t"},
		{"routing by field", postgres + "s.t" + unwrap + ";transforms.u.route.by.field=f", "?p.s.t"},
		{"unknown transform", postgres + "s.a#,s.a_;transforms=u;transforms.u.type=com.example.Cast", "?p.s.a_ ?p.s.a_"},
		{"merged on purpose", postgres + "eu.orders,us.orders" + routed(".*", "orders"), "orders"},
		{"shards", postgres + "s1.orders,s2.orders" + routed(`.*\.(.*)`, "$1"), "orders"},
		{"schema dropped", postgres + "hr.users,web.users" + routed(`.*\.(.*)`, "$1"), "users ~web.users"},
		{"JDBC tables", `JdbcSourceConnector;topic.prefix=db-;table.whitelist=a,s.a,s."b c",x.t,y.t`, "db-a db-b c db-t !y.t"},
		{"JDBC query", "JdbcSourceConnector;topic.prefix=db;query=select 1", "db"},
		{"named topic", "FileStreamSource;topic=a/b" + routed("(.)/(.)", "$1.$2"), "a.b"},
	} {
		t.Run(test.name, func(t *testing.T) {
			inv := load(t, test.text)
			var got []string
			for _, n := range inv.Names {
				got = append(got, n.Text)
				if n.Role != inventory.Derived || n.Cause() == nil {
					t.Errorf("%s is %s, with the cause %v", n.Text, n.Role, n.Cause())
				}
			}
			for _, unchecked := range inv.Unchecked {
				got = append(got, "?"+unchecked.Text)
			}
			for _, merge := range connect.Merges(inv.Connectors[0]) {
				got = append(got, map[bool]string{false: "!", true: "~"}[merge.ByRouter]+merge.Table.Text)
			}
			if got := strings.Join(got, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestDerivedNamesSitOnWhatMustChange(t *testing.T) {
	for text, want := range map[string]string{
		postgres + "s.t" + routed("(.*)", "cdc-$1"):                "s.t",
		postgres + "s.t" + routed("(.*)", "cdc/$1"):                "cdc/$1",
		"JdbcSourceConnector;topic.prefix=db:;table.whitelist=t":   "db:",
		"JdbcSourceConnector;topic.prefix=db-;table.whitelist=t#1": "t#1",
	} {
		if got := load(t, text).Names[0].Raw(); got != want {
			t.Errorf("%s: placed on %q, want %q", text, got, want)
		}
	}
}

func TestSinks(t *testing.T) {
	const (
		url       = ";connection.url=jdbc:postgresql://db.invalid/shop;topics="
		confluent = "io.confluent.connect.jdbc.JdbcSinkConnector" + url
		aiven     = "io.aiven.connect.jdbc.JdbcSinkConnector" + url
		debezium  = "io.debezium.connector.jdbc.JdbcSinkConnector" + url
		elastic   = "io.confluent.connect.elasticsearch.ElasticsearchSinkConnector;topics="
		unknown   = "?"
	)
	full := strings.Repeat("t", 63)
	for _, test := range []struct {
		text, want string
		fault      connect.Fault
	}{
		{confluent + "a-b", "a-b", connect.Sound},
		{confluent + "a.b", "a.b", connect.Qualified},
		{confluent + "shop.a.b", "shop.a.b", connect.Qualified},
		{confluent + "erp.a.b", "erp.a.b", connect.Misqualified},
		{confluent + "a.b.c.d", "a.b", connect.Misqualified},
		{confluent + "a;table.name.format=s.${topic}", "s.a", connect.Sound},
		{confluent + `a.b;table.name.format=s."${topic}"`, "s.a.b", connect.Sound},
		{confluent + "a.b;table.name.format=${env:F}", unknown, connect.Sound},
		{confluent + "a.b;table.name.format=t", "", connect.Sound},
		{confluent + "a.b" + routed(`a\.(.*)`, "s.$1"), "s.b", connect.Sound},
		{confluent + "a.b" + routed(`(.*)`, "x_$1"), "x_a.b", connect.Qualified},
		{confluent + "a.b" + routed(`(.*)`, "t") + ";transforms.r.predicate=p", unknown, connect.Sound},
		{confluent + "A-b;quote.sql.identifiers=never", "a-b", connect.Unquoted},
		{confluent + full, full, connect.Sound},
		{confluent + full + "x", full, connect.Cut},
		{confluent + full + "x;connection.url=jdbc:sqlite:x", full + "x", connect.Sound},
		{confluent + full + "x;connection.url=${file:db:url}", full + "x" + unknown, connect.Sound},
		{aiven + "a.b-c;table.name.normalize=true", "a_b_c", connect.Sound},
		{aiven + "a.b;topics.to.tables.mapping=a.b:t", "", connect.Sound},
		{debezium + "A.b.c.d", "a_b_c_d", connect.Sound},
		{debezium + "a.b;collection.name.format=${source.table}", unknown, connect.Sound},
		{debezium + "a.b;collection.naming.strategy=com.example.Own", unknown, connect.Sound},
		{"JdbcSinkConnector;pk.mode=none;topics=a.b", "a.b", connect.Qualified},
		{"JdbcSinkConnector;topics=a.b", unknown, connect.Sound},
		{elastic + "a.b", "a.b", connect.Sound},
		{elastic + "_Ab", "ab", connect.Respelled},
		{elastic + "__a", "_a", connect.Refused},
		{elastic + "__a;data.stream.type=logs;data.stream.dataset=d", "__a", connect.Sound},
		{elastic + "A;data.stream.type=logs;data.stream.dataset=d;data.stream.namespace=x_${topic}", "x_a", connect.Respelled},
		{elastic + "A;data.stream.type=logs;data.stream.dataset=d;data.stream.namespace=prod", "", connect.Sound},
		{"OpensearchSinkConnector;topics=A", "a", connect.Respelled},
		{"S3SinkConnector;topics=A.b.c.d;transforms=unknown", "", connect.Sound},
	} {
		inv := load(t, test.text)
		sink := connect.Sinks(inv)[0]
		var got connect.Destination
		for _, input := range sink.Inputs(inv) {
			got = sink.Follow(input)
		}
		if len(inv.Unchecked) > 0 {
			got.Name += unknown
		}
		if got.Name != test.want || got.Fault != test.fault {
			t.Errorf("%s: got %q with fault %d, want %q with %d", test.text, got.Name, got.Fault, test.want, test.fault)
		}
		if slices.ContainsFunc(inv.Names, func(n inventory.Name) bool { return n.Kind == inventory.Pattern || n.Role == inventory.Derived }) {
			t.Errorf("%s: a sink's router made a topic or a subscription", test.text)
		}
	}
}
