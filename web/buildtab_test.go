//go:build browser

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// taggedText would make an image, and log an error, if it were ever taken for markup.
const taggedText = `<img src=x onerror=console.error(1)>`

func (p *page) seesAsText(selector string) {
	p.t.Helper()
	p.sees(selector, "<img")
	if n := len(p.texts("main img")); n > 0 {
		p.t.Errorf("the input made %d images", n)
	}
}

func TestBuildFollowsTyping(t *testing.T) {
	p := visit(t, "#build")
	p.sees("#panel-build", "No convention is set")
	p.look("build-empty")

	p.click("[name=domain]")
	p.do(chromedp.KeyEvent("Sales"))
	p.sees("#build-field-0-fault", `"sales"`)
	if got := eval[string](p, `document.activeElement.name + " " + document.activeElement.ariaInvalid`); got != "domain true" {
		t.Errorf("the focus is on %q", got)
	}
	p.set("[name=subject]", "orders.placed")
	p.look("build-fault")

	p.set("[name=domain]", "sales")
	if got := p.copied("Copy name"); got != "sales.orders.placed" {
		t.Errorf("without its optional part, the name is %q", got)
	}
	p.set("[name=version]", "v1")
	p.sees("[data-limit=streams]", "application.id of 214 characters")
	p.sees("[data-limit=mirror]", "alias of 226 characters")

	p.set("#setting-existing", "sales_orders.placed.v1")
	p.sees("#panel-build [data-rule=metric-collision]", "sales_orders_placed_v1")
	p.look("build-collision")
	p.set("#setting-existing", "sales.orders.placed.v1")
	p.sees(".build-status", "Taken")

	p.set("[name=subject]", strings.Repeat("a", 230))
	p.sees(".build-over[data-limit=streams]", "No room for any application.id")
	p.look("build-long")

	p.set("[name=subject]", taggedText)
	p.seesAsText(".build-name")
}

func TestBuildOffersEachTemplateAndIsShared(t *testing.T) {
	p := visit(t, "#build")
	p.set("#setting-config", `version: 1
conventions:
  - preset: five-field
  - template: "{team}.{entity}[.{version}]"
    segments:
      team: {one-of: [retail, payments]}`)
	p.press("Fill in an example")
	p.sees(".build-name", "checkout-api")
	p.look("build-example")
	p.set("#build-template", "1")
	if got := p.texts("[name=team] option"); !slices.Equal(got, []string{"Choose…", "retail", "payments"}) {
		t.Errorf("the choices are %q", got)
	}
	p.set("[name=team]", "payments")
	p.set("[name=version]", "")

	shared := p.followShareLink()
	shared.sees(".build-status", "Fine")
	if got := shared.copied("Copy name"); got != "payments.cart" || shared.value("[name=team]") != "payments" {
		t.Errorf("the link gives %q", got)
	}
}
