package pattern

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// posixParser reads an extended regular expression as glibc does, which is
// what librdkafka calls unless it is built with its own engine.
type posixParser struct {
	scanner
	tree
	closed map[int]bool
}

const maxPOSIXCount = 0x7fff

func isLibrdkafkaRegex(expr string) bool { return strings.HasPrefix(expr, "^") }

func parseLibrdkafka(expr string) (*tree, error) {
	if !isLibrdkafkaRegex(expr) {
		name := sequence()
		for _, r := range expr {
			name.subs = append(name.subs, char(between(r, r)))
		}
		return &tree{root: name}, nil
	}
	p := &posixParser{closed: map[int]bool{}}
	for i, r := range expr {
		p.push(i, string(r))
	}
	p.offsets = append(p.offsets, len(expr))
	body, rest := p.choice(p.item, func() bool { return false }), repeat(char(anything), 0, unbounded)
	if body.op == opChoice { // The "^" anchors only the first alternative to the start.
		body = sequence(rest, body)
	}
	return &tree{root: sequence(body, rest), groups: p.groups}, p.err
}

// buildSyntax finds what librdkafka's own engine reads differently from the C library.
var buildSyntax = lazy.Regexp(`\\[^\\^$.|?*+()\[\]{}/wWsSbB1-9-]|\(\?|\[[^\]]*(\\|\[[:.=])|\[\^?\]|\{,`)

// buildCaveat says why a pattern's meaning depends on how librdkafka was built, or returns "".
func buildCaveat(expr string) string {
	if !isLibrdkafkaRegex(expr) || !buildSyntax().MatchString(expr) {
		return ""
	}
	return "librdkafka's built-in engine, which Windows builds use, can read this pattern differently from the C library"
}

func (p *posixParser) item() *node {
	n := p.atom()
	for stacked := 0; n.op != opAnchor; stacked++ {
		if stacked > maxNesting {
			p.giveUp("nesting this deep")
		}
		if repeated := p.shortRepeat(n); repeated != nil {
			n = repeated
		} else if p.peek() == '{' {
			n = p.counted(n)
		} else {
			break
		}
	}
	return n
}

func (p *posixParser) counted(n *node) *node {
	start := p.at
	p.next()
	low := p.run(isDigit)
	high := low
	hasComma := p.accept(',')
	if hasComma {
		high = p.run(isDigit)
	}
	if !p.accept('}') || low == "" && !hasComma {
		p.fail(start, badCount)
	}
	least, _ := strconv.Atoi(cmp.Or(low, "0")) // A number out of range comes back as the largest.
	most, _ := strconv.Atoi(cmp.Or(high, low, "0"))
	if most < least || most > maxPOSIXCount {
		p.fail(start, backwardCount)
	}
	if high == "" {
		most = unbounded
	}
	return repeat(n, least, most)
}

func (p *posixParser) atom() *node {
	start := p.at
	r := p.next()
	switch r {
	case '(':
		p.groups++
		n := &node{op: opGroup, group: p.groups}
		n.subs = []*node{p.choice(p.item, func() bool { return p.peek() == ')' })}
		if !p.accept(')') {
			p.fail(start, unclosedGroup)
		}
		p.closed[n.group] = true
		return n
	case '[':
		return char(p.bracket(start))
	case '\\':
		return p.escape(start)
	case '.':
		return char(anything)
	case '^':
		return textStart()
	case '$':
		return textEnd()
	case '?', '*', '+', '{':
		p.fail(start, nothingToRepeat, r)
	}
	return char(between(r, r))
}

func (p *posixParser) escape(start int) *node {
	r := p.next()
	switch r {
	case endOfPattern:
		p.fail(start, lastBackslash)
	case 'w':
		return char(isWord)
	case 'W':
		return char(not(isWord))
	case 's':
		return char(isSpace)
	case 'S':
		return char(not(isSpace))
	case 'b':
		return wordBoundary()
	case 'B':
		return noWordBoundary()
	case '<':
		return wordEdge("", func(before, after bool) bool { return !before && after })
	case '>':
		return wordEdge("", func(before, after bool) bool { return before && !after })
	case '`':
		return textStart()
	case '\'':
		return textEnd()
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		if !p.closed[int(r-'0')] {
			p.fail(start, "there is no group %c before this", r)
		}
		return &node{op: opBackreference, group: int(r - '0'), fold: exactly}
	}
	return char(between(r, r))
}

// bracket reads what follows a "[". A backslash in it is not an escape.
func (p *posixParser) bracket(start int) class {
	negated := p.accept('^')
	var members []class
	for len(members) == 0 || !p.accept(']') {
		at, low := p.at, p.next()
		switch {
		case low == endOfPattern:
			p.fail(start, unclosedClass)
			return anything
		case low == '[' && strings.ContainsRune(".=", p.peek()):
			p.giveUp("a collating element")
		case low == '[' && p.accept(':'):
			name := p.run(isAlpha)
			named := posixClass(name)
			members = append(members, named)
			if named == nil || !p.accept(':') || !p.accept(']') {
				p.fail(at, "POSIX has no character class written as %s", glyph.Quote(string(p.text[at:p.at])))
			}
		case low == '-' && len(members) > 0 && p.peek() != ']':
			p.fail(at, `a "-" must be first, last or within a range`)
		case p.peek() == '-' && p.raw(1) != ']':
			p.next()
			high := p.next()
			members = append(members, between(low, high))
			if high < low || high == '[' && p.peek() == ':' {
				p.fail(at, backwardRange)
			}
		default:
			members = append(members, between(low, low))
		}
	}
	if negated {
		return not(union(members...))
	}
	return union(members...)
}
