//go:build browser

package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The other tests rely on these abilities. A plain field shows them apart from the page's editor.
func TestEachBrowserHasRealKeysAndAClipboard(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		eval[bool](p, `document.body.replaceChildren(document.createElement("textarea")); true`)
		expect := func(what, got, want string) {
			p.t.Helper()
			if diff := cmp.Diff(want, got); diff != "" {
				p.t.Errorf("%s (-want +got):\n%s", what, diff)
			}
		}
		p.click("textarea")
		p.typeText("a.B\nc+d")
		p.pressKeys("Backspace", "Control+a", "Control+c")
		expect("the copy", p.clipboard(), "a.B\nc+")
		p.setClipboard("pasted")
		p.pressKeys("Control+v")
		expect("the paste", p.value("textarea"), "pasted")
		p.pressKeys("Control+z")
		expect("undo", p.value("textarea"), "a.B\nc+")
		p.pressKeys("Control+Shift+z")
		expect("redo", p.value("textarea"), "pasted")
	})
}

func TestEachBrowserReportsErrors(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.expected = "on purpose"
		eval[bool](p, `console.error("logged on purpose"); setTimeout(() => { throw new Error("thrown on purpose") }); true`)
		p.waitUntil("both errors are reported", func() bool { return len(p.loggedErrors()) == 2 })
	})
}
