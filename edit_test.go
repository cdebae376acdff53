package topicvet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet"
)

func terraformTopic(keys, name string) string {
	return "locals {\n  area = \"eu\"\n}\nresource \"kafka_topic\" \"a\" {\n  for_each = toset([" + keys + "])\n  name = " + name + "\n}\n"
}

// Each edit is applied as a user's tool would apply it, and must remove its finding.
func TestEditGivesTheSuggestedName(t *testing.T) {
	const (
		manifest = "topicvet: 1\ntopics:\n  - name: "
		spring   = "env=dev\nspring.kafka.template.default-topic="
		sink     = "name=s\nconnector.class=FileStreamSink\ntopics.regex="
	)
	for _, test := range []struct {
		path, text, rule string
		// old is the text that is replaced. It is empty if there must be no edit.
		old, replacement, suggestion string
		safe                         bool
	}{
		{"topics.txt", "é/x # why\na/b", "illegal-character", "é/x", "e.x", "e.x", true},
		{"topics.txt", "Orders", "uppercase", "Orders", "orders", "orders", false},
		{"topics.yaml", manifest + `"a\x2fb"`, "illegal-character", `a\x2fb`, "a.b", "a.b", true},
		{"topics.yaml", manifest + "1/5", "illegal-character", "1/5", `"1.5"`, "1.5", true},
		{"app.properties", "application.id=a/b", "application-id-illegal", "a/b", "a.b", "a.b", false},
		{"app.properties", spring + `a\:b`, "illegal-character", `a\:b`, "a.b", "a.b", true},
		{"app.properties", spring + "a/\\\n  b", "illegal-character", "", "", "a.b", false},
		{"sink.properties", sink + "*.orders", "pattern-invalid", "*.orders", `.*\\.orders`, `.*\.orders`, false},
		{"main.tf", terraformTopic(`"Orders"`, `"dev.${each.key}"`), "uppercase", "Orders", "orders", "dev.orders", false},
		{"main.tf", terraformTopic(`"a\u00a0b"`, `"dev.${each.key}.v1"`), "illegal-character", `a\u00a0b`, "a-b", "dev.a-b.v1", false},
		{"main.tf", terraformTopic(`"orders"`, `"Dev.${each.key}"`), "uppercase", "", "", "dev.orders", false},
		{"main.tf", terraformTopic(`"Orders"`, `"Orders.${each.key}"`), "uppercase", "", "", "orders.orders", false},
		{"main.tf", terraformTopic(`"orders"`, `upper(each.key)`), "uppercase", "", "", "orders", false},
		{"application.properties", spring + "${env}.a/b", "illegal-character", "${env}.a/b", "${env}.a.b", "dev.a.b", false},
		{"application.properties", spring + "a/${env}/b", "illegal-character", "a/${env}/b", "a.${env}.b", "a.dev.b", false},
		{"application.properties", spring + "${x:a/b}.c", "illegal-character", "", "", "a.b.c", false},
	} {
		t.Run(test.text, func(t *testing.T) {
			found := findingOfRule(t, test.path, test.text, test.rule)
			if found == nil || found.Suggestion != test.suggestion || (found.Edit == nil) != (test.old == "") {
				t.Fatalf("got %+v", found)
			}
			if found.Edit == nil {
				return
			}
			at := found.Edit.Location
			lines := strings.Split(test.text, "\n")
			line := []rune(lines[at.Line-1])
			old := string(line[at.Column-1 : at.EndColumn-1])
			if old != test.old || found.Edit.Replacement != test.replacement || found.Edit.Safe != test.safe {
				t.Errorf("the edit of %q is %+v", old, found.Edit)
			}
			lines[at.Line-1] = string(line[:at.Column-1]) + found.Edit.Replacement + string(line[at.EndColumn-1:])
			again := findingOfRule(t, test.path, strings.Join(lines, "\n"), test.rule)
			if again != nil && again.Location.Line == at.Line {
				t.Errorf("after the edit: %+v", again)
			}
		})
	}
}

func findingOfRule(t *testing.T, path, text, rule string) *topicvet.Finding {
	t.Helper()
	report, err := topicvet.Check(topicvet.Options{}, topicvet.File(path, []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(report.Findings, func(found topicvet.Finding) bool { return found.Rule == rule })
	if i < 0 {
		return nil
	}
	return &report.Findings[i]
}
