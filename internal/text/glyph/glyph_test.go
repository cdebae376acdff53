package glyph

import (
	"strings"
	"testing"
)

func TestVisible(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "a b": "a b", "café注文😀\ufffd": "café注文😀\ufffd",
		"\x1b[2J": "<U+001B>[2J", "a\tb\n": "a<U+0009>b<U+000A>", "\x7f\u009b": "<U+007F><U+009B>",
		"\u00a0\u2800": "<U+00A0><U+2800>", "\u200b\u202e\u3164\ufe0f": "<U+200B><U+202E><U+3164><U+FE0F>",
		"e\u0301": "e<U+0301>", "a\xff": "a<0xFF>",
	} {
		if got := Visible(text); got != want {
			t.Errorf("Visible(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLongTextLosesItsMiddle(t *testing.T) {
	for _, c := range [][2]string{
		{Shorten("abcdefghijkl", 12), "abcdefghijkl"},
		{Shorten("abcdefghijklm", 12), "abcdef…jklm"},
		{Shorten("a注文注文注文", 12), "a注…文"},
		{Quote("\t" + strings.Repeat("a", 200)), `"<U+0009>` + strings.Repeat("a", 47) + "…" + strings.Repeat("a", 32) + `"`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestDescribe(t *testing.T) {
	for r, want := range map[rune]string{
		' ': "a space", '"': `'"'`, '/': `"/"`, '\t': "U+0009 TAB", 1: "U+0001 CONTROL",
		0xa0: "U+00A0 NO-BREAK SPACE", 'о': `"о" (U+043E CYRILLIC SMALL LETTER O)`, 0x10ffff: "U+10FFFF",
	} {
		if got := Describe(r); got != want {
			t.Errorf("Describe(%U) = %s, want %s", r, got, want)
		}
	}
}
