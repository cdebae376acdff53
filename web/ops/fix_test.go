package ops

import (
	"errors"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/rules"
)

// firstSuggested returns the first finding that has a suggestion.
func firstSuggested(t *testing.T, input checkInput) fixable {
	t.Helper()
	for _, r := range mustCheck(t, checkRequest{Input: input}).Rows {
		for _, found := range r.Findings {
			if found.Suggestion != "" {
				return found
			}
		}
	}
	t.Fatalf("nothing is suggested for %+v", input.Texts)
	return fixable{}
}

func forEach(keys string) string {
	return "resource \"kafka_topic\" \"a\" {\n  for_each = toset([" + keys + "])\n  name = \"dev.${each.key}\"\n}\n"
}

func TestSuggestionForAPartSaysWhatToType(t *testing.T) {
	found := firstSuggested(t, typedInput(forEach(`"a/b"`)))
	if found.Suggestion != "a.b" || !strings.Contains(found.Explanation, `"dev.a.b"`) || found.Fix.Safe {
		t.Errorf("got %+v with the fix %+v", found.finding, found.Fix)
	}
}

func TestFixOutsideTheTextIsRefused(t *testing.T) {
	_, err := applyFix(fixRequest{typedInput("a/b"), fix{Path: pastedPath, End: 4}})
	if !errors.Is(err, errOutdatedFix) {
		t.Errorf("got %v", err)
	}
}

func TestFixKeepsTheFileValid(t *testing.T) {
	const manifest = "topicvet: 1\ntopics:\n  - name: "
	for _, test := range []struct{ path, text, want string }{
		{"", "# é😀\n  orders/eu  # why\nnext", "# é😀\n  orders.eu  # why\nnext"},
		{"", `["ok", "orders\/eu"]`, `["ok", "orders.eu"]`},
		{"", `["a\u00a0b"]`, `["a-b"]`},
		{"a.csv", "topic,owner\n\"orders/eu\",\"a, b\"", "topic,owner\n\"orders.eu\",\"a, b\""},
		{"", manifest + `"orders\x2feu" # why`, manifest + `"orders.eu" # why`},
		{"", manifest + `'orders/eu'`, manifest + `'orders.eu'`},
		{"", manifest + `1/5`, manifest + `"1.5"`},
		{"", "1/5", "1.5"},
		{"", "a\n  1/5", "a\n  1.5"},
		{"main.tf", forEach(`"a/b", "c"`), forEach(`"a.b", "c"`)},
		{"a.csv", "topic,owner\n1/5,me", "topic,owner\n1.5,me"},
		{"application.properties", `spring.kafka.template.default-topic=a\u00a0b`, `spring.kafka.template.default-topic=a-b`},
	} {
		input := checkInput{Texts: []Text{{Path: test.path, Text: test.text}}}
		found := firstSuggested(t, input)
		if found.Fix == nil {
			t.Errorf("%q has no fix", test.text)
			continue
		}
		if got, err := applyFix(fixRequest{input, *found.Fix}); err != nil || got.Text != test.want {
			t.Errorf("%q became %q (%v), want %q", test.text, got.Text, err, test.want)
		}
	}
}

func TestNoFixForANameThatAToolMakes(t *testing.T) {
	for what, text := range map[string]string{
		"derived": "Sub-topology: 0\n  Source: in (topics: [parcels])\n  Processor: count (stores: [a/b])",
		"routed": `{"name": "c", "config": {"connector.class": "org.apache.kafka.connect.file.FileStreamSourceConnector", "topic": "orders",
			"transforms": "r", "transforms.r.type": "org.apache.kafka.connect.transforms.RegexRouter",
			"transforms.r.regex": ".*", "transforms.r.replacement": "orders/eu"}}`,
	} {
		input := typedInput(text)
		input.ApplicationID = "counter"
		result, err := input.check()
		if err != nil || len(result.Findings) == 0 || result.Findings[0].Rule.ID != "illegal-character" {
			t.Fatalf("the %s name is not refused: %v", what, err)
		}
		if got := input.fixFor(result.Findings[0].Edit(rules.Description{Suggestion: "legal"})); got != nil {
			t.Errorf("a %s name has the fix %+v", what, got)
		}
	}
}

func TestFixThatWouldRenameAnotherTopicIsRefused(t *testing.T) {
	input := typedInput(`locals {
  base = "Orders"
}
resource "kafka_topic" "a" {
  name = local.base
}
resource "kafka_topic" "b" {
  name = "${local.base}.dlq"
}
`)
	refused := 0
	for _, r := range mustCheck(t, checkRequest{Input: input}).Rows {
		for _, found := range r.Findings {
			if found.Fix == nil {
				continue
			}
			if got, err := applyFix(fixRequest{input, *found.Fix}); !errors.Is(err, engine.ErrEditChangesMore) {
				t.Errorf("the fix gave %q, %v", got.Text, err)
			}
			refused++
		}
	}
	if refused == 0 {
		t.Error("no fix was tried")
	}
}
