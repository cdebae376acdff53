package tree_test

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

func TestScalarsKnowTheirPlace(t *testing.T) {
	for _, c := range []struct{ yaml, text, raw string }{
		{"k: plain # comment", "plain", "plain"},
		{"é: 1\nk: 'it''s'", "it's", "it''s"},
		{`{é: 1, k: "a\"b\u00e9"}`, `a"bé`, `a\"b\u00e9`},
		{"k: &anchor !!str  value", "value", "value"},
		{"a: &x shared\nk: *x", "shared", "shared"},
		{"a: &x {k: merged}\n<<: *x", "merged", "merged"},
		{"k: own\n<<: {k: merged}", "own", "own"},
		{"k: >-\n  one\n  two\nz: 1", "one two", "one\n  two"},
		{"k: one\n  two\nz: 1", "one two", "one\n  two"},
		{"a: \"x\u2028y\"\nk: after", "after", "after"},
		{"k: !Ref Name", "${!Ref Name}", "Name"},
	} {
		documents, err := tree.ParseYAML(&inventory.File{Text: c.yaml})
		if err != nil {
			t.Errorf("%q: %v", c.yaml, err)
		} else if got := documents[0].Scalar("k"); got.Text != c.text || got.Raw() != c.raw {
			t.Errorf("%q: got %q written as %q, want %q as %q", c.yaml, got.Text, got.Raw(), c.text, c.raw)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'm'; c++ {
		bomb += string(c) + ": &" + string(c) + " [" + strings.Repeat("*"+string(c-1)+", ", 10) + "]\n"
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for text, want := range map[string]string{
		bomb:                        "aliases stand for more",
		nested(tree.MaxDepth + 1):   "nests deeper",
		nested(tree.MaxDepth):       "",
		"```yaml\na: 1\n```":        "line 1: it is not valid YAML: remove the Markdown",
		"a:\n\tb: 1":                "line 2: it is not valid YAML: indent with spaces",
		"a:\n  b: 1\n\tc: 1":        "line 3: it is not valid YAML: indent with spaces",
		"a:\u00a01\nb: 2":           "line 1: it is not valid YAML: a no-break space",
		"a: 1\nb:\u00a02\nc: 3":     "line 2: it is not valid YAML: a no-break space",
		"a: [x\u00a0y\nb: 2":        "did not find expected",
		"a: &a [*a]":                "contains it",
		"name: {{ .Values.name }}":  "template",
		"a: 1\npassword: *hunter2x": "an alias has no anchor",
	} {
		_, err := tree.ParseYAML(&inventory.File{Text: text})
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter")) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestTemplateKeepsActionsAsText(t *testing.T) {
	documents, err := tree.ParseTemplate(&inventory.File{Text: "{{- if .On }}\nk: {{ .Env }}-orders\n{{- end }}\n"})
	if err != nil || documents[0].String("k") != "{{ .Env }}-orders" {
		t.Errorf("got %+v, %v", documents, err)
	}
}
