package convention

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// portable returns a field's pattern as one that can be used inside a larger
// expression, and that matches only characters that a name may contain.
func portable(pattern string) (string, error) {
	if err := checkDialect(pattern); err != nil {
		return "", err
	}
	// A pattern always covers its whole field, so anchors at its ends say nothing.
	tree, err := syntax.Parse(strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$"), syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return "", fmt.Errorf("%s: %s", fault.Code, glyph.Quote(fault.Expr))
	}
	if err == nil {
		err = narrow(tree)
	}
	if err != nil {
		return "", err
	}
	if tree.Op == syntax.OpAlternate {
		return "(?:" + tree.String() + ")", nil
	}
	return tree.String(), nil
}

var repetition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\}`) })

// checkDialect refuses what RE2 and Java read differently, or one of them lacks.
func checkDialect(pattern string) error {
	inClass := false
	for i := 0; i < len(pattern); i++ {
		rest, fault := pattern[i:], ""
		next := rest[min(1, len(rest)):min(2, len(rest))]
		switch b := rest[0]; {
		case b == '\\':
			i++
			if next != "" && !strings.ContainsAny(next, `dDwW.-_\/+*?()[]{}|^`) {
				fault = `\` + next
			}
		case inClass && b == '[':
			fault = "[ inside [...]"
		case inClass && strings.HasPrefix(rest, "&&"):
			fault = "&& inside [...]"
		case inClass:
			inClass = b != ']'
		case b == '[':
			inClass = true
			if strings.HasPrefix(strings.TrimPrefix(rest[1:], "^"), "]") {
				fault = "[]"
			}
		case strings.HasPrefix(rest, "(?") && !strings.HasPrefix(rest, "(?:"):
			fault = rest[:min(3, len(rest))]
		case b == '{' && !repetition().MatchString(rest):
			fault = "a { that does not start a count such as {n,m}"
		case next == "+" && strings.ContainsAny(rest[:1], "*+?}"):
			fault = rest[:2]
		}
		if fault != "" {
			return fmt.Errorf(`%s is not supported; use only syntax that means the same in RE2 and Java: `+
				`text, [...], \d, \w, ".", groups, |, ?, *, + and {n,m}`,
				glyph.Visible(fault))
		}
	}
	return nil
}

var legalRanges = []rune{'-', '.', '0', '9', 'A', 'Z', '_', '_', 'a', 'z'}

// narrow cuts every class down to legal characters, and drops captures.
func narrow(tree *syntax.Regexp) error {
	for tree.Op == syntax.OpCapture {
		*tree = *tree.Sub[0]
	}
	switch tree.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		tree.Op, tree.Rune = syntax.OpCharClass, legalRanges
	case syntax.OpCharClass, syntax.OpNoMatch:
		var kept []rune
		for i := 0; i < len(tree.Rune); i += 2 {
			for j := 0; j < len(legalRanges); j += 2 {
				if low, high := max(tree.Rune[i], legalRanges[j]), min(tree.Rune[i+1], legalRanges[j+1]); low <= high {
					kept = append(kept, low, high)
				}
			}
		}
		tree.Rune = kept
		if kept == nil {
			return errors.New("one of its character classes has no character that is allowed in a topic name")
		}
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			if spelling.IsIllegal(r) {
				return fmt.Errorf("a topic name cannot contain %s", glyph.Describe(r))
			}
		}
	case syntax.OpBeginText, syntax.OpEndText:
		return errors.New("a pattern always matches the whole field, so remove ^ and $")
	default:
	}
	for _, sub := range tree.Sub {
		if err := narrow(sub); err != nil {
			return err
		}
	}
	return nil
}
