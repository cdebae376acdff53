// Package pattern answers for a regular expression as Kafka's clients and
// brokers would: Java's engine, the broker's RE2, or librdkafka.
//
// A pattern is parsed into a tree. A name in printable ASCII, as every legal
// name is, is then matched by a short cut or by Go's linear-time engine. What
// those cannot express is left to a backtracker that counts its steps.
package pattern

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Dialect is a syntax and a way of matching.
type Dialect uint8

// The dialects.
const (
	Java       Dialect = iota // java.util.regex, on the whole name.
	RE2                       // RE2/J on the broker, on the whole name.
	Librdkafka                // A name, or after "^" a POSIX search.
)

// Dialects lists every dialect.
func Dialects() []Dialect { return []Dialect{Java, RE2, Librdkafka} }

// String returns the dialect as a flag spells it.
func (d Dialect) String() string { return strings.ToLower(d.Title()) }

// Title returns the dialect as a sentence spells it.
func (d Dialect) Title() string { return [...]string{"Java", "RE2", "librdkafka"}[d] }

// SyntaxError says why a dialect refuses a pattern. Offset counts bytes, and
// is the pattern's length if the fault is that it ends.
type SyntaxError struct {
	Offset int
	Reason string
}

func (e *SyntaxError) Error() string { return e.Reason }

// Mark returns the character of expr that is at fault.
func (e *SyntaxError) Mark(expr string) inventory.Range {
	if _, size := utf8.DecodeRuneInString(expr[e.Offset:]); size > 0 {
		return inventory.Range{Start: e.Offset, End: e.Offset + size}
	}
	_, size := utf8.DecodeLastRuneInString(expr)
	return inventory.Range{Start: len(expr) - size, End: len(expr)}
}

// UnsupportedError is a pattern that may be valid, and whose meaning cannot
// be worked out.
type UnsupportedError struct{ Reason string }

func (e *UnsupportedError) Error() string { return e.Reason }

// ErrTooSlow is the error of a match that was given up.
var ErrTooSlow = errors.New("matching takes too long")

const (
	maxPatternBytes = 1 << 18
	// A step takes about stepTime. One name may cost stepsPerName. What names
	// cost beyond their allowance adds up, to at most stepsPerPattern.
	stepTime        = 20 * time.Nanosecond
	stepsPerName    = 5_000_000
	stepsPerPattern = 150_000_000
	// largeProgram is the size from which even linear time is worth counting.
	largeProgram = 256
)

func allowance(name string) int { return min(32*(len(name)+8), stepsPerName) }

// Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	expr    string
	dialect Dialect
	// tree is nil for RE2, which is all in linear.
	tree   *tree
	shapes []shape
	// program and linear are nil if the pattern is beyond RE2.
	program *syntax.Prog
	linear  *regexp.Regexp
	// needle is text that every match contains, which rules most names out cheaply.
	needle string
	spent  atomic.Int64
}

// Compile reads a pattern. The error is a *SyntaxError or an *UnsupportedError.
func Compile(expr string, dialect Dialect) (*Pattern, error) {
	if len(expr) > maxPatternBytes {
		return nil, &UnsupportedError{"the pattern is too long to check"}
	}
	p := &Pattern{expr: expr, dialect: dialect}
	if dialect == RE2 {
		source, err := parseRE2(expr)
		if err != nil {
			return nil, err
		}
		if !p.compileLinear(source) {
			return nil, errTooLarge()
		}
		return p, nil
	}
	parse := parseJava
	if dialect == Librdkafka {
		parse = parseLibrdkafka
	}
	var err error
	p.tree, err = parse(expr)
	if err != nil {
		return nil, err
	}
	p.shapes = shapesOf(p.tree.root)
	if source := new(strings.Builder); p.tree.root.translate(source) {
		p.compileLinear(source.String())
	}
	return p, nil
}

func errTooLarge() error { return &UnsupportedError{"the pattern is too large to check"} }

func (p *Pattern) compileLinear(source string) bool {
	source = `\A(?:` + source + `)\z`
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return false
	}
	p.linear, err = regexp.Compile(source)
	if err == nil {
		p.needle = longestLiteral(parsed)
		p.program, err = syntax.Compile(parsed.Simplify())
	}
	return err == nil
}

func longestLiteral(re *syntax.Regexp) (longest string) {
	switch re.Op {
	case syntax.OpLiteral:
		// The replacement character also matches a byte that is not UTF-8.
		if re.Flags&syntax.FoldCase == 0 && !slices.Contains(re.Rune, utf8.RuneError) {
			return string(re.Rune)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range re.Sub {
			if literal := longestLiteral(part); len(literal) > len(longest) {
				longest = literal
			}
		}
	default:
	}
	return longest
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.expr }

// Matches reports whether the pattern selects a name. The error is ErrTooSlow.
func (p *Pattern) Matches(name string) (bool, error) {
	if p.tree == nil || isPrintable(name) {
		if p.shapes != nil {
			return anyFits(p.shapes, name), nil
		}
		if p.linear != nil {
			return p.matchLinear(name)
		}
	}
	m := p.newMatcher(name)
	matched := m.match(p.tree.root, 0, func(end int) bool { return end == len(m.text) })
	if err := p.checkBudget(m, name); err != nil {
		return false, err
	}
	return matched, nil
}

func (p *Pattern) matchLinear(name string) (bool, error) {
	if !strings.Contains(name, p.needle) {
		return false, nil
	}
	if len(p.program.Inst) < largeProgram {
		return p.linear.MatchString(name), nil
	}
	if p.spent.Load() > stepsPerPattern {
		return false, ErrTooSlow
	}
	start := time.Now()
	matched := p.linear.MatchString(name)
	p.charge(int(time.Since(start)/stepTime), name)
	return matched, nil
}

func (p *Pattern) charge(steps int, name string) {
	if excess := steps - allowance(name); excess > 0 {
		p.spent.Add(int64(excess))
	}
}

func isPrintable(name string) bool {
	for i := range len(name) {
		if name[i] < ' ' || name[i] > '~' {
			return false
		}
	}
	return true
}
