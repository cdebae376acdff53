//go:build js && wasm && nocharacternames

package main

import (
	"syscall/js"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/web/ops"
)

// The site has the names of the likely characters, in character-names.js.
func init() {
	glyph.UnicodeName = func(r rune) string {
		name := js.Global().Get("characterNames").Index(int(r))
		if name.IsUndefined() {
			ops.AskForFullEngine()
			return ""
		}
		return name.String()
	}
}
