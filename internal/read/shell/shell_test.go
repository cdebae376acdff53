package shell_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// load takes pairs of a path and a text.
func load(t testing.TB, files ...string) *inventory.Inventory {
	t.Helper()
	tree := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		tree[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return loadTree(t, tree)
}

func loadTree(t testing.TB, files fstest.MapFS) *inventory.Inventory {
	t.Helper()
	tree := &struct{ fstest.MapFS }{files}
	inputs, err := new(walk.Search).Folder(format.Place{Tree: tree, Entry: ".", Path: "."})
	if err != nil {
		t.Fatal(err)
	}
	inv, err := read.Load(inputs, read.Options{})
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
		if n.Evidence == inventory.Certain {
			all = append(all, []string{"", "group:", "pattern:"}[n.Kind]+mark+n.Text)
		}
	}
	for _, u := range inv.Unchecked {
		all = append(all, "?"+u.Text)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

const create = "kafka-topics --create --topic "

var scripts = map[string]string{
	// The tools.
	"kafka-topics.sh --topic=a --create":                                                  "+a",
	"$HOME/bin/kafka-topics.sh --delete --topic a,b; kafka-topics --list":                 "a b",
	"kafka-topics --describe --topic 'a.*'":                                               "pattern:a.*",
	"$KAFKA_TOPICS --create --topic a":                                                    "+a",
	"kafka-console-producer --topic a < /dev/null":                                        ">a",
	"kafka-avro-console-consumer --topic a --consumer-property group.id=g":                "<a group:<g",
	"kafka-console-consumer --include 'a|b' --group g":                                    "group:<g pattern:<a|b",
	"kafka-consumer-groups --group g --topic a:0,1 --reset-offsets":                       "a group:g",
	"kcat -b k -Ct a; kcat -P -tb; kafkacat -b k -G g c '^d' -e":                          "<a <c >b group:<g pattern:<^d",
	"apt-get install kcat -t stable":                                                      "",
	"rpk -X brokers=k topic create a b -p3 --brokers k:9092 --if-not-exists c":            "+a +b +c",
	"rpk topic consume -r 'a.*' -g g; rpk topic create --dry b; rpk topic list c":         "b group:<g pattern:<a.*",
	"confluent local kafka topic create a; confluent kafka topic consume -b b":            "+a <b",
	"kafkactl create topic a -p 3; kafkactl produce b -k key; kafkactl get topics":        "+a >b",
	"kaf topic create a --compact; kaf consume -f b -g g":                                 "+a <b group:<g",
	"docker compose exec -T rpk rpk topic create a":                                       "+a",
	"echo " + create + "a; log() { echo \"$@\"; }; log " + create + "b # " + create + "c": "",

	// Variables.
	`P=${P:-x}; ` + create + `"$P.a"`:                                        "+x.a",
	`: "${T:=a}"; export U=$T-b; ` + create + `$U`:                           "+a-b",
	`T=a.b.c; ` + create + `${T%.*}-${T##*.}-${T//./_}-${T^^}-${T:2:1}`:      "+a.b-c-a_b_c-A.B.C-b",
	`T=$(echo A_B | tr A-Z_ a-z-); ` + create + `$T`:                         "+a-b",
	`T=$(date +%s); ` + create + `a-$T; kafka-console-consumer --topic a-$T`: "?a-$(...)",
	create + `$1; ` + create + `${2:-b}`:                                     "+b ?$1",
	create + `'$T'; ` + create + `{{ .Values.a }}`:                           "?$T ?{{ .Values.a }}",
	`kafka-topics --create "$@"`:                                             "?$@",
	`T=; ` + create + `$T --partitions 1; ` + create + `"$T"`:                "",
	`K="kafka-topics --create"; $K --topic a`:                                "+a",
	`if [ $E = p ]; then A=p; B=1; else A=d; B=2; fi; ` + create + `$A$B`:    "+d2 +p1",
	`T=a; [ -n "$1" ] && T=$1; ` + create + `$T`:                             "+a ?$1",
	`case $E in p) T=a;; *) T=b;; esac; ` + create + `$T`:                    "+a +b",
	`T=a; (T=b); ` + create + `$T`:                                           "+a",
	`f() { if x; then echo a; else echo b; fi; }; ` + create + `$(f)`:        "?$(f)",
	"i=0; while x; do ((i++)); " + create + "a$i; done":                      "?a$i",

	// Lists.
	`T=(a "b"); T+=(c); for t in "${T[@]}"; do ` + create + `$t; done`:                              "+a +b +c",
	`declare -A T=([a-b]=1 ["c.d"]=2); for t in "${!T[@]}"; do ` + create + `$t-${T[$t]}; done`:     "+a-b-1 +c.d-2",
	`T=(a b); for ((i=0; i<2; i++)); do ` + create + `${T[i]}; done`:                                "+a +b",
	`for t in a{1..2} b.{c,d} e$(seq 1); do ` + create + `$t; done`:                                 "+a1 +a2 +b.c +b.d +e1",
	`for e in a:1 b:2; do IFS=: read -r n p <<< "$e"; ` + create + `$n --partitions $p; done`:       "+a +b",
	`IFS=, read -ra T <<< "a,b"; for t in ${T[*]}; do ` + create + `$(echo $t | cut -d: -f1); done`: "+a +b",
	"while read t; do " + create + "$t; done <<E\na\n# b\n\nc\nE\n":                                 "+a +c",
	"while read t; do " + create + "$t; done < absent":                                              "?$t",
	`printf '%s\n' a b | xargs -I{} ` + create + `x.{}`:                                             "+x.a +x.b",
	`for f in *.json; do ` + create + `$f; done`:                                                    "?*.json",

	// Functions and other shells.
	`f() { local t=$1; shift; ` + create + `$t "$@"; }; f a --partitions 1; f b`: "+a +b",
	`f() { ` + create + `$1; }`: "?$1",
	`f() { case $1 in new) ` + create + `$2;; *) kcat -C -t $2;; esac; }; f new a; f see b`:            "+a <b",
	`f() { while [ $1 ]; do case $1 in -t) t=$2;; esac; shift; done; ` + create + `$t; }; f -p 3 -t a`: "?$2",
	`kafka-topics() { docker exec k kafka-topics "$@"; }; ` + create + `a`:                             "+a",
	`f() { f; f; }; f; ` + create + `a`:                                                                "+a",
	`T=a; docker exec -e U=b k bash -ec "` + create + `$T-\$U"`:                                        "+a-b",
	"kubectl exec -i k -- sh <<'E'\nT=a\n" + create + "$T\nE\n":                                        "+a",
	create + "a\nfi\n" + create + "b":                                                                  "+a ?a.sh",

	// Documents.
	`curl -d '{"name":"s","config":{"connector.class":"FileStreamSink","tasks.max":'$N',"topics":"a,'$B'"}}' c/connectors`: "<a ?${B}",
	`curl c/kafka/v3/clusters/$C/topics --data "$(jq -n --arg t a '{topic_name: $t}')"`:                                    "+a",
	"T=a\nksql <<E\nCREATE STREAM s WITH (KAFKA_TOPIC='$T');\nE\n":                                                         "<a",
	`curl k/ksql -d '{"ksql": "CREATE STREAM s AS SELECT * FROM t;"}'`:                                                     "+S >S",
	"kubectl apply -f - <<-E\n\tapiVersion: kafka.strimzi.io/v1\n\tkind: KafkaTopic\n\tmetadata:\n\t  name: a\n\tE\n":      "+a",
}

func TestScripts(t *testing.T) {
	for script, want := range scripts {
		if got := summary(load(t, "a.sh", script)); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

var projects = []struct {
	want  string
	files []string
}{
	{"+x.a", []string{"bin/a.sh", "P=x\n. \"$(dirname $0)/../lib.sh\"\nadd a", "lib.sh", "add() { " + create + "$P.$1; }"}},
	{"+a", []string{"a.sh", "./b.sh a", "b.sh", create + "$1"}},
	{"+a +b", []string{"a.sh", ". b.sh\n" + create + "a", "b.sh", ". a.sh\n" + create + "b"}},
	{"+a +b", []string{"a.sh", "for t in $(grep -v '^#' topics.txt); do " + create + "$t; done", "topics.txt", "# c\na\nb\n"}},
	{"+a", []string{"bin/setup", "#!/usr/bin/env bash\n" + create + "a", "notes", create + "b"}},
	{"+x.a +x.b +x.c <d >x ?$(NAME)", []string{"Makefile", "P ?= x\nL := a \\\n  b\ndefine add\n\t@" + create + "$(P).$(1)\nendef\n" +
		"all:\n\t@for t in $(L); do \\\n\t  " + create + "${P}.$$t; \\\n\tdone\n\t$(call add,c)\n\t-kcat -P -t $(P)\n" +
		"tail: P = d\ntail:\n\t$(foreach t,$(P) $(NAME),kcat -C -t $(t);)\n"}},
	{"+a +b <c", []string{"Dockerfile", "FROM k\nARG T=a\nRUN x && \\\n# note\n  " + create + "$T\nRUN <<E\n" + create + "b\nE\n" +
		"ENTRYPOINT [\"kcat\", \"-C\"]\nCMD [\"-t\", \"c\"]\n"}},
	{"+a +b +d +e +f <c ?${ABSENT}", []string{".env", "E=e\n", "compose.yaml", `services:
  init:
    environment: {LIST: "a ${B:-b}"}
    command: >
      bash -c "for t in $$LIST $E ${ABSENT}; do
      kafka-topics --create --topic $$t; done"
    healthcheck: {test: [CMD-SHELL, "kafka-topics --create --topic d"]}
  tail: {image: "edenhill/kcat:1", command: -C -t c}
  panda: {image: redpandadata/redpanda:v1, command: [topic, create, f]}
`}},
	{"+a +b ?$S", []string{"job.yaml", `kind: Job
metadata: {name: j}
spec:
  containers:
    - env: [{name: A, value: a}, {name: S, valueFrom: {secretKeyRef: {name: s, key: k}}}]
      envFrom: [{configMapRef: {name: m}}]
      command: [sh, -c]
      args: ["rpk topic create $(A) $B ${S:-c}"]
---
kind: ConfigMap
metadata: {name: m}
data: {B: b}
`}},
	{"+a ?${{ inputs.b }}", []string{"ci.yml", "env: {T: a}\njobs:\n  j:\n    steps:\n      - run: rpk topic create $T ${{ inputs.b }}\n"}},
	{"+a", []string{"map.yaml", "kind: ConfigMap\ndata:\n  a.sh: |\n    T=a\n    " + create + "$T\n"}},
}

func TestProjects(t *testing.T) {
	for _, project := range projects {
		if got := summary(load(t, project.files...)); got != project.want {
			t.Errorf("%s\n got %s\nwant %s", strings.Join(project.files, "\n"), got, project.want)
		}
	}
}

func TestANameIsPlacedWhereAPersonWouldEditIt(t *testing.T) {
	for script, want := range map[string]string{
		"P=depot\nfor t in a; do " + create + "$P.$t; done":  "a",
		"P=de/pot\nfor t in a; do " + create + "$P.$t; done": "de/pot",
		`sh -c "sh -c 'T=van-scans; ` + create + `\$T'"`:     "van-scans",
		create + "\\\n  a\\ b":                               `a\ b`,
		"declare -A T=([key]=1)\n" + create + `"${!T[@]}"`:   "key",
	} {
		if names := load(t, "a.sh", script).Names; len(names) != 1 || names[0].Raw() != want {
			t.Errorf("%s\n got %v, want a name at %q", script, names, want)
		}
	}
}

func TestANameInABlockOfYAMLKeepsItsPlace(t *testing.T) {
	for _, header := range []string{"|", ">", "|-"} {
		inv := load(t, "a.yaml", "steps:\n  - run: "+header+"\n      echo \"\\\\\" '';\n\n      "+create+"van/s;\n      true\n")
		if got := inv.Names[0].Location().String(); got != "a.yaml:5:37" || inv.Names[0].Raw() != "van/s" {
			t.Errorf("in a block with %s, the name is at %s", header, got)
		}
	}
}

func TestAUseKnowsItsCommand(t *testing.T) {
	name := load(t, "a.sh", "T=a\nkcat -C -t $T\n").Names[0]
	if got := name.UsedAt().Raw(); name.Raw() != "a" || got != "kcat -C -t $T" {
		t.Errorf("%q is used at %q", name.Raw(), got)
	}
}

func TestManyBranchesStayCheap(t *testing.T) {
	script := strings.Repeat("if x; then FILTER=\"$FILTER | one more long step\"; fi\n", 100) + create + "a"
	if got := summary(load(t, "a.sh", script)); got != "+a" {
		t.Errorf("got %s", got)
	}
}

func TestADeclarationHasItsCountsAndSettings(t *testing.T) {
	for _, script := range []string{
		create + "a --partitions 3 --replication-factor=2 --config cleanup.policy=compact,delete --config retention.ms=$R",
		"rpk topic create a -p 3 -r2 -c cleanup.policy=compact,delete -c retention.ms=$R",
		"confluent kafka topic create a --partitions 3 --replication-factor 2 --config cleanup.policy=compact,delete,retention.ms=$R",
	} {
		d := load(t, "a.sh", script).Names[0].Declaration()
		got := fmt.Sprint(d.Partitions.Text, " ", d.Replicas.Text, " ", d.Settings.Text("cleanup.policy"),
			" ", len(d.Unresolved), d.IfAbsent)
		if want := "3 2 compact,delete 1 true"; got != want {
			t.Errorf("%s\n got %s, want %s", script, got, want)
		}
	}
}

func TestAUseBelongsToItsServiceOrWorkload(t *testing.T) {
	for _, manifest := range []string{
		"services:\n  tail: {command: kcat -C -t a}\n",
		"kind: Pod\nmetadata: {name: tail}\nspec:\n  containers: [{command: [kcat, -C, -t, a]}]\n",
	} {
		if got := load(t, "a.yaml", manifest).Names[0].Application().Name; got != "tail" {
			t.Errorf("%s\n belongs to %s", manifest, got)
		}
	}
}

func TestAScriptBeyondALimitIsUnchecked(t *testing.T) {
	for reason, files := range map[string][]string{
		"steps":       {"a.sh", "T=ab\n" + strings.Repeat("T=$T$T\n", 60) + create + "$T"},
		"steps ":      {"a.sh", strings.Repeat("for i in {1..99}; do ", 9) + create + "$i" + strings.Repeat("; done", 9)},
		" steps":      {"Makefile", "A = $(A)$(A)$(A)\nall:\n\t" + create + "$(A)\n"},
		"deep":        {"a.sh", strings.Repeat("{ ", 300) + create + "a" + strings.Repeat("; }", 300)},
		"larger than": {"a.sh", create + "a\n" + strings.Repeat("#", 1<<20)},
	} {
		unchecked := load(t, files...).Unchecked
		if !slices.ContainsFunc(unchecked, func(u inventory.Unchecked) bool { return strings.Contains(u.Reason, reason) && u.Declares }) {
			t.Errorf("nothing is unchecked for the reason %q", reason)
		}
	}
}

func FuzzCommands(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for script, want := range scripts {
		if want != "" {
			corpus.Add("-- a.sh --\n" + script)
		}
	}
	for _, project := range projects {
		if project.want != "" {
			corpus.Add(fuzzing.Archive(project.files...))
		}
	}
	corpus.Fuzz(func(t *testing.T, archive string) error {
		return fuzzing.Inspect(t, loadTree(t, fuzzing.Files(archive)))
	})
}
