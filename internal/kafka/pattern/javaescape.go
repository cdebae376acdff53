package pattern

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// escape reads what follows a backslash outside a class.
func (p *javaParser) escape(start int) *node {
	switch r := p.nextRaw(); r {
	case 'A', 'G':
		return textStart()
	case 'z':
		return textEnd()
	case 'Z':
		return lineEnd(p.lineEnds(), false)
	case 'b':
		if p.raw(0) == '{' && p.raw(1) == 'g' {
			p.giveUp(`the grapheme boundary \b{g}`)
		}
		return wordBoundary()
	case 'B':
		return noWordBoundary()
	case 'X':
		p.giveUp(`the grapheme cluster \X`)
		return nil
	case 'R':
		return &node{op: opChoice, subs: []*node{sequence(char(among("\r")), char(among("\n"))), char(isVertical)}}
	case 'k':
		if !p.accept('<') {
			p.fail(start, `\k must be followed by a group's name, as in \k<name>`)
		}
		name := p.groupName()
		if p.names[name] == 0 {
			p.fail(start, "no group before this is named %q", name)
		}
		return &node{op: opBackreference, group: p.names[name], fold: p.fold()}
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		group := int(r - '0')
		for isDigit(p.peek()) && group*10+int(p.peek()-'0') <= p.groups {
			group = group*10 + int(p.next()-'0')
		}
		return &node{op: opBackreference, group: group, fold: p.fold()}
	default:
		if c := p.escapedClass(r, start); c != nil {
			return char(c)
		}
		return char(p.literal(p.escapedRune(r, start)))
	}
}

// escapedClass returns the class that a backslash and r mean, or nil.
func (p *javaParser) escapedClass(r rune, start int) class {
	var c class
	switch lowerASCII(r) {
	case 'd':
		c = p.posix("Digit")
	case 's':
		c = p.posix("Space")
	case 'w':
		c = isWord
		if p.flags.has('U') {
			c = isUnicodeWord
		}
	case 'h':
		c = union(among("\t\u180e"), in(unicode.Zs))
	case 'v':
		c = isVertical
	case 'p':
		c = p.property(start)
	default:
		return nil
	}
	if isUpper(r) {
		return not(c)
	}
	return c
}

// escapedRune returns the one character that a backslash and r mean.
func (p *javaParser) escapedRune(r rune, start int) rune {
	if i := strings.IndexRune("aefnrtv", r); i >= 0 {
		return rune("\a\x1b\f\n\r\t\v"[i])
	}
	switch r {
	case endOfPattern:
		p.fail(start, lastBackslash)
	case '0':
		return p.octal(start)
	case 'c':
		if p.peek() == endOfPattern {
			p.fail(start, `\c must be followed by a character`)
		}
		return p.next() ^ 64
	case 'x':
		if !p.accept('{') {
			return p.hex(start, string([]rune{p.next(), p.next()}))
		}
		if digits := p.run(isHex); p.accept('}') {
			return p.hex(start, digits)
		}
		return p.hex(start, "")
	case 'u':
		return p.utf16(start)
	case 'N':
		if p.peek() == '{' {
			p.giveUp(`a character given by its name, \N{...},`)
		}
	}
	if isAlnum(r) {
		p.fail(start, `\%c is not an escape that Java allows here`, r)
	}
	return r
}

func (p *javaParser) octal(start int) rune {
	code, digits := rune(0), 0
	for ; digits < 3 && code < 0o40 && '0' <= p.peek() && p.peek() <= '7'; digits++ {
		code = code*8 + p.next() - '0'
	}
	if digits == 0 {
		p.fail(start, `\0 must be followed by octal digits`)
	}
	return code
}

func (p *javaParser) hex(start int, digits string) rune {
	code, err := strconv.ParseUint(digits, 16, 31)
	if err != nil || code > unicode.MaxRune {
		p.fail(start, `the escape must give a character in hexadecimal, as \x2e, \x{2e} and \u002e do`)
		return 0
	}
	return rune(code)
}

func (p *javaParser) utf16(start int) rune {
	unit := func() rune { return p.hex(start, string([]rune{p.next(), p.next(), p.next(), p.next()})) }
	high := unit()
	after := p.at
	if utf16.IsSurrogate(high) && p.accept('\\') && p.accept('u') {
		if r := utf16.DecodeRune(high, unit()); r != unicode.ReplacementChar {
			return r
		}
	}
	p.at = after
	return high
}

// fold returns what makes two characters equal under the present flags.
func (p *javaParser) fold() func(rune) rune {
	switch {
	case !p.flags.has('i'):
		return exactly
	case p.flags.has('u'):
		return func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }
	}
	return lowerASCII
}

func (p *javaParser) literal(want rune) class {
	fold := p.fold()
	want = fold(want)
	return func(r rune) bool { return fold(r) == want }
}
