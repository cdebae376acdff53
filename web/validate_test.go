//go:build browser

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet/internal/rules"
)

// shows fails unless the elements that a selector finds have exactly these texts.
func (p *page) shows(selector string, want ...string) {
	p.t.Helper()
	if diff := cmp.Diff(append([]string{}, want...), p.texts(selector)); diff != "" {
		p.t.Errorf("%s (-want +got):\n%s", selector, diff)
	}
}

func (p *page) holds(want string) {
	p.t.Helper()
	p.waitFor(script(`document.querySelector("#names").value === %s`, want))
}

func (p *page) paste(text string) {
	p.t.Helper()
	eval[bool](p, script(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		document.querySelector("#names").dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
	}`, text))
}

const mixedNames = "sales.orders.v1\nsales.orders_v1\nbilling.invoice\u00a0paid.v1\ncrm.Customers.v1\n  retail.order.placed.v1\nmarketing.clicks\n${TOPIC}"

func TestValidateAnswersWhileTyping(t *testing.T) {
	p := visit(t, "")
	p.sees("#answer", "Each name gets a verdict")
	p.look("validate-empty")
	p.do(chromedp.SendKeys(chromedp.CSS("#names"), "orders/eu"))
	p.sees(".suggestion", "orders.eu")
	p.shows(".editor mark, .row-name mark", "/", "/")

	p.set("#names", mixedNames)
	p.shows(".row .badge", "Refused by the broker", "Refused by the broker", "Legal, but risky", "Unchecked", "Fine", "Fine", "Fine")
	p.shows("[data-rule=metric-collision] .pair .name", "sales.orders.v1", "sales.orders_v1", "sales_orders_v1")
	p.shows(".row-name .unseen", "U+00A0", "trimmed")
	p.shows(".advice .suggestion code", "marketing.clicks.v1")
	p.look("validate-mixed")
	p.press("Warnings")
	p.shows(".row-name .name", "crm.Customers.v1")
}

func TestEachExampleShowsItsFault(t *testing.T) {
	p := visit(t, "")
	for _, example := range [][2]string{
		{"Convention miss", "convention"}, {"Streams overflow", "streams-headroom"}, {"Dot and underscore", "metric-collision"},
		{"250 characters", "too-long"}, {"No-break space", "illegal-character"}, {"Case pair", "case-collision"},
		{"__consumer_offsets", "reserved-name"},
	} {
		p.press(example[0])
		if rules := p.texts("#answer .finding-rule a"); len(rules) == 0 || rules[0] != example[1] {
			t.Errorf("%s shows %q, want %s first", example[0], rules, example[1])
		}
		p.look("example-" + example[1])
	}
}

func TestSettingsChangeTheAnswer(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "retail.order_placed")
	p.shows(".row .badge", "Fine")
	p.press("Existing topics")
	p.set("#setting-existing", "retail.order.placed")
	p.shows(".row .badge", "Refused by the broker")
	p.look("settings-existing")
	p.press("Reset")
	p.set("#setting-convention", "five-field")
	p.shows(".row .badge", "Against the convention")
	p.set("#setting-config", "version: 1\nconvention: []")
	p.sees("#answer .cause", ".topicvet.yaml:2")
	p.look("settings-bad-config")
}

func TestSuggestionIsAppliedAndUndone(t *testing.T) {
	const before, after = `["😀", "orders\/eu"]`, `["😀", "orders.eu"]`
	p := visit(t, "")
	p.set("#names", before)
	p.click(".row:nth-child(2) button.place")
	if got := eval[string](p, `{ const a = document.activeElement; a.value.slice(a.selectionStart, a.selectionEnd) }`); got != `\/` {
		t.Errorf("the place selects %q", got)
	}
	p.press("Apply orders.eu")
	p.holds(after)
	p.press("Undo")
	p.holds(before)
	p.press("Apply orders.eu")
	p.holds(after)
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.holds(before)
	p.press("Clear")
	p.holds("")
	p.press("Undo")
	p.holds(before)
}

func TestPartOfANameIsFixedInPlace(t *testing.T) {
	const module = "resource \"kafka_topic\" \"a\" {\n  for_each = toset([\"a/b\"])\n  name = \"dev.${each.key}\"\n}\n"
	p := visit(t, "")
	p.set("#names", module)
	p.shows("[data-rule=illegal-character] .suggestion > code", "a.b")
	p.sees("[data-rule=illegal-character] .suggestion", `"dev.a.b"`)
	p.look("validate-part")
	p.press("Apply a.b")
	p.holds(strings.Replace(module, "a/b", "a.b", 1))
}

// manyNames has a fault in one name of each hundred.
func manyNames(count int) string {
	var text strings.Builder
	for i := range count {
		separator := "."
		if i%100 == 99 {
			separator = "/"
		}
		fmt.Fprintf(&text, "retail.order-%d%splaced.v1\n", i+1, separator)
	}
	return text.String()
}

func TestOvertakenAnswersAreNeverShown(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "first")
	seen := eval[[]string](p, `new Promise((done) => {
		const seen = [], answer = document.querySelector("#answer"), names = document.querySelector("#names");
		new MutationObserver(() => {
			seen.push(answer.querySelector(".name").textContent);
			if (seen.at(-1) === "c") done(seen);
		}).observe(answer, {childList: true});
		for (names.value of ["a", "b", "c"]) names.dispatchEvent(new Event("input"));
	})`)
	if len(seen) != 1 {
		t.Errorf("the page showed %q", seen)
	}
}

func TestReferenceIsLinkedAndSearched(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "orders/eu")
	p.press("illegal-character")
	p.waitFor(`document.activeElement.id === "reference-illegal-character"`)
	p.sees("#panel-reference", "ACLs")
	if got, want := len(p.texts(".reference-rule")), len(rules.All()); got != want {
		t.Errorf("the reference has %d of %d rules", got, want)
	}
	p.set("#rule-search", "empty-name")
	p.shows(".reference-rule:not([hidden]) h3", "empty-name")
	p.look("reference")
	eval[bool](p, `history.back(); true`)
	p.waitFor(`document.querySelector("#names").checkVisibility()`)
	p.holds("orders/eu")
}

func TestTabsFollowTheArrowKeys(t *testing.T) {
	p := visit(t, "")
	p.do(chromedp.Focus(chromedp.CSS("#tab-validate")))
	for _, step := range [][2]string{{kb.ArrowLeft, "reference"}, {kb.ArrowRight, "validate"}, {kb.ArrowRight, "build"}} {
		p.do(chromedp.KeyEvent(step[0]))
		p.waitFor(script(`document.activeElement.ariaSelected === "true" && document.querySelector(%s)`, "#panel-"+step[1]+":not([hidden]) > *"))
	}
}
