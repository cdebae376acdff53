//go:build browser

package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestStreamsTopology(t *testing.T) {
	p := visit(t, "#streams")
	p.look("streams-empty")
	p.press("Unnamed operators")
	p.sees(".streams-topics", "parcel-counter-KSTREAM-AGGREGATE-STATE-STORE-0000000002-changelog")
	p.sees("#panel-streams .finding", "0000000002")
	p.look("streams-unnamed")

	p.press("Too long together")
	p.sees("#panel-streams .finding.tone-error", "249")
	p.look("streams-long")

	p.press("Named operators")
	p.sees("#panel-streams .headline", "No problems")
	command := exec.Command("go", "run", "../cmd/topicvet", "streams", "-", "--application-id", "parcel-counter", "--format", "yaml")
	command.Stdin = strings.NewReader(p.value("#streams-topology"))
	want, err := command.Output()
	if got := p.copied("Copy topics.yaml"); err != nil || got != string(want) {
		t.Errorf("the page gives\n%s\nand the command line (%v)\n%s", got, err, want)
	}
	p.followShareLink().sees(".streams-topics", "parcel-counter-scans-by-depot-repartition")

	p.set("#streams-id", "")
	p.sees("#panel-streams .empty", "Now give the application.id")
	p.set("#streams-id", taggedText)
	p.seesAsText(".streams-topics")
	p.set("#streams-topology", "orders.v1")
	p.sees("#panel-streams .notice", "not the text of Topology#describe()")
}

func TestStreamsPattern(t *testing.T) {
	p := visit(t, "#streams")
	scores := func(p *page, want ...string) {
		t.Helper()
		if got := p.texts(".streams-dialects strong"); !slices.Equal(got, want) {
			t.Errorf("for %q the dialects give %q, want %q", p.value("#streams-pattern"), got, want)
		}
	}
	p.press("A regex subscription")
	p.press("Only a prefix")
	scores(p, "0 of 6", "0 of 6", "3 of 6")
	p.look("pattern-prefix")
	p.press("Use ")
	scores(p, "3 of 6", "3 of 6", "3 of 6")

	p.press("A glob")
	if got := p.texts(".streams-remarks pre"); !slices.Equal(got, []string{"*.v1\n^"}) {
		t.Errorf("the error is shown as %q", got)
	}
	p.look("pattern-glob")

	p.press("Everything")
	p.sees(".streams-remarks", "__consumer_offsets")
	scores(p, "5 of 6", "6 of 6", "6 of 6")
	p.click("#streams-internal")
	scores(p, "6 of 6", "6 of 6", "6 of 6")

	p.press("A lookahead")
	p.press("RE2")
	p.look("pattern-lookahead")
	shared := p.followShareLink()
	shared.sees(".streams-remarks", "RE2")
	scores(shared, "2 of 6", "Refuses it", "Refuses it")

	p.set("#streams-names", taggedText)
	p.seesAsText(".streams-outcomes")
	p.set("#streams-pattern", taggedText+"[")
	p.seesAsText(".streams-remarks")
}
