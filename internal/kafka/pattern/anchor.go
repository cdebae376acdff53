package pattern

import "unicode"

// anchor is a test of a place between characters.
type anchor struct {
	// linear is the same test in Go's syntax, for a name that has one line.
	linear  string
	matches func(text []rune, at int) bool
}

func anchored(linear string, matches func(text []rune, at int) bool) *node {
	return &node{op: opAnchor, anchor: anchor{linear, matches}}
}

func textStart() *node { return anchored(`\A`, func(_ []rune, at int) bool { return at == 0 }) }

func textEnd() *node {
	return anchored(`\z`, func(text []rune, at int) bool { return at == len(text) })
}

func withinCRLF(text []rune, at int, ends class) bool {
	return ends('\r') && at > 0 && at < len(text) && text[at-1] == '\r' && text[at] == '\n'
}

// lineStart never matches at the end of the text, even of an empty one. So it is
// the start of a name with one line only if a character follows.
func lineStart(ends class) *node {
	return anchored("", func(text []rune, at int) bool {
		return at < len(text) && (at == 0 || ends(text[at-1]) && !withinCRLF(text, at, ends))
	})
}

// lineEnd matches at the end of every line, or only of the last.
func lineEnd(ends class, every bool) *node {
	return anchored(`\z`, func(text []rune, at int) bool {
		left := len(text) - at
		return left == 0 || ends(text[at]) && !withinCRLF(text, at, ends) &&
			(every || left == 1 || left == 2 && withinCRLF(text, at+1, ends))
	})
}

// wordEdge matches where test accepts whether a word lies before and after.
func wordEdge(linear string, test func(before, after bool) bool) *node {
	inWord := func(text []rune, at int) bool {
		return at >= 0 && at < len(text) && (text[at] == '_' || unicode.IsLetter(text[at]) || unicode.IsDigit(text[at]))
	}
	return anchored(linear, func(text []rune, at int) bool { return test(inWord(text, at-1), inWord(text, at)) })
}

func wordBoundary() *node {
	return wordEdge(`\b`, func(before, after bool) bool { return before != after })
}

func noWordBoundary() *node {
	return wordEdge(`\B`, func(before, after bool) bool { return before == after })
}
