//go:build browser

package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
)

func (p *page) expectFlows(class string, want ...string) {
	p.t.Helper()
	got := eval[[]string](p, script(`[...document.querySelectorAll(%s)].map((flow) => flow.dataset.flow).sort()`, ".mirror-flow."+class))
	if !slices.Equal(got, want) {
		p.t.Errorf("the flows marked %s are %q, want %q", class, got, want)
	}
}

func TestMirrorExamples(t *testing.T) {
	p := visit(t, "#mirror")
	p.look("mirror-empty")
	p.press("Alias in a name")
	p.sees("[data-rule=mirror-skipped]", "sales.eu.orders.v1")
	p.click(`[aria-label="sales.eu.orders.v1 on us"]`)
	p.expectFlows("skips", "us->eu")
	p.expectFlows("loops")
	p.look("mirror-skipped")

	p.press("Dotted alias")
	p.sees("#panel-mirror .finding", "us.east")
	p.look("mirror-separator")

	p.press("Identity both ways")
	p.expectFlows("loops", "main->standby", "standby->main")
	p.sees(".mirror-label", "loop")
	p.look("mirror-loop")
}

func TestMirrorLightsAPathByKeyboardAndIsShared(t *testing.T) {
	p := visit(t, "#mirror")
	p.press("Hub")
	p.expectFlows("lit")
	eval[bool](p, `document.querySelector(".mirror-table input").focus(); true`)
	p.do(chromedp.KeyEvent(" "))
	p.expectFlows("lit", "hub->backup", "hub->pune")
	p.do(chromedp.KeyEvent(kb.ArrowDown))
	p.expectFlows("lit", "hub->backup", "oslo->hub")
	p.sees(".mirror-table", "hub.oslo.sales.orders.v1")
	if got := p.copied("Copy regex"); got != `(hub\.|oslo\.)*sales\.orders\.v1` {
		t.Errorf("the regex is %q", got)
	}
	p.look("mirror-hub")

	shared := p.followShareLink()
	shared.sees("#mirror-regex", "oslo")
	shared.expectFlows("lit", "hub->backup", "oslo->hub")
	if got := shared.value("#mirror-topics-1"); got != "sales.orders.v1\n" {
		t.Errorf("the link gives oslo %q", got)
	}
	shared.press("Show all flows")
	shared.expectFlows("lit")
}

func TestMirrorTakesADroppedConfigAndKeepsTopics(t *testing.T) {
	p := visit(t, "#mirror")
	const config = "clusters = a, b\na.bootstrap.servers = a.example:9092\nb.bootstrap.servers = b.example:9092\na->b.enabled = true\n"
	eval[bool](p, script(`{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([%s], "mm2.properties"));
		document.querySelector("#mirror-config").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true})) }`, config))
	p.click("#mirror-topics-0")
	p.do(chromedp.KeyEvent("orders"))
	p.sees(".mirror-table", "a.orders")

	p.set("#mirror-config", "nothing of the kind")
	p.sees("#panel-mirror .notice", "MirrorMaker")
	p.set("#mirror-config", strings.ReplaceAll(config, "a, b", "b"))
	p.set("#mirror-config", config)
	if got := p.value("#mirror-topics-0"); got != "orders" {
		t.Errorf("after a slip in the config, the topics are %q", got)
	}

	p.set("#mirror-topics-0", taggedText)
	p.sees("#panel-mirror .notice", "not a listing")
	p.set("#mirror-topics-0", "orders")
	p.set("#mirror-config", strings.ReplaceAll(config, "a, b", "a, b, "+taggedText))
	p.seesAsText(".mirror-drawing")
	p.seesAsText(".mirror-table")
}

func TestMirrorWithoutAConfig(t *testing.T) {
	p := visit(t, "#mirror")
	p.press("No config")
	p.set("#mirror-on-source", "orders.v1\nsales.eu.orders.v1")
	p.sees(".mirror-table", "us.orders.v1")
	p.click(`[aria-label="orders.v1 on us"]`)
	p.look("mirror-route")
	p.set("#mirror-separator", "_")
	p.followShareLink().sees(".mirror-table", "us_sales.eu.orders.v1")
	p.set("#mirror-source", taggedText)
	p.seesAsText(".mirror-table")
	p.set("#mirror-policy", "com.example.OwnPolicy")
	p.sees("#panel-mirror .notice", mirroring.ErrUnknownPolicy.Error())
}

// crossings lists each box that covers another box or a line, and all that leaves the picture.
const crossings = `{
	const boxes = [...document.querySelectorAll(".mirror-cluster rect")].map((box) => box.getBoundingClientRect());
	const frame = document.querySelector(".mirror-drawing svg").getBoundingClientRect();
	const holds = (box, {x, y}) => x > box.left && x < box.right && y > box.top && y < box.bottom;
	const faults = boxes.flatMap((a, i) => boxes.slice(0, i).filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).map(() => "box " + i));
	for (const line of document.querySelectorAll(".mirror-flow polyline")) {
		const points = [...line.points].map((point) => point.matrixTransform(line.getScreenCTM()));
		if (points.length < 3 || points.some((point) => !holds(frame, point) || boxes.some((box) => holds(box, point)))) faults.push(line.parentNode.dataset.flow);
	}
	faults
}`

func TestMirrorDrawsUpToTenClustersApart(t *testing.T) {
	shapes := map[string]func(from, to, total int) bool{
		"ring": func(from, to, total int) bool { return to == (from+1)%total },
		"star": func(from, to, _ int) bool { return from == 0 || to == 0 },
		"fan":  func(from, to, _ int) bool { return from < to },
		"mesh": func(_, _, _ int) bool { return true },
	}
	p := visit(t, "#mirror")
	for shape, hasFlow := range shapes {
		for total := 2; total <= 10; total++ {
			aliases := strings.Fields("oslo lima pune ap-southeast-2 cork nice bonn graz york kobe")[:total]
			config := "clusters = " + strings.Join(aliases, ", ") + "\n"
			for from, source := range aliases {
				config += source + ".bootstrap.servers = " + source + ".example:9092\n"
				for to, target := range aliases {
					if from != to && hasFlow(from, to, total) {
						config += source + "->" + target + ".enabled = true\n"
					}
				}
			}
			p.set("#mirror-config", config)
			if faults := eval[[]string](p, crossings); len(faults) > 0 || len(p.texts(".mirror-cluster")) != total {
				t.Errorf("a %s of %d is drawn badly: %q", shape, total, faults)
			}
			if total == 3 || total == 10 {
				p.look(fmt.Sprintf("mirror-%s-%d", shape, total))
			}
		}
	}
}

func TestMirrorPagesAndFinds(t *testing.T) {
	p := visit(t, "#mirror")
	p.press("Alias in a name")
	var names strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&names, "parcels.depot-%04d.v1\n", i)
	}
	p.set("#mirror-topics-0", names.String())
	p.press("Next topics")
	p.sees("#panel-mirror .pager", "26–50 of 10,001")
	p.look("mirror-many")
	p.set("#mirror-find", "9999")
	if got := p.texts(".mirror-table tbody th"); !slices.Equal(got, []string{"parcels.depot-9999.v1"}) {
		t.Errorf("it found %q", got)
	}
}
