//go:build browser

package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

const (
	oneWay         = "clusters = us, eu\nus->eu.enabled = true\n"
	mirrorHeadline = "#panel-mirror .headline .badge"
	mirrorTopics   = ".mirror-table tbody th"
)

func (p *page) expectTexts(selector string, want ...string) {
	p.t.Helper()
	if got := p.texts(selector); !slices.Equal(got, want) {
		p.t.Errorf("%s has %q, want %q", selector, got, want)
	}
}

// mirror gives the tab a config, and the topics of its first cluster.
func (p *page) mirror(config string, topics ...string) {
	p.t.Helper()
	p.set("#mirror-config", config)
	p.set("#mirror-topics-0", strings.Join(topics, "\n"))
}

func mirrorMesh(aliases ...string) string {
	config := "clusters = " + strings.Join(aliases, ", ") + "\n"
	for _, source := range aliases {
		for _, target := range aliases {
			if source != target {
				config += source + "->" + target + ".enabled = true\n"
			}
		}
	}
	return config
}

func TestMirrorGivesEveryListedTopicARow(t *testing.T) {
	p := visit(t, "#mirror")
	listed := []string{"orders", "product-price-changelog", "_schemas", "connect-offsets"}
	p.mirror(oneWay, listed...)
	p.expectTexts(mirrorTopics, listed...)
	p.expectTexts(".mirror-copy code", "us.orders", "us.product-price-changelog", "us._schemas", "us.connect-offsets")
	p.expectTexts(mirrorHeadline, "No problems")

	p.mirror(oneWay, "orders", "_schemas", "__consumer_offsets")
	p.set("#mirror-topics-1", "us.orders\nlocal")
	p.expectTexts(mirrorTopics, "orders", "_schemas", "__consumer_offsets", "us.orders", "local")
	for _, reason := range []string{`Skipped: its prefix "__"`, "A copy of orders from us", "No flow copies topics from eu"} {
		p.sees(".mirror-table", reason)
	}
	p.expectTexts(mirrorHeadline, "1 topic not copied")
	p.look("mirror-every-topic")

	p.click("#mirror-own")
	p.sees(mirrorTopics, "us.checkpoints.internal")
	p.followShareLink().sees(mirrorTopics, "mm2-offset-syncs.eu.internal")
}

func TestMirrorNamesTheEndingThatAnOlderVersionSkips(t *testing.T) {
	p := visit(t, "#mirror")
	expectSkip := func() {
		t.Helper()
		p.sees(".mirror-table", `Skipped on Kafka 3.9: its ending ".internal"`)
		p.sees("[data-rule=mirror-skipped]", "copies it from Kafka 4.0 on")
		p.expectTexts(mirrorHeadline, "1 warning")
	}
	p.mirror(oneWay, "billing.internal")
	expectSkip()
	p.press("No config")
	p.set("#mirror-on-source", "billing.internal")
	expectSkip()
	p.look("mirror-older-version")
}

func TestMirrorDoesNotCallAnUnknownFlowASkip(t *testing.T) {
	p := visit(t, "#mirror")
	p.mirror("clusters = a, b, c\na->b.enabled = true\nb->c.enabled = true\na->b.topics = ${TOPICS}\n", "orders")
	p.click(`[aria-label="orders on a"]`)
	p.expectTexts(".mirror-table strong", "Not known: ", "Not known: ")
	p.expectTexts(".mirror-standing", "starts here", "not known", "not known")
	p.expectFlows("skips")
	p.expectFlows("dim")
	p.look("mirror-unknown")
}

func TestMirrorLightsTheArrowThatBringsATopicBack(t *testing.T) {
	p := visit(t, "#mirror")
	p.press("Identity both ways")
	p.click(".mirror-table input")
	p.expectFlows("lit", "main->standby", "standby->main")
	p.sees(".mirror-home", "Comes back")
	p.look("mirror-comes-back")
}

func TestMirrorOnACompanysSite(t *testing.T) {
	output := t.TempDir()
	config := saved(t, t.TempDir(), "ours.yaml", "version: 1\nclusters: {backup: {max-length: 40}}\nrequire-copy: ['prod:backup']\n")
	if err := run([]string{"-o", output, "--config", config}); err != nil {
		t.Fatal(err)
	}
	p := visitSite(t, http.FileServer(http.Dir(output)), "#mirror")
	p.mirror(oneWay, "orders")
	p.expectTexts(mirrorHeadline, "No problems")

	long := strings.Repeat("a", 38)
	p.mirror("clusters = prod, backup\nprod->backup.enabled = true\n", "orders", long)
	p.sees("[data-rule=mirror-uncovered]", long)
	p.expectTexts(".mirror-copy", " prod.orders", "Refused prod."+long)

	p.press("No config")
	p.set("#mirror-on-source", "orders\n"+long)
	p.expectTexts(".mirror-copy", " us.orders", "Refused us."+long)
	p.sees("#panel-mirror", "the max-length of its cluster backup is assumed")
}

func TestMirrorOpensWhatItLeavesOut(t *testing.T) {
	p := visit(t, "#mirror")
	p.mirror(mirrorMesh("a", "b", "c", "d"), "orders")
	const onB = ".mirror-table td:nth-of-type(2) .mirror-copy code"
	p.look("mirror-more")
	p.press("and 2 more")
	p.expectTexts(onB, "a.orders", "c.a.orders", "d.a.orders", "d.c.a.orders", "c.d.a.orders")

	var skipped []string
	for i := range 52 {
		skipped = append(skipped, fmt.Sprintf("sales.eu.depot-%d", i))
	}
	p.mirror(oneWay, skipped...)
	p.click("#panel-mirror .part-body button.more")
	if got := len(p.texts("[data-rule=mirror-skipped]")); got != len(skipped) {
		t.Errorf("%d findings are shown", got)
	}
}

func TestMirrorFindsACopysName(t *testing.T) {
	p := visit(t, "#mirror")
	p.mirror(mirrorMesh("a", "b", "c", "d"), "orders", "payments")
	p.set("#mirror-find", "c.d.a.pay")
	p.expectTexts(mirrorTopics, "payments")
	p.sees(".mirror-copy", "c.d.a.payments")

	p.press("No config")
	p.set("#mirror-on-source", "orders\npayments")
	p.set("#mirror-find", "us.ord")
	p.expectTexts(mirrorTopics, "orders")
}

func TestMirrorUndoesAnExample(t *testing.T) {
	p := visit(t, "#mirror")
	p.mirror(oneWay, "my.orders")
	for _, mode := range []string{"A config", "No config"} {
		p.press(mode)
		p.press("Hub")
		p.sees(".mirror-table", "prices.changed.v1")
		p.press("Undo")
		p.expectTexts("#panel-mirror .segmented [aria-pressed=true]", mode)
		p.press("A config")
		p.expectTexts(mirrorTopics, "my.orders")
		if config, topics := p.value("#mirror-config"), p.value("#mirror-topics-0"); config != oneWay || topics != "my.orders" {
			t.Errorf("from %q, Undo gives %q and %q", mode, config, topics)
		}
	}
}

// spills lists the text that leaves its own box or its card, and the labels that run under a button.
const spills = `{
	const textBoxes = (e) => { const range = document.createRange(); range.selectNodeContents(e); return [...range.getClientRects()]; };
	const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
	const meets = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
	[...document.querySelectorAll("#panel-mirror :is(label, button, p, h2, h3, td, text, .badge, .mirror-on)")].filter((e) => {
		if (e instanceof SVGElement) return leaves(e.getBoundingClientRect(), e.parentNode.querySelector("rect").getBoundingClientRect());
		const tools = e.matches(".text-box label") && e.closest(".text-box").querySelector(".tools").getBoundingClientRect();
		return e.checkVisibility() && textBoxes(e).some((box) =>
			leaves(box, e.getBoundingClientRect()) || leaves(box, e.closest(".card").getBoundingClientRect()) ||
			tools && meets(box, tools));
	}).map((e) => e.textContent)
}`

func TestMirrorKeepsLongAliasesApartOnASmallScreen(t *testing.T) {
	p := visit(t, "#mirror")
	expectNoSpill := func(state string) {
		t.Helper()
		p.look(state)
		p.tab.resize(320, 800)
		if spilt := eval[[]string](p, spills); len(spilt) > 0 {
			t.Errorf("%s: at 320 pixels these spill: %q", state, spilt)
		}
	}
	expectNoSpill("mirror-empty")
	long := strings.Repeat("w", 40)
	for _, aliases := range [][]string{{long + "1" + long, long + "2" + long}, {"production-europe-west-1", "production-europe-west-2"}} {
		p.mirror(mirrorMesh(aliases...), "orders", "billing.internal", "a."+aliases[1]+".b")
		p.click(".mirror-table input")
		drawn := eval[[]string](p, `[...document.querySelectorAll(".mirror-cluster")]
			.map((box) => [...box.querySelectorAll(".mirror-alias")].map((line) => line.textContent).join(""))`)
		if drawn[0] == drawn[1] || len(aliases[0]) < len(long) && !slices.Equal(drawn, aliases) {
			t.Errorf("%q are drawn as %q", aliases, drawn)
		}
		expectNoSpill("mirror-long-aliases")
	}
	p.mirror(oneWay+"topics = ${TOPICS}", "orders")
	expectNoSpill("mirror-unchecked-small")
	p.press("No config")
	p.set("#mirror-on-source", "orders\nbilling.internal")
	expectNoSpill("mirror-route-small")
}
