package glyph

import (
	"strings"
)

// ShellQuote returns text as one word of a shell command.
func ShellQuote(text string) string {
	if text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || strings.ContainsRune(" !\"#$&'()*;<>?[\\]^`", r) }) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
