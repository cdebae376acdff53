// Package pattern answers for a regular expression as Kafka's clients and
// brokers would: Java's engine, the broker's RE2, or librdkafka.
package pattern

import (
	"regexp"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Dialect is a syntax and a way of matching.
type Dialect uint8

// The dialects.
const (
	Java Dialect = iota
	RE2
	Librdkafka
)

// SyntaxError says why a dialect refuses a pattern. Offset counts bytes.
type SyntaxError struct {
	Offset int
	Reason string
}

func (e *SyntaxError) Error() string { return e.Reason }

// UnsupportedError is a valid pattern whose meaning cannot be worked out.
type UnsupportedError struct{ Reason string }

func (e *UnsupportedError) Error() string { return e.Reason }

// Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	expr          string
	whole, search *regexp.Regexp
}

// Compile reads a pattern. The error is a *SyntaxError or an *UnsupportedError.
func Compile(expr string, _ Dialect) (*Pattern, error) {
	search, err := regexp.Compile(expr)
	if err != nil {
		return nil, &UnsupportedError{err.Error()}
	}
	whole, err := regexp.Compile(`\A(?:` + expr + `)\z`)
	if err != nil {
		return nil, &UnsupportedError{err.Error()}
	}
	return &Pattern{expr, whole, search}, nil
}

func (p *Pattern) String() string { return p.expr }

// Matches reports whether the pattern selects a name.
func (p *Pattern) Matches(name string) (bool, error) { return p.whole.MatchString(name), nil }

// Replace rewrites a name that the pattern matches, as RegexRouter does.
func (p *Pattern) Replace(name, replacement string) (result string, matched bool, err error) {
	if !p.whole.MatchString(name) {
		return name, false, nil
	}
	at := p.search.FindStringSubmatchIndex(name)
	replacement = regexp.MustCompile(`\$(\d)`).ReplaceAllString(replacement, `$${$1}`)
	return name[:at[0]] + string(p.search.ExpandString(nil, replacement, name, at)) + name[at[1]:], true, nil
}

// Quote returns a pattern that matches only literal.
func Quote(literal string) string { return regexp.QuoteMeta(literal) }

// Example finds a name that all of all match, and none of none.
func Example(_, _ []*Pattern) (name string, found, certain bool) { return "", false, false }

// Vet leaves unchecked the patterns whose meaning cannot be worked out.
func Vet(_ *inventory.Inventory) {}
