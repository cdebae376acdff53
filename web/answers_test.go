//go:build browser

package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

const twoClusters = `version: 1
clusters:
  dev: {paths: [dev], max-length: 100}
  prod: {paths: [prod], max-length: 30}
`

func TestCompanysPageHonoursMaxLength(t *testing.T) {
	output := t.TempDir()
	if err := run([]string{"-o", output, "--config", saved(t, t.TempDir(), "ours.yaml", twoClusters)}); err != nil {
		t.Fatal(err)
	}
	p := visitSite(t, http.FileServer(http.Dir(output)), "")
	p.set("#names", "sales.orders.placed-by-a-customer.v1")
	p.shows(".row .badge", "Refused by the broker")
	p.sees(".row", "the limit on the cluster prod is 30")
	p.sees(".summary", "Checked for the cluster prod")

	p.click("#tab-streams")
	p.press("Named operators")
	p.shows(".streams-fault", "Too long by 9", "Too long by 11")

	p.click("#tab-build")
	p.set("[name=domain]", "sales")
	p.set("[name=subject]", "orders.placed-by-a-customer")
	p.sees(".build-status", "Refused")
	p.sees(".build-over[data-limit=cluster]", "3 over 30")
	p.shows(".build-status .primary", "Change the name")
	p.look("build-max-length")

	p.set("#setting-folder", "dev")
	p.sees("[data-limit=cluster]", "67 left of 100")
	p.shows(".build-status .primary", "Copy name")
	p.click("#tab-validate")
	p.shows(".row .badge", "Fine")
}

func TestExistingTopicsAreReadAsPasted(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "sales.orders.v1\nsales.refunds.v1")
	p.click("#open-existing")
	for _, pasted := range []string{
		"sales.orders.v1, b, c", "\"b\",\n\"sales.orders.v1\",\n\"c\"", "['sales.orders.v1', 'b', 'c']", "“sales.orders.v1”, “b”, “c”",
		"- sales.orders.v1\n- b\n- c", "•sales.orders.v1\n◦ b\n– c", "1. sales.orders.v1\n2. b\n3. c\n4. c",
	} {
		p.set("#setting-existing", pasted)
		p.shows("#open-existing", "3 topics")
		p.shows(".row .badge", "Already exists", "Fine")
	}
	p.look("validate-existing")
	p.press("Already exist")
	p.shows(".row-name", "sales.orders.v1")

	p.set("#setting-existing", "a\nb\nc/d")
	p.sees("#existing-read", "Read 2 topics. Left out 1 value")
	p.set("#setting-existing", "Error while executing topic command")
	p.shows("#open-existing", "Cannot be read")
	p.sees("#existing-read", "line 1 is an error message")
}

func TestTakenNameIsNeverSuggested(t *testing.T) {
	p := visit(t, "")
	for typed, suggested := range map[string]string{
		"sales/orders.v1": "sales.orders.v1", "Sales.orders.v1": "sales.orders.v1", "sales.order_lines.v1": "sales.order-lines.v1",
	} {
		p.set("#setting-existing", "")
		p.set("#names", typed)
		p.sees(".suggestion code", suggested)
		p.set("#setting-existing", suggested)
		p.shows(".suggestion code")
		p.sees(".row .help", `The name "`+suggested+`" is`)
	}
}

func TestBuildDoesNotLeadToCopyingATakenName(t *testing.T) {
	p := visit(t, "#build")
	p.set("[name=domain]", "sales ")
	p.sees("#build-field-0-fault", "ends with a space")
	p.set("[name=domain]", "sales")
	p.set("[name=subject]", "orders")
	for _, existing := range []string{`"sales.orders", "b"`, "sales_orders"} {
		p.set("#setting-existing", existing)
		p.shows(".build-status .primary", "Change the name")
	}
	p.set("#setting-existing", "sales.orders")
	p.shows("#panel-build .part h3", "Length: 12 characters")
	p.press("Change the name")
	if got := eval[string](p, `document.activeElement.name`); got != "domain" {
		t.Errorf("the focus is on %q", got)
	}
	p.press("Fill in an example")
	p.press("Undo")
	if got := p.copied("Copy anyway"); got != "sales.orders" {
		t.Errorf("copied %q", got)
	}
}

func TestPresetSaysThatItReplacesTheConfigsConvention(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "retail-order")
	p.set("#setting-convention", "recommended")
	p.set("#setting-config", twoClusters)
	p.shows(".settings-notice:not([hidden])")
	p.set("#setting-config", "version: 1\nconventions:\n  - template: 'retail-{entity}'")
	p.sees(".settings-notice:not([hidden])", "the convention in the config is not used")
	p.shows(".row .badge", "Against the convention")
	p.look("preset-and-config")
	p.press("Use the config's")
	p.shows(".row .badge", "Fine")
	p.shows(".settings-notice:not([hidden])")
}

func TestPastedSpreadsheetGetsTheColumnField(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "old\tnew\na\tb\nc\td")
	p.sees(".summary .notice", "looks like a table")
	p.waitFor(`document.querySelector("#column").checkVisibility()`)
	p.set("#column", "new")
	p.shows(".row-name, .summary .notice", "b", "d")

	p.press("Clear")
	p.set("#names", "owner,topic\na,b")
	p.shows(".row-name, .summary .notice", "b")
	p.waitFor(`document.querySelector("#column").checkVisibility()`)
}

func TestBrokenManifestIsNoName(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "topicvet: 1\ntopics: [{name: orders}")
	p.shows(".row-name", "The input")
	p.sees(".row .message", "The input is not fully checked")
	if text := p.texts("#answer")[0]; strings.Contains(text, "stdin") || strings.Contains(text, "--exclude") {
		t.Errorf("the answer speaks of the command line: %s", text)
	}
	p.look("validate-broken-manifest")
}

func numbered(format string, count int) []string {
	var items []string
	for i := range count {
		items = append(items, fmt.Sprintf(format, i))
	}
	return items
}

func TestShortenedListsOpen(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "a!b@c%d^e&f(g)h+i~j?k")
	p.press("2 more")
	p.sees(".row .message", `"~" and "?" are not allowed`)

	p.set("#setting-config", "version: 1\nconventions:\n  - template: '{team}.{entity}'\n    segments:\n      team: {one-of: ["+
		strings.Join(numbered("team%d", 20), ", ")+"]}")
	p.set("#names", "logistics.orders")
	p.press("8 more")
	p.sees(".row", "team18 or team19")
	p.set("#setting-config", "")

	p.click("#tab-streams")
	p.set("#streams-id", "app")
	p.set("#streams-topology",
		"Sub-topology: 0\nSource: in (topics: [a])\nProcessor: p (stores: ["+strings.Join(numbered("a-%010d", 60), ", ")+"])")
	p.press("10 more")
	if got := len(p.texts("#panel-streams [data-rule=streams-unnamed]")); got != 60 {
		t.Errorf("%d findings are shown", got)
	}

	p.press("A regex subscription")
	p.set("#streams-names", strings.Join(numbered("orders-%d", 5), "\n"))
	p.set("#streams-pattern", "orders")
	p.look("pattern-more")
	p.press("2 more")
	p.sees(".streams-remarks", `"orders-3" and "orders-4"`)
	p.set("#streams-names", strings.Join(numbered("orders-%d", 1003), "\n"))
	p.press("1,000 more")
	p.sees(".streams-remarks", "and 3 more, past the page's limit")
}
