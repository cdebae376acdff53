package pattern

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// Reading is what the author of a pattern may have meant by it.
type Reading struct {
	*Pattern
	// Reason says what keeps the pattern as written from meaning this.
	Reason string
}

// Meant returns the regex that was probably intended if expr has a common mistake,
// such as being a glob, or else nil. The pattern need not be valid.
func Meant(expr string, dialect Dialect) *Reading {
	var reasons []string
	fix := func(fixed, reason string) {
		if fixed != expr {
			expr = fixed
			reasons = append(reasons, reason)
		}
	}
	if trimmed := strings.TrimSpace(expr); trimmed != "" {
		fix(trimmed, "the pattern "+prose.OuterSpace(expr)+", which no topic name contains")
	}
	if dialect == Librdkafka && !isLibrdkafkaRegex(expr) {
		fix(toLibrdkafkaRegex(expr), `librdkafka treats a pattern as a plain name unless it starts with "^"`)
	} else {
		fix(unwrapped(expr), "the quotes or slashes around the pattern are treated as part of it")
		fix(strings.ReplaceAll(expr, `\\`, `\`), "a doubled backslash matches a literal backslash")
		fix(fromList(expr), `a regex separates alternatives with "|", without commas or spaces`)
		fix(fromGlob(expr, dialect), globReason(expr))
	}
	if len(reasons) == 0 {
		return nil
	}
	return read(expr, dialect, strings.Join(reasons, ", and "))
}

// toLibrdkafkaRegex returns a plain name as it is.
func toLibrdkafkaRegex(expr string) string {
	if !strings.ContainsFunc(expr, not(topic.IsLegalRune)) {
		return expr
	}
	if reading := Meant(expr, Java); reading != nil {
		expr = reading.String()
	}
	if strings.Contains(expr, "|") && !isOneGroup(expr) {
		expr = "(" + expr + ")"
	}
	return anchoredAtEnd("^" + strings.TrimPrefix(expr, "^"))
}

// isOneGroup also accepts text around the group, as in "eu.(a|b)": no "|" is outside the brackets.
func isOneGroup(expr string) bool {
	before, rest, _ := strings.Cut(expr, "(")
	_, after, isClosed := strings.Cut(rest, ")")
	return isClosed && !strings.ContainsAny(before, `|[`) && !strings.HasSuffix(before, `\`) && !strings.Contains(after, "|")
}

// anchoredAtEnd makes a regex match to the end of the name. Unlike Java, librdkafka accepts a match of the start alone.
func anchoredAtEnd(expr string) string {
	if strings.HasSuffix(expr, "$") || strings.HasSuffix(expr, ".*") && !strings.HasSuffix(expr, `\.*`) {
		return expr
	}
	return expr + "$"
}

func read(expr string, dialect Dialect, reason string) *Reading {
	p, err := Compile(expr, dialect)
	if err != nil {
		return nil
	}
	return &Reading{p, reason}
}

func unwrapped(expr string) string {
	if last := len(expr) - 1; last > 1 && expr[0] == expr[last] && strings.IndexByte(`"'/`, expr[0]) >= 0 {
		return expr[1:last]
	}
	return expr
}

func fromList(expr string) string {
	if strings.ContainsAny(expr, "[{") {
		return expr
	}
	entries := strings.Split(strings.ReplaceAll(expr, ",", "|"), "|")
	for i := range entries {
		entries[i] = strings.TrimSpace(entries[i])
	}
	return strings.Join(entries, "|")
}

// globChoice is "{a,b}". With only digits, as in "{1,2}", it is a count in a regex.
var globChoice = lazy.Regexp(`\{[\d,]*[^\d,{}][^{}]*,[^{}]*\}|\{\d*,[\d,]*[^\d,{}][^{}]*\}`)

// fromGlob converts each alternative that is a glob, and keeps its anchors. A star after a dot is not
// enough to make it a glob, because ".*" is normal in a regex.
func fromGlob(expr string, dialect Dialect) string {
	if strings.ContainsAny(expr, "()") {
		return expr
	}
	toRegex := strings.NewReplacer("**", ".*", "*", ".*", "?", ".", ".", `\.`, "{", "(", ",", "|", "}", ")")
	alternatives := strings.Split(expr, "|")
	for i, text := range alternatives {
		body := strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$")
		isGlob := hasWildcard(body) || globChoice().MatchString(body)
		if !isGlob || strings.ContainsFunc(body, not(union(topic.IsLegalRune, among("*?{,}")))) {
			continue
		}
		alternatives[i] = toRegex.Replace(text)
		if dialect == Librdkafka {
			alternatives[i] = anchoredAtEnd("^" + strings.TrimPrefix(alternatives[i], "^"))
		}
	}
	return strings.Join(alternatives, "|")
}

func hasWildcard(expr string) bool {
	return strings.ContainsAny(strings.NewReplacer(".*?", "", ".*", "", ".?", "").Replace(expr), "*?")
}

func globReason(expr string) string {
	if hasWildcard(expr) {
		return `it looks like a glob, but in a regex "*" and "?" apply to the character before them`
	}
	return `it looks like a glob, but a regex writes the choice "{a,b}" as "(a|b)"`
}

// Readings returns looser forms of the pattern, the likeliest first. A name
// that only one of these matches is a near miss.
func (p *Pattern) Readings() []*Reading {
	var readings []*Reading
	add := func(reading *Reading) {
		if reading != nil && reading.expr != p.expr {
			readings = append(readings, reading)
		}
	}
	add(Meant(p.expr, p.dialect))
	if p.dialect == Librdkafka {
		return readings
	}
	add(read("(?i)"+p.expr, p.dialect, "the case differs"))
	if !strings.ContainsAny(p.expr, "[(") {
		add(read(strings.NewReplacer(`\.`, "[._-]", `\-`, "[._-]", `\_`, "[._-]", "_", "[._-]", "-", "[._-]").Replace(p.expr), p.dialect,
			"the separators differ"))
	}
	// A pattern that excludes names would find a part of nearly any of them.
	if p.linear == nil || strings.HasPrefix(strings.TrimPrefix(p.expr, "^"), "[^") {
		return readings
	}
	part := p.expr
	if strings.Contains(part, "|") {
		part = "(" + part + ")"
	}
	const whole = "the pattern must match the whole name, and matches only "
	add(read(part+".*", p.dialect, whole+"its start"))
	add(read(".*"+part, p.dialect, whole+"its end"))
	add(read(".*"+part+".*", p.dialect, whole+"a part of it"))
	return readings
}
