//go:build nocharacternames

package glyph

// UnicodeName must be set by a program that leaves out the table of names, as
// the page's first engine does.
var UnicodeName func(rune) string

func unicodeName(r rune) string { return UnicodeName(r) }
