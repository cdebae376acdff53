// Package spelling works out what a name or a word was meant to be.
package spelling

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// Latin letters that do not decompose into a base letter and a mark.
var transliterations = map[rune]string{
	'ß': "ss", 'æ': "ae", 'Æ': "AE", 'œ': "oe", 'Œ': "OE", 'ø': "o", 'Ø': "O", 'đ': "d", 'Đ': "D",
	'ð': "d", 'þ': "th", 'ł': "l", 'Ł': "L", 'ı': "i", 'ɡ': "g", '−': "-", '·': ".", '。': ".", '•': ".",
}

// Cyrillic and Greek letters, each above the ASCII letter that it looks like.
var (
	foreignLetters = []rune("аеорсухіјѕԁһԛԝкАВЕКМНОРСТХУІЈЅοανιρυκΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")
	asciiLetters   = []rune("aeopcyxijsdhqwkABEKMHOPCTXYIJSoavipukABEZHIKMNOPTYX")
)

// Legal returns the name that the broker would accept and the writer clearly
// meant, or "" if there is none.
func Legal(name string) string {
	// A word all in Cyrillic is Russian, not a disguise.
	disguised := strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
	var out strings.Builder
	var gap rune // The separator owed before the next character.
	for _, r := range strings.TrimFunc(name, isLeftOver) {
		switch {
		case glyph.IsSpace(r):
			gap = max(gap, '-')
		case r == '/' || r == ':' || r == '\\' || r == '|':
			gap = '.'
		case glyph.IsInvisible(r):
		default:
			piece := asciiFor(r, disguised)
			if gap != 0 && out.Len() > 0 && !endsInSeparator(out.String()) && !endsInSeparator(piece) {
				out.WriteRune(gap)
			}
			gap = 0
			out.WriteString(piece)
		}
	}
	legal := out.String()
	if topic.Validate(legal) != nil {
		return ""
	}
	return legal
}

// IsIllegal reports whether the broker refuses a character in a topic's name.
func IsIllegal(r rune) bool { return !topic.IsLegalRune(r) }

// HasIllegal reports whether text contains such a character.
func HasIllegal(text string) bool { return strings.ContainsFunc(text, IsIllegal) }

// isLeftOver reports whether r is often left at an end of a pasted name.
func isLeftOver(r rune) bool {
	return glyph.IsSpace(r) || glyph.IsInvisible(r) || strings.ContainsRune("\"'`“”‘’,;", r)
}

func asciiFor(r rune, disguised bool) string {
	if topic.IsLegalRune(r) {
		return string(r)
	}
	var out strings.Builder
	for _, part := range norm.NFKD.String(string(r)) {
		switch latin, known := transliterations[part]; {
		case known:
			out.WriteString(latin)
		case unicode.Is(unicode.Mn, part):
		case unicode.Is(unicode.Pd, part):
			out.WriteByte('-')
		case disguised:
			out.WriteRune(unmask(part))
		default:
			out.WriteRune(part)
		}
	}
	return out.String()
}

func unmask(r rune) rune {
	for i, foreign := range foreignLetters {
		if r == foreign {
			return asciiLetters[i]
		}
	}
	return r
}

func endsInSeparator(text string) bool { return text != "" && IsSeparator(rune(text[len(text)-1])) }
