package glyph

import (
	"io"
	"strings"
	"testing"
)

func TestGuardLog(t *testing.T) {
	for text, want := range map[string]string{
		"::error::x\n \t::stop::":      ":<U+003A>error::x\n \t:<U+003A>stop::",
		"a\r::b":                       "a\r:<U+003A>b",
		"a ###[error] ##vso[task.x]":   "a ###<U+005B>error] ##vso<U+005B>task.x]",
		"a::b\n: :\n:\n:\n#[ ## [::1]": "a::b\n: :\n:\n:\n#[ ## [::1]",
	} {
		for cut := range len(text) {
			var got strings.Builder
			guard := GuardLog(&got)
			first, _ := io.WriteString(guard, text[:cut])
			second, _ := io.WriteString(guard, text[cut:])
			if got.String() != want || first+second != len(text) {
				t.Errorf("%q cut at %d: got %q and a count of %d, want %q", text, cut, &got, first+second, want)
			}
		}
	}
}
