//go:build browser

package main

import (
	"strings"
	"testing"
)

// caretIs checks the file in the editor, and its text with the selection in [brackets].
func (p *page) caretIs(file, want string) {
	p.t.Helper()
	p.shows(".file > [aria-pressed=true]", file)
	p.expect("the selection", eval[string](p, `{
		const {value, selectionStart: start, selectionEnd: end} = document.querySelector("#names:focus");
		value.slice(0, start) + "[" + value.slice(start, end) + "]" + value.slice(end);
	}`), want)
}

// warnsOfReload says whether the page asks the browser for its question before a reload.
func (p *page) warnsOfReload() bool {
	p.t.Helper()
	return !eval[bool](p, `dispatchEvent(new Event("beforeunload", {cancelable: true}))`)
}

func TestEveryWayToUndoUsesOneHistory(t *testing.T) {
	// The item of a browser's menu is enabled only while its own stack has a step.
	menu := func(p *page, command, inputType string) {
		p.expect("the menu has "+command, eval[bool](p, script(`document.queryCommandEnabled(%s)`, command)), true)
		eval[bool](p, script(`document.activeElement.dispatchEvent(new InputEvent("beforeinput", {inputType: `+
			`%s, bubbles: true, cancelable: true}))`, inputType))
	}
	inEachBrowser(t, func(p *page) {
		states := []string{"", "first.a\nfirst.b", "second/a\nsecond.b", "second.a\nsecond.b", "crm.customers.v1\ncrm.Customers.v1", ""}
		p.pasteOverAll(states[1])
		p.pasteOverAll(states[2])
		p.press("Apply second.a")
		p.holds(states[3])
		p.press("Case pair")
		p.press("Clear")
		for _, way := range []struct{ undo, redo func() }{
			{func() { p.pressKeys("Control+z") }, func() { p.pressKeys("Control+Shift+z") }},
			{func() { p.press("Undo") }, func() { p.press("Redo") }},
			{func() { menu(p, "undo", "historyUndo") }, func() { menu(p, "redo", "historyRedo") }},
			{func() { eval[bool](p, `document.execCommand("undo")`) }, func() { p.pressKeys("Control+y") }},
		} {
			for i := len(states) - 2; i >= 0; i-- {
				way.undo()
				p.holds(states[i])
			}
			for _, state := range states[1:] {
				way.redo()
				p.holds(state)
			}
		}
	})
}

func TestChromiumsOwnUndoCommandUsesTheHistory(t *testing.T) {
	p := visit(t, "")
	p.press("__consumer_offsets")
	p.press("Case pair")
	p.click("#names")
	for _, step := range [][2]string{{"undo", "__consumer_offsets"}, {"undo", ""}, {"redo", "__consumer_offsets"}} {
		p.send("Input.dispatchKeyEvent", object{"type": "rawKeyDown", "commands": []string{step[0]}})
		p.holds(step[1])
	}
}

func TestUndoReturnsToTheFileAndThePlace(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.click("#names")
		p.typeText("aa.b")
		p.pressKeys("Home")
		p.typeText("aa")
		p.upload(saved(t, t.TempDir(), "list.txt", "c/d\ne"))
		p.holds("c/d\ne")
		p.press("Typed")
		p.press("Apply c.d")
		p.holds("c.d\ne")
		p.press("Remove list.txt")
		p.pressKeys("Control+z")
		p.shows(".file > [aria-pressed=true]", "list.txt")
		p.press("Typed")
		p.pressKeys("Control+z")
		p.caretIs("list.txt", "c/[]d\ne")
		p.pressKeys("Control+z")
		p.caretIs("Typed", "aa[]aa.b")
		p.pressKeys("Control+z")
		p.caretIs("Typed", "[]aa.b")
		p.pressKeys("Control+y")
		p.caretIs("Typed", "aa[]aa.b")
		p.pressKeys("Control+y", "Control+y")
		p.caretIs("list.txt", "c.[]d\ne")
		p.typeText("x")
		p.pressKeys("Control+y")
		p.caretIs("list.txt", "c.x[]d\ne")
	})
}

func TestUndoTakesBackTheSettingsOfAnExampleOrAConfig(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		state := func() string {
			return strings.Join([]string{p.value("#names"), p.value("#application-id"), p.value("#setting-convention"),
				p.value("#setting-config")}, "|")
		}
		p.click("#names")
		p.typeText("mine")
		p.click("#application-id")
		p.typeText("app")
		p.press("Streams overflow")
		p.press("Convention miss")
		p.expect("the example's convention", p.value("#setting-convention"), "five-field")
		p.set("#setting-kafkaVersion", "4.0")
		p.press("Undo")
		p.press("Undo")
		p.expect("after Undo", state(), "mine|app||")
		p.expect("the version that the user chose", p.value("#setting-kafkaVersion"), "4.0")

		p.set("#setting-convention", "five-field")
		p.upload(saved(t, t.TempDir(), ".topicvet.yaml", "version: 1"))
		p.sees("#open-config", "Your own")
		p.press("Undo")
		p.expect("after Undo of a config", state(), "mine|app|five-field|")
		p.press("Undo")
		p.expect("after Undo of the field", state(), "mine||five-field|")

		p.set("#setting-config", "# mine")
		p.tab.upload(`document.querySelector("#upload-config")`, []string{saved(t, t.TempDir(), "theirs.yaml", "version: 1")})
		p.waitFor(`document.querySelector("#setting-config").value === "version: 1"`)
		p.press("Undo")
		p.expect("after Undo of an upload in the settings", state(), "mine||five-field|# mine")
	})
}

func TestReloadWarnsOnlyOfTypedWork(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.expect("at the start", p.warnsOfReload(), false)
		p.press("Streams overflow")
		p.expect("an example", p.warnsOfReload(), false)
		p.click("#names")
		p.typeText("x")
		p.expect("an edited example", p.warnsOfReload(), true)
		p.press("Clear")
		p.expect("after Clear", p.warnsOfReload(), false)
		p.press("Undo")
		p.click("#tab-reference")
		p.expect("from another tab", p.warnsOfReload(), true)
		p.click("#tab-validate")
		p.downloaded("Download input", "topics.txt")
		p.expect("after a download", p.warnsOfReload(), false)

		for tab, field := range map[string]string{
			"mirror": "#mirror-config", "streams": "#streams-topology", "build": "#build-field-0", "reference": "#rule-search",
		} {
			p.click("#tab-" + tab)
			p.click(field)
			p.typeText("x")
			p.expect("typed in "+tab, p.warnsOfReload(), tab != "reference")
			p.pressKeys("Backspace")
			p.expect("deleted in "+tab, p.warnsOfReload(), false)
		}
		p.click("#tab-validate")
		p.press("Existing topics")
		p.setClipboard(manyNames(5000))
		p.click("#setting-existing")
		p.pressKeys("Control+v")
		p.expect("pasted in the settings", p.warnsOfReload(), true)
		p.press("Undo")
		p.expect("after Undo of the paste", p.value("#setting-existing"), "")
	})
}

func TestGoodLinkEndsTheAlertAndCanBeUndone(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.expected = "Failed to read data from the ReadableStream" // Firefox logs this by itself for a damaged link.
		p.set("#names", "theirs")
		p.set("#setting-convention", "five-field")
		link := p.copied("Share link")
		p.set("#names", "mine")
		p.set("#setting-convention", "")
		eval[bool](p, `location.hash = "#share=damaged"; true`)
		p.sees("#alerts", "damaged")
		eval[bool](p, script(`location.href = %s; true`, link))
		p.holds("theirs")
		p.shows("#alerts *")
		p.press("Undo")
		p.holds("mine")
		p.expect("the convention", p.value("#setting-convention"), "")
	})
}

func TestFocusComesBackAfterBack(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.set("#names", "orders/eu")
		p.press("illegal-character")
		p.waitFor(`document.activeElement.id === "reference-illegal-character"`)
		eval[bool](p, `history.back(); true`)
		p.waitFor(`document.querySelector("#names").checkVisibility()`)
		p.settle()
		p.shows("#answer a:focus", "illegal-character")
	})
}
