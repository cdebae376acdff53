package pattern

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// javaFlags is a set of the letters that (?i) and the like turn on.
type javaFlags uint8

const flagLetters = "idmsuxUc"

func (f javaFlags) has(letter rune) bool { return f&(1<<strings.IndexRune(flagLetters, letter)) != 0 }

type javaParser struct {
	scanner
	tree
	flags javaFlags
}

func parseJava(expr string) (*tree, error) {
	p := &javaParser{tree: tree{names: map[string]int{}}}
	p.unquote(expr)
	p.root = p.alternatives()
	if p.peek() == ')' {
		p.fail(p.at, `this ")" has no matching "("`)
	}
	parsed := p.tree
	return &parsed, p.err
}

// unquote loads the pattern with \Q...\E turned into single escapes. Java does
// so before it parses, which is why a quotation works even inside a class.
func (p *javaParser) unquote(expr string) {
	quoting, escaped, resume := false, false, 0
	for i, r := range expr {
		switch {
		case i < resume:
		case quoting && strings.HasPrefix(expr[i:], `\E`), !quoting && !escaped && strings.HasPrefix(expr[i:], `\Q`):
			quoting, resume = !quoting, i+2
		case !quoting:
			escaped = r == '\\' && !escaped
			p.push(i, string(r))
		case isDigit(r) && i == resume:
			p.push(i, `\x3`+string(r)) // It must not lengthen an escape before it.
		case isAlnum(r) || r > unicode.MaxASCII:
			p.push(i, string(r))
		default:
			p.push(i, `\`+string(r))
		}
	}
	p.offsets = append(p.offsets, len(expr))
}

func (p *javaParser) setFlags(flags javaFlags) { p.flags, p.spaced = flags, flags.has('x') }

func (p *javaParser) alternatives() *node {
	return p.choice(func() *node {
		if atom := p.atom(); atom != nil {
			return p.repeated(atom)
		}
		return nil
	}, func() bool { return p.peek() == ')' })
}

// atom returns nil for a group that only sets flags.
func (p *javaParser) atom() *node {
	if p.peek() == '{' {
		return sequence() // Java lets a count repeat nothing.
	}
	start := p.at
	switch r := p.next(); r {
	case '(':
		return p.group(start)
	case '[':
		return char(p.class(start))
	case '\\':
		return p.escape(start)
	case '.':
		if p.flags.has('s') {
			return char(anything)
		}
		return char(not(p.lineEnds()))
	case '^':
		if p.flags.has('m') {
			return lineStart(p.lineEnds())
		}
		return textStart()
	case '$':
		return lineEnd(p.lineEnds(), p.flags.has('m'))
	case '?', '*', '+':
		p.fail(start, nothingToRepeat, r)
		return nil
	default:
		return char(p.literal(r))
	}
}

func (p *javaParser) lineEnds() class {
	if p.flags.has('d') {
		return among("\n")
	}
	return isLineEnd
}

func (p *javaParser) repeated(atom *node) *node {
	n := p.shortRepeat(atom)
	if n == nil && p.peek() == '{' {
		n = p.counted(atom)
	}
	if n == nil {
		return atom
	}
	n.lazy = p.accept('?')
	n.possessive = !n.lazy && p.accept('+')
	return n
}

func (p *javaParser) counted(atom *node) *node {
	start := p.at
	p.next()
	if !isDigit(p.raw(0)) {
		p.fail(start, badCount)
	}
	number := func() int {
		n, err := strconv.ParseInt(p.run(isDigit), 10, 32)
		if err != nil {
			p.fail(start, backwardCount)
		}
		return int(n)
	}
	least := number()
	most := least
	if p.accept(',') {
		most = unbounded
		if isDigit(p.peek()) {
			most = number()
		}
	}
	if !p.accept('}') {
		p.fail(start, badCount)
	} else if most < least {
		p.fail(start, backwardCount)
	}
	return repeat(atom, least, most)
}

func (p *javaParser) group(start int) *node {
	outer, n := p.flags, &node{op: opGroup}
	switch {
	case !p.accept('?'):
		p.groups++
		n.group = p.groups
	case strings.ContainsRune("=!", p.raw(0)):
		n.op, n.negated = opAhead, p.next() == '!'
	case p.raw(0) == '>':
		p.next()
		n.op = opAtomic
	case p.raw(0) == '<':
		p.next()
		if strings.ContainsRune("=!", p.peek()) {
			n.op, n.negated = opBehind, p.next() == '!'
		} else {
			n.group = p.nameGroup()
		}
	default:
		p.readFlags()
		if p.accept(')') {
			return nil
		}
		if !p.accept(':') {
			p.fail(p.at, `"(?" must be followed by a flag or a kind of group that Java supports`)
		}
	}
	n.subs = []*node{p.alternatives()}
	if !p.accept(')') {
		p.fail(start, unclosedGroup)
	}
	p.setFlags(outer)
	if n.op == opBehind {
		p.measureBehind(n, start)
	}
	return n
}

func (p *javaParser) nameGroup() int {
	start := p.at
	name := p.groupName()
	if p.names[name] != 0 {
		p.fail(start, "two groups are named %q", name)
	}
	p.groups++
	p.names[name] = p.groups
	return p.groups
}

func (p *javaParser) groupName() string {
	if !isAlpha(p.peek()) {
		p.fail(p.at, "a group's name must start with a letter")
	}
	name := p.run(isAlnum)
	if !p.accept('>') {
		p.fail(p.at, `a group's name has only letters and digits, and ends with ">"`)
	}
	return name
}

func (p *javaParser) readFlags() {
	for on := true; ; p.next() {
		letter := p.peek()
		if on && letter == '-' {
			on = false
			continue
		}
		i := strings.IndexRune(flagLetters, letter)
		if i < 0 {
			return
		}
		flag := javaFlags(1) << i
		if letter == 'U' {
			flag |= 1 << strings.IndexRune(flagLetters, 'u')
		}
		if on {
			p.setFlags(p.flags | flag)
		} else {
			p.setFlags(p.flags &^ flag)
		}
		if p.flags.has('c') {
			p.giveUp("canonical equivalence, (?c),")
		}
	}
}

// measureBehind applies Java's limits on a lookbehind. Java adds up lengths in
// 32 bits, so an endless one works only in the plainest case.
func (p *javaParser) measureBehind(n *node, start int) {
	body := n.subs[0]
	if takesPart(body, hasNoLimit) {
		p.fail(start, "Java cannot determine the maximum length of this lookbehind")
	}
	n.min, n.max = body.width()
	if n.max < unbounded {
		return
	}
	varying := slices.DeleteFunc(flatten(nil, body), func(part *node) bool { return part.op == opChar || part.op == opAnchor })
	if only := varying[0]; len(varying) > 1 || only.op != opRepeat || only.subs[0].op != opChar ||
		only.lazy || only.possessive || only.min > 1 {
		p.giveUp("this lookbehind of unlimited length")
	}
}

// takesPart is like contains, and skips what is inside a lookaround.
func takesPart(n *node, test func(*node) bool) bool {
	return n.op != opAhead && n.op != opBehind &&
		(test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return takesPart(sub, test) }))
}

func hasNoLimit(n *node) bool {
	isLoop := n.op == opRepeat && n.subs[0].op == opGroup && !n.possessive && (n.min != 0 || n.max != 1)
	return n.op == opBackreference ||
		isLoop && takesPart(n.subs[0], func(sub *node) bool { return sub.op == opChoice || sub.op == opRepeat && sub.min != sub.max })
}
