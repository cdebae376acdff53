//go:build browser

package main

import (
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of each state that a test looks at in this `folder`")

const unlabelled = `[...document.querySelectorAll("button, input, select, textarea, a")]
	.filter((e) => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.matches("button, a") && e.textContent.trim()))
	.map((e) => e.outerHTML)`

//go:embed testdata/spills.js
var textsOutsideTheirBoxes string

// look checks that the page and its texts fit a desktop and two phones, and that
// every control has a name. It takes pictures in both themes if asked to.
func (p *page) look(name string) {
	p.t.Helper()
	if controls := eval[[]string](p, unlabelled); len(controls) > 0 {
		p.t.Errorf("%s: a screen reader has no name for %q", name, controls)
	}
	for _, screen := range []struct {
		name  string
		width int64
	}{{"small-phone", 320}, {"phone", 375}, {"desktop", 1280}} {
		p.tab.resize(screen.width, 800)
		if excess := eval[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); excess > 0 {
			p.t.Errorf("%s is %d pixels too wide for a %s", name, excess, screen.name)
		}
		for _, spill := range eval[[]string](p, textsOutsideTheirBoxes) {
			p.t.Errorf("%s on a %s: %s", name, screen.name, spill)
		}
		if *screenshots == "" || p.ctx == nil {
			continue
		}
		for _, theme := range []string{"dark", "light"} {
			p.send("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": theme}}})
			picture := act(p, chromedp.FullScreenshot(100))
			if err := os.WriteFile(filepath.Join(*screenshots, name+"-"+screen.name+"-"+theme+".png"), picture, 0o644); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

func TestTextThatLeavesItsBoxIsNoticed(t *testing.T) {
	p := visit(t, "")
	p.look("first-visit")
	eval[bool](p, `for (const style of ["", "overflow: hidden; text-overflow: ellipsis", "white-space: normal; height: 1em"]) {
		const button = document.body.appendChild(document.createElement("button"));
		button.style.cssText = "width: 4em; white-space: nowrap;" + style;
		button.textContent = "far too long " + document.querySelectorAll("body > button").length;
	}; true`)
	want := []string{`"far too long 1" leaves <button class="">`, `"far too long 3" leaves <button class="">`}
	if got := eval[[]string](p, textsOutsideTheirBoxes); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
