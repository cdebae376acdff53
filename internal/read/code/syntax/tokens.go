package syntax

import (
	"strings"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	numberToken
	signToken
	regexToken
	// A stringToken is the content of a string, or one literal part of a template.
	stringToken
	// An openToken is a bracket. Its shape is "(", "[", "{", templateShape or indentShape.
	openToken
	closeToken
)

const (
	// templateShape surrounds the parts of a string with interpolation. Each hole is in round brackets.
	templateShape = '"'
	// indentShape surrounds an indented block of Python.
	indentShape = '\t'
)

type token struct {
	kind  tokenKind
	shape byte
	// startsLine and spaced say what comes before the token.
	startsLine, spaced bool
	style              stringStyle
	start, end         int32
	// after is the index of the token that follows this one and, for a bracket, all that it contains.
	after int32
}

type tokenizer struct {
	*grammar
	language Language
	text     string
	at       int
	tokens   []token
	// open has the indexes of the brackets that are not closed yet, and indents the widths of Python's blocks.
	open, indents      []int
	startsLine, spaced bool
	tooDeep            bool
}

// IsWordByte reports whether a byte can be a part of an identifier.
func IsWordByte(c byte) bool { return wordBytes[c] }

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80
	}
	return table
}()

func (t *tokenizer) emit(kind tokenKind, start, end int) *token {
	t.tokens = append(t.tokens, token{
		kind: kind, startsLine: t.startsLine, spaced: t.spaced, start: int32(start), end: int32(end), after: int32(len(t.tokens) + 1),
	})
	t.startsLine = false
	t.spaced = false
	return &t.tokens[len(t.tokens)-1]
}

func (t *tokenizer) take(kind tokenKind, length int) {
	t.emit(kind, t.at, t.at+length)
	t.at += length
}

func (t *tokenizer) push(shape byte) {
	if len(t.open) == maxDepth {
		t.tooDeep = true
		t.at = len(t.text)
	}
	t.open = append(t.open, len(t.tokens))
	t.emit(openToken, t.at, t.at).shape = shape
}

// closeTo closes brackets until only depth of them are open.
func (t *tokenizer) closeTo(depth int) {
	for len(t.open) > depth {
		t.emit(closeToken, t.at, t.at)
		t.tokens[t.open[len(t.open)-1]].after = int32(len(t.tokens))
		t.open = t.open[:len(t.open)-1]
	}
}

// closeBracket also closes the few brackets that were left open inside. A stray bracket is dropped.
func (t *tokenizer) closeBracket(shape byte, floor int) bool {
	for depth := len(t.open) - 1; depth >= max(floor, len(t.open)-3); depth-- {
		if t.tokens[t.open[depth]].shape == shape {
			t.closeTo(depth)
			return true
		}
	}
	return false
}

// scan reads to the end of the text or, inside a string's hole, to the brace that ends the hole.
func (t *tokenizer) scan(inHole bool) {
	floor := len(t.open)
	for t.at < len(t.text) {
		c := t.text[t.at]
		switch {
		case c == '\n':
			t.at++
			t.startsLine = true
			t.spaced = true
			if t.language == Python && len(t.open) == len(t.indents) {
				t.indent()
			}
		case c <= ' ':
			t.at++
			t.spaced = true
		case c == '\\' && strings.HasPrefix(t.text[t.at:], "\\\n"):
			t.at += 2
		case c == '(' || c == '[' || c == '{':
			t.push(c)
			t.at = min(t.at+1, len(t.text))
		case c == ')' || c == ']' || c == '}':
			closed := t.closeBracket("([{"[strings.IndexByte(")]}", c)], max(floor, len(t.indents)))
			t.at++
			if !closed && inHole && c == '}' {
				return
			}
		case c == '#' && t.hashComments && !inHole, c == '/' && t.slashComments && strings.HasPrefix(t.text[t.at:], "//"):
			t.at = t.lineEnd()
		case c == '/' && t.slashComments && strings.HasPrefix(t.text[t.at:], "/*"):
			t.blockComment()
		default:
			t.operand(c)
		}
	}
}

func (t *tokenizer) lineEnd() int {
	if length := strings.IndexByte(t.text[t.at:], '\n'); length >= 0 {
		return t.at + length
	}
	return len(t.text)
}

func (t *tokenizer) blockComment() {
	t.spaced = true
	t.at += 2
	for depth := 1; depth > 0 && t.at < len(t.text); t.at++ {
		switch rest := t.text[t.at:]; {
		case strings.HasPrefix(rest, "*/"):
			depth--
			t.at++
		case t.nestedComments && strings.HasPrefix(rest, "/*"):
			depth++
			t.at++
		}
	}
}

// indent opens or closes Python's blocks at the start of a line.
func (t *tokenizer) indent() {
	start := t.at
	for t.at < len(t.text) && (t.text[t.at] == ' ' || t.text[t.at] == '\t') {
		t.at++
	}
	if t.at == len(t.text) || t.text[t.at] == '\n' || t.text[t.at] == '#' {
		return
	}
	width := t.at - start
	for len(t.indents) > 0 && width < t.indents[len(t.indents)-1] {
		t.indents = t.indents[:len(t.indents)-1]
		t.closeTo(len(t.indents))
	}
	if width > 0 && (len(t.indents) == 0 || width > t.indents[len(t.indents)-1]) {
		t.indents = append(t.indents, width)
		t.push(indentShape)
	}
	t.startsLine = true
}

func (t *tokenizer) operand(c byte) {
	style, opening := t.stringStart()
	if opening > 0 {
		t.at += opening
		t.quoted(style)
		return
	}
	rest := t.text[t.at:]
	switch {
	case IsWordByte(c), t.language == JavaScript && (c == '$' || c == '#'):
		length := 1
		for length < len(rest) && (IsWordByte(rest[length]) || rest[length] == '$') {
			length++
		}
		kind := wordToken
		if c >= '0' && c <= '9' {
			kind = numberToken
		}
		t.take(kind, length)
	case c == '\'':
		t.character(rest)
	case c == '/' && t.language == JavaScript && t.expectsOperand():
		t.regex(rest)
	default:
		t.take(signToken, signLength(rest))
	}
}

func (t *tokenizer) character(rest string) {
	from := 2
	if strings.HasPrefix(rest, `'\`) {
		from = 3
	}
	length := strings.IndexByte(rest[min(from, len(rest)):min(from+6, len(rest))], '\'')
	if length < 0 {
		t.take(signToken, 1)
		return
	}
	t.emit(stringToken, t.at+1, t.at+from+length)
	t.at += from + length + 1
}

func signLength(rest string) int {
	switch rest[:min(len(rest), 3)] {
	case "...", "===", "!==":
		return 3
	}
	switch rest[:min(len(rest), 2)] {
	case "=>", "->", "<-", ":=", "::", "==", "!=", "<=", ">=", "&&", "||", "??", "?.", "?:", "+=", "-=", "++", "--", "**", "!!":
		return 2
	}
	return 1
}

// expectsOperand tells the start of a regex from a division, and from the end of a JSX tag.
func (t *tokenizer) expectsOperand() bool {
	if len(t.tokens) == 0 {
		return true
	}
	last := t.tokens[len(t.tokens)-1]
	text := t.text[last.start:last.end]
	return last.kind == openToken || last.kind == signToken && text != "<" ||
		last.kind == wordToken && (text == "return" || text == "case")
}

const maxRegexBytes = 1000

func (t *tokenizer) regex(rest string) {
	inClass := false
	for i := 1; i < min(len(rest), maxRegexBytes) && rest[i] != '\n'; i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			t.emit(regexToken, t.at+1, t.at+i)
			t.at += i + 1
			for t.at < len(t.text) && IsWordByte(t.text[t.at]) {
				t.at++
			}
			return
		}
	}
	t.take(signToken, 1)
}
