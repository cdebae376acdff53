package config

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
)

func fileOf(text string) *inventory.File { return &inventory.File{Path: "c", Text: text} }

func TestMistakes(t *testing.T) {
	const v = "version: 1\n"
	for text, want := range map[string]string{
		"":                                         `^c:1:1: .*version: 1`,
		"rules: {}":                                `needs the key "version"`,
		"version: 2\nnovel: 1":                     `^c:1:10: .*try a newer topicvet`,
		v + "---\n" + v:                            `one document`,
		v + v:                                      `^c:2:1: .*twice`,
		v + "kafka-version: soon":                  `^c:2:16: `,
		v + "exclude: a":                           `must be a list`,
		v + "rules: {upercase: note}":              `^c:2:9: .*did you mean "uppercase"`,
		v + "rules: {uppercase: warnin}":           `did you mean "warning"`,
		v + "rules: {uppercase: }":                 `must be one value`,
		v + "conventions: [{}]":                    `a preset or a template`,
		v + "conventions: [{preset: x}]":           `five-field`,
		v + "clusters: {a: {paths: ['[']}}":        `not a valid glob`,
		v + "clusters: {a: {max-length: 250}}":     `from 1 to 249`,
		v + "clusters: {a: {max-length: -1}}":      `whole number`,
		v + "ignore: [{rule: uppercase, name: A}]": `needs the key "reason"`,
		v + "ignore: [{rule: uppercase, name: A, reason: ' '}]":                   `reason is empty`,
		v + "ignore: [{rule: uppercase, reason: r}]":                              `a name or paths`,
		v + "conventions:\n- template: {a}.{b}":                                   `needs quotes`,
		v + "conventions:\n- template: {a}":                                       `needs quotes`,
		v + "conventions:\n- template: '{a'":                                      `^c:3:`,
		v + "conventions:\n- template: '{a}'\n  segments:\n    a: {one-of: []}":   `^c:5:5: one-of is empty`,
		v + "conventions:\n- template: '{a}'\n  segments:\n    a: {pattern: '('}": `^c:5:5: `,
	} {
		if _, err := Parse(fileOf(text)); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPathsCover(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"shop", "shop/a/t.txt", true}, {"./shop/", "shop/t.txt", true}, {"/shop", "shop/t.txt", true},
		{"shop", "shopping/t.txt", false}, {"shop", "a/shop/t.txt", false}, {"**/shop", "a/shop/t.txt", true},
		{"*.tf", "a/main.tf", false}, {"{a,b}/*.tf", "b/main.tf", true}, {".", "a/t.txt", true}, {"/", "a/t.txt", true},
	} {
		parsed, err := Parse(fileOf("version: 1\nclusters: {a: {paths: ['" + c.glob + "']}}"))
		if err != nil || (parsed.ClusterFor(c.path) != nil) != c.want {
			t.Errorf("%s covers %s: want %v (error %v)", c.glob, c.path, c.want, err)
		}
	}
}

func TestStarterReadsBack(t *testing.T) {
	words, exclude := []string{"null", "no", "007", "1e3", "shop"}, []string{"*.tmp", `a"b\c: #d`}
	text := Starter{
		Convention: convention.Spec{
			Template: "{a}.{b}", Fields: map[string]convention.FieldSpec{"a": {OneOf: words}, "b": {Pattern: `v\d+`}},
		},
		Exclude: exclude,
	}.Text()
	// The examples in comments must work too.
	for _, text := range []string{text, regexp.MustCompile(`(?m)^# ([a-z-]+:( ["\[].*)?|  .*)$`).ReplaceAllString(text, "$1")} {
		parsed, err := Parse(fileOf(text))
		if err != nil || !slices.Equal(parsed.Exclude, exclude) {
			t.Fatalf("error %v in:\n%s", err, text)
		}
		for _, word := range words {
			if !parsed.Conventions[0].Matches(word + ".v1") {
				t.Errorf("%s was lost from:\n%s", word, text)
			}
		}
	}
}

func TestBaselineReadsBack(t *testing.T) {
	for _, want := range []Baseline{{},
		{{Rule: "metric-risk"}: {}, {"a b", "\"\\\n\x00\u2028😀<", "r", "null"}: {}, {"f", "007", "r", ""}: {SpansFiles: true}}} {
		got, err := ParseBaseline(fileOf(string(want.Bytes())))
		if err != nil || !maps.EqualFunc(got, want, func(a, b Entry) bool { return a.SpansFiles == b.SpansFiles }) {
			t.Errorf("got %v, error %v, from %s", got, err, want.Bytes())
		}
	}
}

// The example is shown in docs/reference/config.md.
func TestExampleHasEveryKey(t *testing.T) {
	content, err := os.ReadFile("testdata/every-key.yaml")
	if err != nil {
		t.Fatal(err)
	}
	example := string(content)
	openEmpty := func(string) (*inventory.File, error) { return fileOf("version: 1"), nil }
	if _, err := Load(fileOf(example), openEmpty); err != nil {
		t.Error(err)
	}
	var visit func(s shape)
	visit = func(s shape) {
		for _, field := range s.fields {
			if !strings.Contains(example, field.name+":") {
				t.Errorf("the example lacks %s", field.name)
			}
			visit(field)
		}
		if s.each != nil {
			visit(*s.each)
		}
	}
	visit(configShape())
}
