package pattern

import (
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// property reads what follows \p.
func (p *javaParser) property(start int) class {
	name := string(p.next())
	if name == "{" {
		name = p.run(not(among("}")))
		if !p.accept('}') {
			p.fail(start, `this "\p{" is never closed`)
		}
	}
	c, exhaustive := p.lookUp(name)
	if c != nil {
		return c
	}
	if exhaustive {
		p.fail(start, "Java has no character class named %s", glyph.Quote(name))
	}
	p.giveUp("the character class " + glyph.Quote(name))
	return anything
}

// lookUp returns a named class, or else whether Java surely has none. Scripts
// and blocks grow with each release of Java.
func (p *javaParser) lookUp(name string) (c class, exhaustive bool) {
	if key, value, ok := strings.Cut(name, "="); ok {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(value), false
		case "blk", "block":
			return block(value), false
		case "gc", "general_category":
			return p.category(value), true
		}
		return nil, true
	}
	if rest, ok := strings.CutPrefix(name, "In"); ok {
		return block(rest), false
	}
	if rest, ok := strings.CutPrefix(name, "Is"); ok {
		for _, c := range []class{p.binaryProperty(rest), p.unicodePOSIX(rest), p.category(rest), script(rest)} {
			if c != nil {
				return c, true
			}
		}
		return nil, false
	}
	return p.posix(name), !strings.HasPrefix(name, "javaUnicodeIdentifier") && name != "javaMirrored"
}

// posix returns a class that (?U) widens to all of Unicode.
func (p *javaParser) posix(name string) class {
	if c := p.unicodePOSIX(name); c != nil && p.flags.has('U') {
		return c
	}
	return p.category(name)
}

func script(name string) class {
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return in(table)
		}
	}
	return nil
}

func block(name string) class {
	switch strings.ToLower(name) {
	case "basiclatin", "basic_latin", "basic latin":
		return between(0, unicode.MaxASCII)
	}
	return nil
}

// category looks up the names that Java spells in one way only.
func (p *javaParser) category(name string) class {
	if method, ok := strings.CutPrefix(name, "java"); ok {
		return p.characterMethod(method)
	}
	switch name {
	case "Lower", "Upper":
		if p.flags.has('i') {
			return isAlpha
		}
		fallthrough
	case "Alnum", "Alpha", "Blank", "Cntrl", "Digit", "Graph", "Print", "Punct", "Space", "XDigit":
		return posixClass(strings.ToLower(name))
	case "Lu", "Ll", "Lt":
		if p.flags.has('i') {
			return in(unicode.LC)
		}
	case "LD":
		return in(unicode.L, unicode.Nd)
	case "ASCII":
		return between(0, unicode.MaxASCII)
	case "L1":
		return between(0, unicode.MaxLatin1)
	case "all":
		return anything
	}
	if table := unicode.Categories[name]; table != nil {
		return in(table)
	}
	return nil
}

// characterMethod returns the class of java.lang.Character's "is" method.
func (p *javaParser) characterMethod(name string) class {
	ignorable := union(between(0, 8), between(0xe, 0x1b), between(0x7f, 0x9f), in(unicode.Cf))
	switch name {
	case "LowerCase", "UpperCase", "TitleCase", "Alphabetic", "Ideographic", "Letter":
		return p.binaryProperty(name)
	case "Digit":
		return in(unicode.Nd)
	case "Defined":
		return not(in(unicode.Cn))
	case "LetterOrDigit":
		return in(unicode.L, unicode.Nd)
	case "JavaIdentifierStart":
		return in(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
	case "JavaIdentifierPart":
		return union(in(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc, unicode.Nd, unicode.Mc, unicode.Mn), ignorable)
	case "IdentifierIgnorable":
		return ignorable
	case "SpaceChar":
		return in(unicode.Z)
	case "Whitespace":
		return func(r rune) bool {
			return isSpace(r) || 0x1c <= r && r <= 0x1f || unicode.Is(unicode.Z, r) && r != 0xa0 && r != 0x2007 && r != 0x202f
		}
	case "ISOControl":
		return in(unicode.Cc)
	}
	return nil
}

func isAlphabetic(r rune) bool { return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_Alphabetic) }

func isUnicodeWord(r rune) bool {
	return isAlphabetic(r) || unicode.In(r, unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control)
}

func (p *javaParser) binaryProperty(name string) class {
	cased := func(tables ...*unicode.RangeTable) class {
		if p.flags.has('i') {
			return in(unicode.LC, unicode.Other_Lowercase, unicode.Other_Uppercase)
		}
		return in(tables...)
	}
	switch strings.ToLower(name) {
	case "alphabetic":
		return isAlphabetic
	case "assigned":
		return not(in(unicode.Cn))
	case "control":
		return in(unicode.Cc)
	case "hexdigit", "hex_digit":
		return in(unicode.Nd, unicode.Hex_Digit)
	case "ideographic":
		return in(unicode.Ideographic)
	case "joincontrol", "join_control":
		return in(unicode.Join_Control)
	case "letter":
		return in(unicode.L)
	case "lowercase":
		return cased(unicode.Ll, unicode.Other_Lowercase)
	case "uppercase":
		return cased(unicode.Lu, unicode.Other_Uppercase)
	case "titlecase":
		return cased(unicode.Lt)
	case "punctuation":
		return in(unicode.P)
	case "whitespace", "white_space":
		return in(unicode.White_Space)
	case "word":
		return isUnicodeWord
	}
	return nil
}

func (p *javaParser) unicodePOSIX(name string) class {
	name = strings.ToLower(name)
	switch name {
	case "alnum":
		return union(isAlphabetic, in(unicode.Nd))
	case "blank":
		return union(among("\t"), in(unicode.Zs))
	case "digit":
		return in(unicode.Nd)
	case "graph":
		return not(in(unicode.Z, unicode.Cc, unicode.Cs, unicode.Cn))
	case "print":
		return not(in(unicode.Zl, unicode.Zp, unicode.Cc, unicode.Cs, unicode.Cn))
	}
	return p.binaryProperty(map[string]string{
		"alpha": "alphabetic", "cntrl": "control", "lower": "lowercase", "punct": "punctuation",
		"space": "whitespace", "upper": "uppercase", "xdigit": "hexdigit",
	}[name])
}
