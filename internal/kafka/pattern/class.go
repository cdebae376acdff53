package pattern

import (
	"slices"
	"strings"
	"unicode"
)

// class is a set of characters.
type class func(rune) bool

func among(members string) class {
	return func(r rune) bool { return strings.ContainsRune(members, r) }
}

func between(low, high rune) class { return func(r rune) bool { return low <= r && r <= high } }

func in(tables ...*unicode.RangeTable) class {
	return func(r rune) bool { return unicode.In(r, tables...) }
}

func not(c class) class { return func(r rune) bool { return !c(r) } }

func union(classes ...class) class {
	return func(r rune) bool { return slices.ContainsFunc(classes, func(c class) bool { return c(r) }) }
}

func anything(rune) bool     { return true }
func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func isUpper(r rune) bool    { return 'A' <= r && r <= 'Z' }
func isAlpha(r rune) bool    { return isUpper(r) || 'a' <= r && r <= 'z' }
func isAlnum(r rune) bool    { return isAlpha(r) || isDigit(r) }
func isWord(r rune) bool     { return isAlnum(r) || r == '_' }
func isHex(r rune) bool      { return isDigit(r) || isAlpha(r) && lowerASCII(r) <= 'f' }
func isSpace(r rune) bool    { return r == ' ' || '\t' <= r && r <= '\r' }
func isLineEnd(r rune) bool  { return r == '\n' || r == '\r' || r == 0x85 || r == 0x2028 || r == 0x2029 }
func isVertical(r rune) bool { return isLineEnd(r) || r == '\v' || r == '\f' }

func exactly(r rune) rune { return r }

func lowerASCII(r rune) rune {
	if isUpper(r) {
		return r - 'A' + 'a'
	}
	return r
}

// posixClass returns a class of the C locale by its name in lower case, or nil.
func posixClass(name string) class {
	switch name {
	case "alnum":
		return isAlnum
	case "alpha":
		return isAlpha
	case "blank":
		return among(" \t")
	case "cntrl":
		return union(between(0, 0x1f), among("\x7f"))
	case "digit":
		return isDigit
	case "graph":
		return between('!', '~')
	case "lower":
		return between('a', 'z')
	case "print":
		return between(' ', '~')
	case "punct":
		return func(r rune) bool { return '!' <= r && r <= '~' && !isAlnum(r) }
	case "space":
		return isSpace
	case "upper":
		return isUpper
	case "xdigit":
		return isHex
	}
	return nil
}
