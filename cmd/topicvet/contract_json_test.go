package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

type jsonRun struct{ command, line string }

// jsonRuns show the members of each command's JSON. They run in order, in
// examples/, on one sandbox.
var jsonRuns = []jsonRun{
	{"check", "check ."},
	{"check", "check derived/counter -n Counter-by-depot-repartition"},
	{"list", "list . --derived"},
	{"rules", "rules"},
	{"explain topic", "explain topic Orders.v1"},
	{"explain rule", "explain rule uppercase"},
	{"explain group", "explain group billing"},
	{"explain key", "explain key ada --partitions 3"},
	{"new", "new --convention recommended domain=sales subject=orders version=v1"},
	{"convention export", "convention export --convention five-field"},
	{"match", "match 'shop.*1|shop.p' topics.txt"},
	{"match", "match 'shop-*' topics.txt shop.yaml"},
	{"streams", "streams derived/counter/topology.txt --application-id counter"},
	{"mirror name", "mirror name -n a.b.orders -n orders --source a --target c --alias d"},
	{"mirror plan", "mirror plan mirror --topics us=mirror/us.txt --topics eu=kafka://$TOPICVET_BOOTSTRAP_SERVER --compare-version 3.9"},
	{"mirror verify", "mirror verify default --separator - --alias us-east"},
	{"plan", "plan shop.yaml"},
	{"apply", "apply shop.yaml --yes"},
	{"plan", "plan changed.yaml"},
	{"consume", "consume shop-orders --group readers --max 1 --exit"},
	{"describe", "describe shop-orders"},
	{"audit", "audit shop.yaml --convention recommended"},
	{"init", "init shop.yaml --dry-run"},
	{"baseline", "baseline topics.txt"},
}

// shopRuns follow them, in the stored project after changeShop.
var shopRuns = []jsonRun{
	{"check", "check --since HEAD"},
	{"list", "list"},
	{"graph", "graph --existing ../existing.txt"},
	{"explain topic", "explain topic shop.orders.v1"},
	{"explain topic", "explain topic prod.low.v1"},
	{"describe", "describe shop-orders"},
	{"plan", "plan till.yaml --delete shop-orders --exclude chart"},
}

// changeShop commits the project. Then it changes, renames and removes a topic, and adds users of topics.
const changeShop = `set -e
git init -q .
git add .
git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q -m before
edit() { sed "$1" "$2" >edited; mv edited "$2"; }
edit 's/partitions: 24/partitions: 30/' topics.yaml
edit 's/vans/trucks/' environments/common.yaml
edit 's/prod.high.v1/prod.top.v1/' prod/topics.yaml
rm catalogue/refunds.proto
printf 'BAD = "a/b"\nconsumer.subscribe([BAD, "shop-orders", "prod.low.v1"])\n' >>till/main.py
echo 'topicvet: 1
topics: [{name: till.sales.v1}]' >till.yaml
echo shop.orders.v1 >../existing.txt`

// keyedByUser are the objects whose keys are data.
var keyedByUser = []string{"by_rule", "clusters", "overrides", "settings", "fields"}

func members(path string, value any, into *[]string) {
	switch value := value.(type) {
	case nil:
		return
	case map[string]any:
		for key, inner := range value {
			if slices.Contains(keyedByUser, path[strings.LastIndexByte(path, '.')+1:]) {
				key = "*"
			}
			members(path+"."+key, inner, into)
		}
	case []any:
		*into = append(*into, path+"[]")
		for _, item := range value {
			members(path+"[]", item, into)
		}
	default:
		*into = append(*into, fmt.Sprintf("%s %s", path, strings.Replace(fmt.Sprintf("%T", value), "float64", "number", 1)))
	}
}

func TestContractOfJSON(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(repository+"/examples")); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"unchecked.yaml": "topicvet: 1\ntopics: [{name: '${NAME}'}]\n",
		"changed.yaml":   "topicvet: 1\ntopics: [{name: shop-orders, partitions: 9, retention: 1d}, {name: shop-stock, partitions: 1}]\n",
	} {
		if err := os.WriteFile(folder+"/"+name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	address, stop, err := startSandbox(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	shop := copyOfStoredShop(t)
	if said := shell(shop, changeShop); said != "" {
		t.Fatal(said)
	}
	lines := slices.Concat(membersOfRuns(t, jsonRuns, folder, address), membersOfRuns(t, shopRuns, shop, address))
	slices.Sort(lines)
	holdToContract(t, "json.txt", slices.Compact(lines))
}

func membersOfRuns(t *testing.T, runs []jsonRun, folder, address string) (lines []string) {
	t.Helper()
	for _, run := range runs {
		line := "topicvet " + run.line + " --format json"
		if run.command == "consume" {
			line = `echo '{"key":"a","value":"b","headers":[{"key":"c","value":"d"}]}' | topicvet produce shop-orders --format json >&2; ` + line
		}
		command := exec.Command("sh", "-c", line)
		command.Dir, command.Env = folder, append(os.Environ(), "TOPICVET_BOOTSTRAP_SERVER="+address)
		var said strings.Builder
		command.Stderr = &said
		out, _ := command.Output()
		var document any
		if err := json.Unmarshal(out, &document); err != nil {
			t.Fatalf("%s: %v\n%s%s", run.line, err, out, &said)
		}
		members(run.command+" ", document, &lines)
	}
	return lines
}

func TestEveryCommandWithJSONIsInTheContract(t *testing.T) {
	commands, err := os.ReadFile("testdata/contract/commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(commands)) {
		command, hasJSON := strings.CutSuffix(strings.TrimSpace(strings.TrimPrefix(line, "topicvet ")), " --format=json")
		isRun := slices.ContainsFunc(slices.Concat(jsonRuns, shopRuns), func(run jsonRun) bool { return run.command == command })
		// The JSON of produce is its input.
		if hasJSON && !isRun && command != "produce" {
			t.Errorf("no run shows the JSON of %s", command)
		}
	}
}
