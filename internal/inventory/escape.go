package inventory

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// alignEscaped walks text beside its spelling in JSON, YAML, CSV, HCL or Java
// properties. Parsers give only the decoded text, and one walk serves them
// all. It returns nil if raw does not spell text.
func alignEscaped(raw, text string) []Range {
	written := make([]Range, len(text))
	at := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		length := spelling(raw[at:], text[i:], r)
		for length == 0 {
			layout := layoutLength(raw[at:])
			if layout == 0 {
				return nil
			}
			at += layout
			length = spelling(raw[at:], text[i:], r)
		}
		for ; size > 0; size-- {
			written[i] = Range{at, at + length}
			i++
		}
		at += length
	}
	if strings.Trim(raw[at:], " \t\n\\") != "" {
		return nil
	}
	return written
}

// layoutLength measures indentation or a line continuation at the start of raw.
func layoutLength(raw string) int {
	switch {
	case strings.HasPrefix(raw, "\\\n"):
		return 2
	case raw != "" && strings.IndexByte(" \t\n\f", raw[0]) >= 0:
		return 1
	}
	return 0
}

var shortEscapes = map[byte]rune{
	'n': '\n', 'r': '\r', 't': '\t', 'f': '\f', 'b': '\b', '0': 0, 'a': '\a', 'v': '\v', 'e': 0x1b,
	'_': 0xa0, 'N': 0x85, 'L': 0x2028, 'P': 0x2029,
}

// spelling returns how many bytes at the start of raw spell r, the first
// character of text, or 0.
func spelling(raw, text string, r rune) int {
	if len(raw) > 1 && raw[0] == '\\' && raw[1] != '\n' {
		if short, ok := shortEscapes[raw[1]]; ok && short == r {
			return 2
		}
		if length := numericEscape(raw, r); length > 0 {
			return length
		}
		if escaped, size := utf8.DecodeRuneInString(raw[1:]); escaped == r {
			return 1 + size
		}
	}
	first, size := utf8.DecodeRuneInString(raw)
	switch {
	case size == 0:
		return 0
	case first == r && (r == '\'' || r == '"') && leading(raw, raw[0]) > leading(text, raw[0]):
		return 2 // A doubled quote.
	case first == r, first == '\n' && r == ' ':
		return size
	}
	return 0
}

// leading counts a run of c. The cap keeps a long run from costing its square.
func leading(text string, c byte) int {
	count := 0
	for count < min(len(text), 64) && text[count] == c {
		count++
	}
	return count
}

func numericEscape(raw string, r rune) int {
	code, length := hexEscape(raw)
	if !utf16.IsSurrogate(code) {
		if code != r {
			return 0
		}
		return length
	}
	if low, more := hexEscape(raw[length:]); r != utf8.RuneError && utf16.DecodeRune(code, low) == r {
		return length + more
	}
	if r == utf8.RuneError {
		return length // Half a pair.
	}
	return 0
}

var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

func hexEscape(raw string) (code rune, length int) {
	if len(raw) < 2 || raw[0] != '\\' || len(raw) < 2+hexDigits[raw[1]] {
		return -1, 0
	}
	length = 2 + hexDigits[raw[1]]
	number, err := strconv.ParseUint(raw[2:length], 16, 31)
	if err != nil {
		return -1, 0
	}
	return rune(number), length
}
