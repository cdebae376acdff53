package pattern

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// parseRE2 returns the pattern in a form that can be put inside a group. RE2/J
// is a port of Go's engine, from before Go learnt a few more spellings.
func parseRE2(expr string) (string, error) {
	_, err := syntax.Parse(expr, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return "", describeRE2(expr, fault)
	}
	named, inClass, unclosedQuote := map[string]bool{}, false, false
	for _, at := range re2Token().FindAllStringIndex(expr, -1) {
		switch token := expr[at[0]:at[1]]; {
		case strings.HasPrefix(token, `\Q`):
			unclosedQuote = !strings.HasSuffix(token, `\E`)
		case strings.HasPrefix(token, `\p`), strings.HasPrefix(token, `\P`):
			if name := strings.Trim(token[2:], "{^}"); !isRE2Class(name) {
				return "", &SyntaxError{at[0], "RE2 has no character class named " + glyph.Quote(name)}
			}
		case inClass && strings.HasPrefix(token, "[:"):
		case token[0] == '[' && !inClass:
			inClass = !strings.HasPrefix(token, "[:")
		case token[0] != '\\' && strings.HasSuffix(token, "]"):
			inClass = false
		case inClass:
		case token == "(?<":
			return "", &SyntaxError{at[0], "the RE2/J of Kafka 4.0 accepts a named group only as (?P<name>...)"}
		case strings.HasPrefix(token, "(?P<"):
			if named[token] {
				return "", &SyntaxError{at[0], "two groups are named " + glyph.Quote(token[len("(?P<"):])}
			}
			named[token] = true
		}
	}
	if unclosedQuote {
		expr += `\E`
	}
	return expr, nil
}

var re2Token = lazy.Regexp(`(?s)\\Q.*?(?:\\E|\z)|\\[pP](?:\{.*?\}|.)|\\.|\[:\^?[a-z]+:\]|\[\^?\]?|\]|\(\?<|\(\?P<\w+`)

func isRE2Class(name string) bool {
	return name == "Any" || unicode.Scripts[name] != nil || unicode.Categories[name] != nil && name != "LC" && name != "Cn"
}

func describeRE2(expr string, fault *syntax.Error) error {
	if fault.Code == syntax.ErrLarge || fault.Code == syntax.ErrNestingDepth {
		return errTooLarge()
	}
	if _, err := syntax.Parse("a"+fault.Expr, syntax.Perl); fault.Code == syntax.ErrInvalidRepeatSize && err == nil {
		return errTooLarge() // Only Go limits the product of nested counts.
	}
	refusal := &SyntaxError{max(strings.Index(expr, fault.Expr), 0), fmt.Sprintf("%s: %s", fault.Code, glyph.Visible(fault.Expr))}
	for _, opening := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.HasPrefix(fault.Expr, opening) {
			refusal.Reason = "RE2 has no lookahead or lookbehind"
		}
	}
	switch fault.Code {
	case syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrTrailingBackslash, syntax.ErrMissingRepeatArgument:
		// Go does not place these faults, and Java's parser does.
		refusal.Reason = fault.Code.String()
		_, err := parseJava(expr)
		if placed, ok := errors.AsType[*SyntaxError](err); ok {
			refusal.Offset = placed.Offset
		}
	default:
	}
	return refusal
}
