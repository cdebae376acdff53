package sql

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

type tokenKind uint8

const (
	endOfStatement tokenKind = iota
	word
	quotedName
	stringLiteral
	symbol
)

// A token's range is without its quotes.
type token struct {
	inventory.Range
	kind tokenKind
	text string
}

func (t token) is(keyword string) bool {
	return (t.kind == word || t.kind == symbol) && strings.EqualFold(t.text, keyword)
}

func (t token) isName() bool { return t.kind == word || t.kind == quotedName }

// A statement is the tokens up to a semicolon.
type statement []token

// at returns the zero token beyond the end.
func (s statement) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

// eachStatement makes one pass over the text. The statement is only valid during the call.
func eachStatement(text string, visit func(statement)) {
	var tokens statement
	for at := 0; at < len(text); {
		var next token
		next, at = scan(text, at)
		switch {
		case next.is(";"):
			visit(tokens)
			tokens = tokens[:0]
		case next.kind != endOfStatement && len(tokens) < maxTokens:
			tokens = append(tokens, next)
		}
	}
	visit(tokens)
}

// scan returns the token at an offset, and the offset after it. Blanks and comments give the zero token.
func scan(text string, at int) (token, int) {
	rest := text[at:]
	switch first := rest[0]; {
	case first <= ' ':
		return token{}, at + 1
	case strings.HasPrefix(rest, "--"):
		return token{}, at + lengthThrough(rest, "\n")
	case strings.HasPrefix(rest, "/*"):
		return token{}, at + 2 + lengthThrough(rest[2:], "*/")
	case first == '\'' || first == '"' || first == '`':
		return scanQuoted(text, at)
	}
	length := wordLength(rest)
	kind := word
	if length == 0 {
		length = 1
		kind = symbol
	}
	return token{inventory.Range{Start: at, End: at + length}, kind, rest[:length]}, at + length
}

func lengthThrough(text, end string) int {
	if at := strings.Index(text, end); at >= 0 {
		return at + len(end)
	}
	return len(text)
}

// wordLength takes a variable or a template's action as a part of the word.
func wordLength(text string) (length int) {
	for length < len(text) {
		switch c, rest := text[length], text[length:]; {
		case strings.HasPrefix(rest, "${"):
			length += lengthThrough(rest, "}")
		case strings.HasPrefix(rest, "{{"):
			length += lengthThrough(rest, "}}")
		case c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z':
			length++
		default:
			return length
		}
	}
	return length
}

func scanQuoted(text string, at int) (token, int) {
	quote := text[at : at+1]
	end := at + 1
	for {
		length := strings.Index(text[end:], quote)
		if length < 0 {
			return token{}, len(text)
		}
		end += length
		if !strings.HasPrefix(text[end+1:], quote) {
			break
		}
		end += 2
	}
	kind := quotedName
	if quote == "'" {
		kind = stringLiteral
	}
	return token{inventory.Range{Start: at + 1, End: end}, kind, strings.ReplaceAll(text[at+1:end], quote+quote, quote)}, end + 1
}
