package terraform

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// read takes main.tf and then further files, as an archive. It reads all, or only some.
func read(t *testing.T, archive string, only ...string) *inventory.Inventory {
	t.Helper()
	files := fstest.MapFS{}
	var sources []Source
	for _, file := range txtar.Parse([]byte("-- main.tf --\n" + archive)).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
		if isConfiguration(file.Name) && (only == nil || slices.Contains(only, file.Name)) {
			sources = append(sources, Source{Place: format.Place{Tree: fs.FS(files), Entry: file.Name, Path: file.Name}})
		}
	}
	inv := Read(sources, &format.Context{ReadEmbedded: takeNothing})
	for _, file := range filesOf(inv) {
		if !slices.Contains(inv.Files, file) {
			t.Errorf("%s is not among the files", file.Path)
		}
	}
	return inv
}

func placed(v inventory.Value) string { return fmt.Sprintf("%s <%s %s>", v.Text, v.File.Path, v.Raw()) }

func describe(inv *inventory.Inventory) string {
	var lines []string
	for _, name := range inv.Names {
		line := placed(name.Value)
		if id := name.Cluster().String(); id != defaultProvider {
			line += " on " + id
		}
		d := name.Declaration()
		if d.Partitions.IsSet() || d.Replicas.IsSet() {
			line += " " + d.Partitions.Text + "x" + d.Replicas.Text
		}
		for _, setting := range d.Settings {
			line += " " + setting.Key.Text + "=" + setting.Value.Text
		}
		lines = append(lines, line)
	}
	for _, skipped := range inv.Unchecked {
		lines = append(lines, "unchecked "+skipped.Text+": "+skipped.Reason)
	}
	for _, broken := range inv.Unreadable {
		lines = append(lines, "unreadable "+broken.At.Where()+": "+broken.Reason)
	}
	for _, v := range inv.AutoCreate {
		lines = append(lines, "auto-create "+placed(v))
	}
	return strings.Join(lines, "\n")
}

func named(expression string) string {
	return "resource \"kafka_topic\" \"t\" {\n name = " + expression + "\n}\n"
}

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`"a${1 + 2}%{if true}b%{else}c%{endif}"`:                            "a3b",
		`"%{for x in ["a", "b"]}${x}.%{endfor}"`:                            "a.b.",
		`format("%s-%02d", upper("a"), 3)`:                                  "A-03",
		`join(".", formatlist("%s%s", ["a", "b"], "x"))`:                    "ax.bx",
		`replace(replace("a_b1", "_", "-"), "/[0-9]/", "x")`:                "a-bx",
		`join("", compact(distinct(flatten([["a", ""], ["a", ["b"]]]))))`:   "ab",
		`join("", keys(merge({b = 1}, null, {a = 2})))`:                     "ab",
		`join("", [for p in setproduct(["a", "b"], [1, 2]) : join("", p)])`: "a1a2b1b2",
		`join("", setsubtract(setunion(["c"], ["b", "a"]), ["b"]))`:         "ac",
		`join("", {for x in ["a", "b"] : "k" => x...}.k)`:                   "ab",
		`join("", [{n = "a"}, {n = "b"}][*].n)`:                             "ab",
		`join("", [for i in range(5) : i if i % 2 == 0 && i != 2])`:         "04",
		`try({a = 1}.b, lookup({}, "x", "d"))`:                              "d",
		`can(regex("^x", "a")) ? "yes" : coalesce("", null, "no")`:          "no",
		`element(split(",", "a,b"), 3)`:                                     "b",
		`contains(["a"], "a") && 1 != "1" ? max([1, 7]...) : 0`:             "7",
		`zipmap(["a"], sort(["z"])).a`:                                      "z",
		`yamldecode("a: [x, yes]").a[1]`:                                    "true",
		`csvdecode("n,m\nq,r")[0].m`:                                        "r",
		`false && var.x ? "a" : "b"`:                                        "b",
		`try(var.x, "a")`:                                                   "it depends on var.x, which is not declared in any file that was read",
		`"a-${terraform.workspace}"`:                                        "it depends on terraform.workspace, which is known only when Terraform runs",
		`try(md5("a"), "b")`:                                                "it calls md5(), which is not evaluated",
		`try(file("../secret"), "b")`:                                       `it depends on "../secret", which is missing, unreadable or outside the folder being checked`,
		`1e999999999`:                                                       "it depends on a number that is out of range",
		`"a${null}"`:                                                        "Terraform cannot evaluate it: a value is null",
		`kafka_topic.t.name`:                                                "it depends on kafka_topic.t.name, which refers to itself",
	} {
		inv, got := read(t, named(expression)), ""
		for _, name := range inv.Names {
			got += name.Text
		}
		for _, skipped := range inv.Unchecked {
			got += skipped.Reason
		}
		if got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
}

// Each case is a folder's files, and then a file "want" that describes the result.
func TestModules(t *testing.T) {
	cases, err := txtar.ParseFile("testdata/modules.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases.Files {
		t.Run(c.Name, func(t *testing.T) {
			files, want, _ := strings.Cut(strings.ReplaceAll(string(c.Data), "==", "--"), "-- want --\n")
			if diff := cmp.Diff(strings.TrimSpace(want), describe(read(t, files))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOnlyNamedFilesAreReported(t *testing.T) {
	inv := read(t, named("local.a")+"-- b.tf --\nlocals { a = \"x\" }\nresource \"kafka_topic\" \"u\" { name = \"y\" }", "main.tf")
	if got, want := describe(inv), "x <b.tf x>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAddress(t *testing.T) {
	inv := read(t, "module \"m\" {\n source = \"./m\"\n for_each = {a = 1}\n}\n-- m/m.tf --\n"+named("\"x\"\n count = 1"))
	if got, want := inv.Names[0].Declaration().Resource, `module.m["a"].kafka_topic.t[0]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	doubling := func(first, step string) string {
		source := "locals {\n a0 = " + first + "\n"
		for i := range 60 {
			source += fmt.Sprintf("a%d = %s\n", i+1, strings.ReplaceAll(step, "@", fmt.Sprint("local.a", i)))
		}
		return source + "}\n" + named("local.a60")
	}
	for want, source := range map[string]string{
		"100,000 instances":       named("\"a\"\n count = 1e30"),
		"steps of evaluation":     named("[for a in range(999) : length([for b in range(999) : length([for c in range(999) : c])])]"),
		"bytes in one string":     doubling(`"ab"`, `"${@}${@}"`),
		"parts in one value":      doubling(`[1]`, `[@, @]`),
		"1,000,000 parts":         named("setproduct(range(999), range(999), range(999))"),
		"width of a format":       named(`format("%999999999d", 1)`),
		"32 levels of modules":    "module \"m\" { source = \"./\" }\n" + named(`"a"`),
		"200 levels":              named(strings.Repeat("[", 5000)),
		"20,000 operators":        named(strings.Repeat("!", 30_000) + "true"),
		"levels of expressions":   named("1" + strings.Repeat("+1", 5000)),
		"larger than the limit o": named(`"a"`) + strings.Repeat("\n", maxFileBytes),
	} {
		if inv := read(t, source); len(inv.Unreadable) != 1 || !strings.Contains(inv.Unreadable[0].Reason, want) {
			t.Errorf("want a refusal for %q, got %.200s", want, describe(inv))
		}
	}
}

func TestShow(t *testing.T) {
	resource := func(address, values string) string {
		return fmt.Sprintf(`{"address": %q, "mode": "managed", "type": %q, "values": %s}`, address, strings.Split(address, ".")[0], values)
	}
	for _, c := range []struct{ json, want string }{
		{
			`"values": {"root_module": {"resources": [` + resource("kafka_topic.a", `{"name": "a", "partitions": 3, "config": {"k": "v"}}`) +
				`], "child_modules": [{"resources": [` + resource("kafka_topic.b", `{"name": "a"}`) + `, ` + resource("aws_sns_topic.c", `{"name": "c"}`) + `]}]}}`,
			"a <p.json a> 3x k=v\na <p.json a> on kafka_topic.b",
		},
		{
			`"planned_values": {"root_module": {"resources": [` + resource("kafka_topic.a[0]", `{"name": "a"}`) + `, ` + resource("kafka_topic.b", `{}`) +
				`]}}, "configuration": {"root_module": {"resources": [{"address": "kafka_topic.a", "provider_config_key": "kafka.eu"}]}}`,
			"a <p.json a> on eu\nunchecked kafka_topic.b: its name is known only after apply",
		},
		{
			`"values": {"root_module": {"resources": [` + resource("kafka_topic.a", `{"name": "a"}, "sensitive_values": {"name": true}`) + `]}}`,
			"unchecked kafka_topic.a: its name is sensitive",
		},
	} {
		in := &format.Input{Context: format.Context{Inventory: &inventory.Inventory{}}, File: &inventory.File{
			Path: "p.json", Text: `{"format_version": "1.0", ` + c.json + "}",
		}}
		root, err := tree.ParseJSON(in.File)
		if err != nil || !readShown(root, in) {
			t.Fatalf("not read: %v", err)
		}
		if diff := cmp.Diff(c.want, describe(in.Inventory)); diff != "" {
			t.Error(diff)
		}
	}
}

// Whatever a function is given, the topic is either declared or unchecked.
func TestFunctionsTakeAnything(t *testing.T) {
	samples := []string{`""`, `"/"`, `-1`, `null`, `[]`, `[null, {}]`, `{a = [1]}`, `x.y`}
	for name := range builtins() {
		var source strings.Builder
		count := 0
		var add func(args []string)
		add = func(args []string) {
			count++
			fmt.Fprintf(&source, "resource \"kafka_topic\" \"t%d\" { name = %s(%s) }\n", count, name, strings.Join(args, ", "))
			for _, sample := range samples {
				if len(args) < 3 {
					add(append(args, sample))
				}
			}
		}
		add(nil)
		if inv := read(t, source.String()); len(inv.Names)+len(inv.Unchecked) != count {
			t.Errorf("%s: %d names and %d unchecked, of %d", name, len(inv.Names), len(inv.Unchecked), count)
		}
	}
}

func FuzzRead(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add(named(`join("-", [for k, v in yamldecode("a: b") : "${k}${split("", v)[0]}"])`), false)
	corpus.Add(named(`format("%s", lookup(zipmap(["a"], [1]), "a", slice([1], 0, 1)))`)+
		"variable \"v\" {\n type = map(object({a = optional(string, 1)}))\n}", false)
	corpus.Add(`{"resource": {"kafka_topic": {"t": {"count": 2, "name": "a${count.index}\n", "config": {"a": 1}}}}}`, true)
	corpus.Fuzz(func(t *testing.T, source string, isJSON bool) error {
		file := &inventory.File{Path: "main.tf", Text: source}
		if isJSON {
			file.Path += ".json"
		}
		return fuzzing.Inspect(t, Read([]Source{{File: file}}, &format.Context{ReadEmbedded: takeNothing}))
	})
}
