package pattern

import (
	"slices"
	"unicode"
)

// class reads what follows a "[".
func (p *javaParser) class(start int) class {
	negated := p.raw(0) == '^' && p.accept('^')
	c := p.intersection(start)
	p.next()
	if negated {
		return not(c)
	}
	return c
}

// intersection reads the unions that "&&" joins, up to the "]".
func (p *javaParser) intersection(start int) class {
	defer p.nest()()
	var operands, members []class
	for {
		r := p.peek()
		at := p.at
		switch {
		case r == endOfPattern:
			p.fail(start, unclosedClass)
			return anything
		case r == ']' && len(operands)+len(members) > 0, r == '&' && p.raw(1) == '&':
			if len(members) == 0 {
				p.giveUp(`"&&" with nothing on one side`)
			}
			operands = append(operands, union(members...))
			members = nil
			if r == ']' {
				return func(r rune) bool { return !slices.ContainsFunc(operands, func(c class) bool { return !c(r) }) }
			}
			p.at += len("&&")
		case r == '&' && (len(operands) > 0 || p.spaced):
			p.giveUp(`a single "&" at this place in a class`)
		case p.accept('['):
			members = append(members, p.class(at))
		case len(operands) > 0:
			// Java reads all the rest as one member: [a&&[b]c&&d] is [a&&[b][c&&d]].
			members = append(members, p.intersection(start))
		default:
			members = append(members, p.member())
		}
	}
}

// member reads a character, a range or an escaped class.
func (p *javaParser) member() class {
	start := p.at
	low := p.next()
	if low == '\\' {
		letter := p.nextRaw()
		if letter != 'v' || p.raw(0) != '-' { // In a range, \v is the vertical tab alone.
			if c := p.escapedClass(letter, start); c != nil {
				return c
			}
		}
		low = p.escapedRune(letter, start)
	}
	if p.peek() != '-' || p.raw(1) == '[' || p.raw(1) == ']' {
		return p.literal(low)
	}
	p.next()
	high := p.next()
	if high == '\\' {
		at := p.at - 1
		high = p.escapedRune(p.nextRaw(), at)
	}
	if high < low {
		p.fail(start, backwardRange)
	}
	within := between(low, high)
	if !p.flags.has('i') {
		return within
	}
	fold, beyondASCII := p.fold(), p.flags.has('u')
	return func(r rune) bool {
		return within(r) || (beyondASCII || isAlpha(r)) && (within(unicode.ToUpper(r)) || within(fold(r)))
	}
}
