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
	p.set("#streams-topology",
		"Sub-topology: 0\nSource: in (topics: [a])\nProcessor: p (stores: [paid-this-join-store, paid-left-shared-join-store])")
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

func TestUndoInAPlainBoxCorruptsNothing(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.click("#tab-streams")
		p.click("#streams-topology")
		p.typeText("mine")
		p.pressKeys("Backspace")
		p.tab.upload(`document.querySelector("#streams-topology-upload")`, []string{saved(t, t.TempDir(), "theirs.txt", "theirs")})
		p.hasValues(map[string]string{"#streams-topology": "theirs"})
		p.click("#streams-topology")
		p.pressKeys("Control+z", "Control+z")
		p.expect("after the browser's undo", p.value("#streams-topology"), "theirs")
		p.press("Undo")
		p.expect("after Undo", p.value("#streams-topology"), "min")
	})
}

func TestNoLabelSpillsOnTheNarrowestPhone(t *testing.T) {
	p := visit(t, "#build")
	p.settle()
	p.look("build-blank")
	p.press("Fill in an example")
	p.look("build-filled")
	p.set("#setting-convention", "five-field")
	p.press("Fill in an example")
	p.set("#setting-existing", p.copied("Copy name"))
	p.look("build-five-field-taken")
	p.set("#setting-convention", "")
	p.click("#tab-streams")
	p.press("Too long together")
	p.look("streams-too-long-together")
	p.press("A regex subscription")
	for _, example := range []string{"Only a prefix", "A lookahead"} {
		p.press(example)
		p.look("pattern-" + strings.ReplaceAll(example, " ", "-"))
	}
}
