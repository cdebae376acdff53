package pattern

import (
	"fmt"
	"strings"
)

const (
	endOfPattern = -1
	maxNesting   = 200
)

// scanner is what the parsers share. After a fault it reads as ended, so that
// a parser needs to look for the error only once.
type scanner struct {
	text []rune
	// offsets says where each character is written, and then the length.
	offsets []int
	at      int
	// spaced makes peek skip white space and comments.
	spaced  bool
	nesting int
	err     error
}

func (s *scanner) push(offset int, text string) {
	for _, r := range text {
		s.text = append(s.text, r)
		s.offsets = append(s.offsets, offset)
	}
}

// raw returns a character ahead, even white space.
func (s *scanner) raw(ahead int) rune {
	if s.err != nil || s.at+ahead >= len(s.text) {
		return endOfPattern
	}
	return s.text[s.at+ahead]
}

func (s *scanner) nextRaw() rune {
	r := s.raw(0)
	if r != endOfPattern {
		s.at++
	}
	return r
}

func (s *scanner) peek() rune {
	for inComment := false; s.spaced && s.raw(0) != endOfPattern; s.at++ {
		r := s.raw(0)
		inComment = r == '#' || inComment && !isLineEnd(r)
		if !inComment && !isSpace(r) {
			break
		}
	}
	return s.raw(0)
}

func (s *scanner) next() rune {
	s.peek()
	return s.nextRaw()
}

func (s *scanner) accept(r rune) bool { return s.peek() == r && s.nextRaw() == r }

// run reads all the characters that are in a class.
func (s *scanner) run(c class) string {
	var text strings.Builder
	for s.peek() != endOfPattern && c(s.peek()) {
		text.WriteRune(s.next())
	}
	return text.String()
}

func (s *scanner) fail(at int, format string, args ...any) {
	if s.err == nil {
		s.err = &SyntaxError{s.offsets[at], fmt.Sprintf(format, args...)}
	}
}

func (s *scanner) giveUp(what string) {
	if s.err == nil {
		s.err = &UnsupportedError{what + " cannot be checked"}
	}
}

// nest notes one more level of brackets, until the result is called.
func (s *scanner) nest() (leave func()) {
	s.nesting++
	if s.nesting > maxNesting {
		s.giveUp("nesting this deep")
	}
	return func() { s.nesting-- }
}

// choice reads alternatives until the pattern ends or ends says so. An item may be nil.
func (s *scanner) choice(item func() *node, ends func() bool) *node {
	defer s.nest()()
	options := []*node{sequence()}
	for s.peek() != endOfPattern && !ends() {
		if s.accept('|') {
			options = append(options, sequence())
		} else if n := item(); n != nil {
			last := options[len(options)-1]
			last.subs = append(last.subs, n)
		}
	}
	if len(options) == 1 {
		return options[0]
	}
	return &node{op: opChoice, subs: options}
}

// shortRepeat reads "?", "*" or "+", and returns nil if none is next.
func (s *scanner) shortRepeat(sub *node) *node {
	switch {
	case s.accept('?'):
		return repeat(sub, 0, 1)
	case s.accept('*'):
		return repeat(sub, 0, unbounded)
	case s.accept('+'):
		return repeat(sub, 1, unbounded)
	}
	return nil
}

// The faults that dialects share.
const (
	nothingToRepeat = `"%c" has nothing before it to repeat`
	unclosedGroup   = `this "(" is never closed`
	unclosedClass   = `this "[" is never closed`
	badCount        = `"{" must start a count, such as {2} or {1,3}`
	backwardCount   = "the count is too large, or its minimum is above its maximum"
	backwardRange   = "the character range is in reverse order, or has no end"
	lastBackslash   = "the pattern ends in a backslash"
)
