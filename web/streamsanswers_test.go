//go:build browser

package main

import (
	"strings"
	"testing"
)

func TestTopologyThatIsCutShort(t *testing.T) {
	p := visit(t, "#streams")
	p.press("Named operators")
	whole := p.value("#streams-topology")
	for _, end := range []string{"Processor: KSTREAM-KEY", "Sub-topology: 1", "by-depot])"} {
		cut, _, _ := strings.Cut(whole, end)
		p.set("#streams-topology", cut)
		p.sees("#panel-streams .headline", "This topology seems cut short")
		p.shows("#panel-streams .headline .badge", "Not all checked")
	}
	p.sees("#panel-streams .listing", "# The topology seems cut short")
	p.look("streams-cut-short")
}

func TestTooLongInternalTopicIsMarkedInItsRow(t *testing.T) {
	p := visit(t, "#streams")
	p.press("Named operators")
	p.set("#streams-id", strings.Repeat("a", 223))
	p.shows(".streams-topics tr:has(.streams-fault) td", "repartition", "250")
	p.shows(".streams-fault, .streams-topics mark", "n", "Too long by 1")
	p.look("streams-too-long")
}

func TestJoinWindowsAreDeclaredWithDelete(t *testing.T) {
	p := visit(t, "#streams")
	p.set("#streams-id", "app")
	p.set("#streams-topology", "Sub-topology: 0\nSource: in (topics: [a])\nProcessor: p (stores: [paid-this-join-store, paid-left-shared-join-store])")
	manifest := p.copied("Copy topics.yaml")
	for store, policy := range map[string]string{"this": "delete", "left-shared": "compact"} {
		if !strings.Contains(manifest, "app-paid-"+store+"-join-store-changelog\n    config:\n      cleanup.policy: "+policy+"\n") {
			t.Errorf("the %s store does not have %s in:\n%s", store, policy, manifest)
		}
	}
}

func TestPatternMistakesAreNamed(t *testing.T) {
	p := visit(t, "#streams")
	p.press("A regex subscription")
	p.set("#streams-names", "orders-eu\norders.v1\norders.v10\na")
	for _, c := range []struct{ dialect, pattern, cause, offered string }{
		{"librdkafka", "*.v1", "plain name", `^.*\.v1$`},
		{"librdkafka", "^*.v1", "glob", `^.*\.v1$`},
		{"librdkafka", "^orders-*", "glob", "^orders-.*"},
		{"librdkafka", "^orders ", "ends with a space", "^orders"},
		{"Java", "^*.v1", "glob", `^.*\.v1`},
		{"Java", "^orders-*", "glob", "^orders-.*"},
		{"Java", "{a,b}", "glob", "(a|b)"},
		{"RE2", "{a,b}", "glob", "(a|b)"},
		{"Java", "orders-.* ", "ends with a space", "orders-.*"},
	} {
		p.set("#streams-pattern", c.pattern)
		p.press(c.dialect)
		p.shows(".streams-remarks .finding:nth-child(1 of .tone-warning) .suggestion code", c.offered)
		p.sees(".streams-remarks .tone-warning", c.cause)
	}
}

func TestStreamsExamplesCanBeUndone(t *testing.T) {
	p := visit(t, "#streams")
	has := func(selector, want string) {
		t.Helper()
		if got := p.value(selector); got != want {
			t.Errorf("%s has %q, want %q", selector, got, want)
		}
	}
	p.set("#streams-id", "mine")
	p.set("#streams-topology", "my topology")
	p.press("Named operators")
	p.press("A regex subscription")
	p.set("#streams-pattern", "my.*")
	p.set("#streams-names", "my-topic")
	p.press("A glob")
	p.press("Undo")
	has("#streams-pattern", "my.*")
	has("#streams-names", "my-topic")
	p.sees(".streams-outcomes", "my-topic")
	p.press("Undo")
	has("#streams-id", "mine")
	has("#streams-topology", "my topology")
	p.press("Redo")
	has("#streams-id", "parcel-counter")
	has("#streams-pattern", "my.*")
}

// spilled finds text that reaches out of its card, or of the control that it labels.
const spilled = `[...document.querySelectorAll("[role=tabpanel]:not([hidden]) :is(button, label, small, .badge, h2, h3, th, td, p, strong)")]
	.filter((element) => {
		if (!element.checkVisibility() || element.matches(".build-field:not(:last-child) small")) return false;
		const range = document.createRange();
		range.selectNodeContents(element);
		const text = range.getBoundingClientRect();
		const frame = element.closest("button, td, th, .build-name, .card, [role=tabpanel]").getBoundingClientRect();
		return text.width > 0 && (text.right > frame.right + 1 || text.left < frame.left - 1 || text.right > innerWidth || text.height > frame.height + 1);
	}).map((element) => element.textContent)`

func TestNoLabelSpillsOnTheNarrowestPhone(t *testing.T) {
	p := visit(t, "#build")
	fits := func(name string) {
		t.Helper()
		p.tab.resize(320, 700)
		if got := eval[[]string](p, spilled); len(got) > 0 {
			t.Errorf("in %s, these spill: %q", name, got)
		}
	}
	p.settle()
	fits("build-empty")
	p.press("Fill in an example")
	fits("build")
	p.set("#setting-convention", "five-field")
	p.press("Fill in an example")
	p.set("#setting-existing", p.copied("Copy name"))
	fits("build-taken")
	p.set("#setting-convention", "")
	p.click("#tab-streams")
	p.press("Too long together")
	fits("topology")
	p.press("A regex subscription")
	for _, example := range []string{"Only a prefix", "A lookahead"} {
		p.press(example)
		fits(example)
	}
}
