// Package glyph shows users' text safely: whatever a terminal would act on or
// hide is spelled out by code point.
package glyph

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsInvisible reports whether r leaves no mark and takes no room.
func IsInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// IsSpace reports whether r looks like a space, of any width.
func IsSpace(r rune) bool {
	const brailleBlank = 0x2800
	return unicode.IsSpace(r) || r == brailleBlank
}

// IsShown reports whether r can be printed as it is and be seen on its own.
func IsShown(r rune) bool {
	if r < utf8.RuneSelf {
		return !IsInvisible(r)
	}
	return unicode.IsPrint(r) && !IsInvisible(r) && !IsSpace(r) && !unicode.IsMark(r)
}

// Visible returns text with all that cannot be seen written as <U+00A0>, and
// bytes that are not UTF-8 as <0xFF>.
func Visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == utf8.RuneError || !IsShown(r) }) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "<0x%02X>", text[0])
		case IsShown(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "<%U>", r)
		}
		text = text[size:]
	}
	return out.String()
}

// Quote returns text for use in a sentence: visible, in quotes, and with its
// middle left out if it is long.
func Quote(text string) string { return `"` + Visible(Shorten(text, 96)) + `"` }

// Shorten leaves out the middle of text so that about limit bytes remain.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head, tail := limit/2, len(text)-limit/3
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return text[:head] + "…" + text[tail:]
}

// Unicode gives control characters no name; these are their usual aliases.
var controlNames = map[rune]string{
	0: "NULL", '\a': "BELL", '\b': "BACKSPACE", '\t': "TAB", '\n': "LINE FEED", '\v': "VERTICAL TAB",
	'\f': "FORM FEED", '\r': "CARRIAGE RETURN", 0x1b: "ESCAPE", 0x7f: "DELETE", 0x85: "NEXT LINE",
}

// Describe names a character: printable ASCII as itself, all else by code
// point and Unicode name.
func Describe(r rune) string {
	switch {
	case r == ' ':
		return "a space"
	case r == '"':
		return `'"'`
	case r < utf8.RuneSelf && IsShown(r):
		return `"` + string(r) + `"`
	}
	name, known := controlNames[r]
	if !known {
		name = strings.ToUpper(strings.Trim(unicodeName(r), "<>"))
	}
	code := strings.TrimSpace(fmt.Sprintf("%U %s", r, name))
	if IsShown(r) {
		return fmt.Sprintf(`"%c" (%s)`, r, code)
	}
	return code
}
