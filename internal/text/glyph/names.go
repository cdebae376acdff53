//go:build !nocharacternames

package glyph

import "golang.org/x/text/unicode/runenames"

func unicodeName(r rune) string { return runenames.Name(r) }
