//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/read"
)

// tofuExpressions has one expression on each line. Some of them fail, and must fail for both.
const tofuExpressions = `"a${1 + 2}%{if true}b%{else}c%{endif}"
"%{for i, x in ["a", "b"]}${i}${x}.%{endfor}"
[7 / 2, 7 % 2, -3 * 1.5, 1e3, 0.1 + 0.2, 1 < 2, "1" == 1, !true]
[abs(-2), ceil(1.2), floor(-1.2), max(1, 7), min([4, 2]...), pow(2, 10), signum(-9), parseint("ff", 16)]
sum([1, 2.5, "3"])
sum(toset([1, 1, 2]))
sum([])
sum(["a"])
sum([1, null])
[range(3), range(1, 8, 3)]
[lower("Ab"), upper("aß"), title("a b-c"), chomp("a\n"), trim("-a-", "-"), trimspace(" a "), strrev("abc")]
[trimprefix("a.b", "a."), trimsuffix("a.b", ".b"), substr("abcdef", 1, 3), substr("abc", -2, -1), length("añb")]
[startswith("ab", "a"), endswith("ab", "a"), strcontains("abc", "b")]
[basename("a/b.yaml"), dirname("a/b/c")]
[regex("[a-z]+", "1ab2"), regex("(\\d)(\\w)", "1a"), regexall("a.", "abac")]
regex("x", "a")
[join(".", ["a", 1, true]), split(",", "a,,b"), split(",", "")]
[replace("a_b", "_", "-"), replace("a1", "/(\\d)/", "$1$1")]
[format("%s-%03d-%v-%.1f", "a", 7, true, 1.25), formatlist("%s.%s", ["a", "b"], "x")]
formatlist("%s%s", ["a"], ["b", "c"])
[tostring(1), tonumber("1.50"), tobool("true"), tostring(null)]
tonumber("x")
[lookup({a = 1}, "a", 2), lookup({a = 1}, "b", 2), element(["a", "b"], 3), slice([1, 2, 3], 1, 2)]
element([], 0)
slice([1], 0, 2)
[concat(["a"], ["b"]), merge({a = 1}, null, {a = 2, b = 3}), zipmap(["b", "a"], [1, 2])]
[keys({b = 1, a = 2}), values({b = 1, a = 2}), reverse([1, 2]), flatten([[1, [2]], 3])]
[toset(["b", "a", "b"]), toset([10, 9]), tolist(["a", 1]), tomap({a = "x", b = 1})]
[distinct(["b", "a", "b"]), compact(["a", "", null]), sort(["10", "9", "a", "B"]), index(["a", "b"], "b")]
index(["a"], "b")
[contains(["a"], "a"), contains([1], "1"), contains(range(40), 39), alltrue([]), anytrue([false, true])]
[for x in ["k1", "k39", "k40", "k0"] : contains(keys(local.many), x)]
[setunion(["b"], ["a"]), setsubtract(["a", "b"], ["a"]), setintersection(["a", "b"], ["b", "c"])]
setproduct(["a", "b"], ["x", "y"])
[coalesce("", null, "a"), coalescelist([], ["a"]), one([]), one(["a"])]
one(["a", "b"])
coalesce("", null)
[try({a = 1}.b, "other"), can({a = 1}.b), can(1)]
[{for x in ["a", "b"] : "k" => x...}, [for k, v in {b = 1, a = 2} : "${k}${v}" if v > 0], [{n = 1}, {n = 2}][*].n]
{for x in ["a", "b"] : "k" => x}
csvdecode("n,m\nq,r")
jsondecode("{\"no\": [1.50, true, null, \"y\"]}")
jsondecode("{")
yamldecode("[y, Y, yes, n, no, NO, on, Off, true, 'no', \"y\", ~, null, 1, 1.50, -3, text]")
yamldecode("{no: 1, y: 2}")
yamldecode("{'no': 1, \"y\": 2, 1.50: 3, nope: 4}")
yamldecode("on: a\nOFF: b\n")
yamldecode("a: &x {b: 1}\nc: *x\n")
yamldecode("a: [")`

const tofuLocals = "locals {\n  many = {for i in range(40) : \"k${i}\" => i}\n}\n"

// The expressions use no provider, so OpenTofu needs neither init nor a network.
func TestExpressionsHaveOpenTofusValues(t *testing.T) {
	expressions := strings.Split(tofuExpressions, "\n")
	var outputs, topics strings.Builder
	for i, expression := range expressions {
		encoded := `try(jsonencode(` + expression + `), "an error")`
		fmt.Fprintf(&outputs, "output \"e%d\" {\n  value = %s\n}\n", i, encoded)
		fmt.Fprintf(&topics, "resource \"kafka_topic\" \"e%d\" {\n  name = %s\n}\n", i, encoded)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "main.tf"), []byte(tofuLocals+outputs.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	runTofu(t, folder, "apply", "-auto-approve", "-input=false", "-no-color")
	var want map[string]struct{ Value string }
	if err := json.Unmarshal(runTofu(t, folder, "output", "-json"), &want); err != nil {
		t.Fatal(err)
	}
	inv, err := read.Load([]read.Input{{Path: "main.tf", Content: strings.NewReader(tofuLocals + topics.String())}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, name := range inv.Names {
		got[strings.TrimPrefix(name.Declaration().Resource, "kafka_topic.")] = name.Text
	}
	for i, expression := range expressions {
		if key := "e" + strconv.Itoa(i); got[key] != want[key].Value || got[key] == "" {
			t.Errorf("%s\nOpenTofu says %s\nwe say        %s", expression, want[key].Value, got[key])
		}
	}
}

func runTofu(t *testing.T, folder string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "tofu", args...)
	command.Dir = folder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("tofu %s: %v\n%s", args[0], err, &stderr)
	}
	return output
}
