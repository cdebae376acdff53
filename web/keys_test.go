//go:build browser

package main

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// namedKeys has each protocol's code for the keys that are not characters.
var namedKeys = map[string]struct{ chromium, webDriver string }{
	"Backspace":  {kb.Backspace, "\ue003"},
	"Tab":        {kb.Tab, "\ue004"},
	"Enter":      {kb.Enter, "\ue006"},
	"Shift":      {kb.Shift, "\ue008"},
	"Control":    {kb.Control, "\ue009"},
	"Escape":     {kb.Escape, "\ue00c"},
	"End":        {kb.End, "\ue010"},
	"Home":       {kb.Home, "\ue011"},
	"ArrowLeft":  {kb.ArrowLeft, "\ue012"},
	"ArrowUp":    {kb.ArrowUp, "\ue013"},
	"ArrowRight": {kb.ArrowRight, "\ue014"},
	"ArrowDown":  {kb.ArrowDown, "\ue015"},
	"Delete":     {kb.Delete, "\ue017"},
}

// pressKeys presses real keys, one after another, such as "Control+a", "Control+Shift+z" and "Enter".
func (p *page) pressKeys(combinations ...string) {
	p.t.Helper()
	for _, combination := range combinations {
		p.tab.strike(strings.Split(combination, "+"))
	}
	p.settle()
}

// typeText presses the key of each character.
func (p *page) typeText(text string) {
	p.t.Helper()
	for key := range strings.SplitSeq(text, "") {
		p.tab.strike([]string{strings.Replace(key, "\n", "Enter", 1)})
	}
	p.settle()
}

// setClipboard puts text on the real clipboard, from which "Control+v" pastes it.
func (p *page) setClipboard(text string) {
	p.t.Helper()
	// The method comes from the prototype because copied replaces the object's own.
	eval[bool](p, script(`Clipboard.prototype.writeText.call(navigator.clipboard, %s).then(() => true)`, text))
}

// clipboard returns the text on the real clipboard.
func (p *page) clipboard() string {
	p.t.Helper()
	return eval[string](p, `navigator.clipboard.readText()`)
}
