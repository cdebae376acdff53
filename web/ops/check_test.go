package ops

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func typedInput(text string) checkInput { return checkInput{Texts: []Text{{Text: text}}} }

func mustCheck(t *testing.T, request checkRequest) checkAnswer {
	t.Helper()
	answer, err := check(request)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// drawn writes a marked piece in [brackets] and an unseen one in <angles>.
func drawn(pieces []piece) string {
	return strings.Join(each(pieces, func(p piece) string {
		if p.Unseen != "" {
			p.Text = "<" + p.Text + ">"
		}
		if p.Marked {
			return "[" + p.Text + "]"
		}
		return p.Text
	}), "")
}

func verdictLines(answer checkAnswer) []string {
	return each(answer.Rows, func(r row) string { return drawn(r.Name) + ": " + r.Verdict })
}

func TestCheckGivesEachNameAVerdict(t *testing.T) {
	const scoped = "version: 1\nconventions:\n  - {preset: five-field, paths: [shop/**]}"
	for _, test := range []struct {
		text     string
		settings Settings
		want     []string
	}{
		{text: "ok\nOrders\na\u00a0b\n${X}\n  padded\t", want: []string{
			"a[<U+00A0>]b: Refused by the broker", "[O]rders: Legal, but risky", "${X}: Unchecked", "ok: Fine", "<trimmed>padded<trimmed>: Fine",
		}},
		{text: "a\u202eb c", want: []string{"a[<U+202E>]b[<space>]c: Refused by the broker"}},
		{text: "a_b", settings: Settings{Existing: "a.b"}, want: []string{"a[_]b: Refused by the broker"}},
		{text: "application.id=a/b", want: []string{"a[/]b: Has an error"}},
		{text: "a/b # topicvet:ignore illegal-character on purpose", want: []string{"a/b: Nothing reported"}},
		{text: "a/b", settings: Settings{Config: "version: 1\nrules: {illegal-character: 'off'}"}, want: []string{"a/b: Nothing reported"}},
		{text: "a.b.c.D.v1", settings: Settings{Config: scoped, Folder: "shop"}, want: []string{"a.b.c.[D].v1: Against the convention"}},
	} {
		input := typedInput(test.text)
		input.Settings = test.settings
		if diff := cmp.Diff(test.want, verdictLines(mustCheck(t, checkRequest{Input: input}))); diff != "" {
			t.Errorf("%q:\n%s", test.text, diff)
		}
	}

	outside := typedInput("orders")
	outside.Settings.Config = scoped
	if notices := mustCheck(t, checkRequest{Input: outside}).Notices; len(notices) != 1 || !strings.Contains(notices[0], "No convention") {
		t.Errorf("a name that no convention covers got the notices %q", notices)
	}
}

func TestAdviceIsNoFinding(t *testing.T) {
	input := typedInput("marketing.clicks")
	answer := mustCheck(t, checkRequest{Input: input})
	if r := answer.Rows[0]; answer.Tone != "fine" || len(r.Findings) != 0 || len(r.Advice) != 1 || r.Advice[0].Suggestion != "marketing.clicks.v1" {
		t.Errorf("with no convention: %+v", answer)
	}
	if details := strings.Join(answer.Details, " "); strings.Contains(details, "--") {
		t.Errorf("the page speaks of a flag: %s", details)
	}
	input.Settings.Convention = "recommended"
	if r := mustCheck(t, checkRequest{Input: input}).Rows[0]; len(r.Findings) != 1 || len(r.Advice) != 0 {
		t.Errorf("with a convention: %+v", r)
	}
}

func TestCheckPagesAndFilters(t *testing.T) {
	var text strings.Builder
	for i := range 600 {
		fmt.Fprintf(&text, "bad/%d\ngood-%d\n", i, i)
	}
	input := typedInput(text.String())
	last := mustCheck(t, checkRequest{Input: input, Filter: "fine", Page: 99})
	if last.Total != 600 || last.First != 550 || drawn(last.Rows[49].Name) != "good-599" {
		t.Errorf("the last page of fine names starts at %d of %d: %q", last.First, last.Total, verdictLines(last))
	}
	if all := mustCheck(t, checkRequest{Input: input, Filter: "warning"}); all.Filter != "" || all.Total != 1200 {
		t.Errorf("a filter that shows nothing gave %q and %d names", all.Filter, all.Total)
	}
	start := mustCheck(t, checkRequest{Input: input, JSON: true})
	whole, err := wholeReport(reportRequest{input, true})
	if err != nil || !start.JSONCut || start.JSON == "" || !strings.HasPrefix(whole, start.JSON) {
		t.Errorf("the JSON in view is not the start of the whole: cut %v, %v", start.JSONCut, err)
	}
}

func TestMarksCountAsABrowserDoes(t *testing.T) {
	for _, test := range []struct {
		text  string
		start int
		want  []string
	}{
		{"# 😀é\na😀b/c", 0, []string{"😀", "/"}},
		{"\uFEFFa/b", 0, []string{"/"}},
		{"😀\nx:y\nok", 3, []string{":"}},
		{`["😀", "a\u00a0b"]`, 0, []string{"😀", `\u00a0`}},
	} {
		units := utf16.Encode([]rune(test.text))
		answer := mustCheck(t, checkRequest{Input: typedInput(test.text), Window: editorPart{Start: test.start, End: len(units)}})
		got := each(answer.Marks, func(m mark) string { return string(utf16.Decode(units[test.start:][m.Start:m.End])) })
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%q:\n%s", test.text, diff)
		}
	}
}

func TestApplicationIDAppliesToTypedTextAndFiles(t *testing.T) {
	for _, path := range []string{"", "topics.txt", "upload-2/topics.txt"} {
		input := checkInput{Texts: []Text{{Path: path, Text: strings.Repeat("a", 200)}}, ApplicationID: strings.Repeat("b", 37)}
		answer := mustCheck(t, checkRequest{Input: input})
		if strings.Contains(answer.Headline, "2 files") || strings.Contains(answer.Headline, "1 file") != (path != "") {
			t.Errorf("in %q: %s", path, answer.Headline)
		}
		if r := answer.Rows[0]; len(r.Findings) != 1 || r.Findings[0].Rule != "streams-headroom" || r.Findings[0].Related[0].Place.Label != "application.id" {
			t.Errorf("in %q: %+v", path, r.Findings)
		}
	}
}

func TestTerraformFindsItsVariables(t *testing.T) {
	answer := mustCheck(t, checkRequest{Input: checkInput{Texts: []Text{
		{Path: "main.tf", Text: "variable \"env\" {}\nresource \"kafka_topic\" \"a\" {\n  name = \"${var.env}.orders\"\n}\n"},
		{Path: "terraform.tfvars", Text: `env = "prod"`},
	}}})
	if diff := cmp.Diff([]string{"prod.orders: Fine"}, verdictLines(answer)); diff != "" {
		t.Error(diff)
	}
}
