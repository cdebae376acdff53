package convention

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

// A step is one of: a separator, a field, or the start of an optional part. A
// literal word is a field with no name and a vocabulary of one.
type step struct {
	separator byte
	field     *Field
	// skipTo is the step after the optional part that starts here.
	skipTo int
}

// maxSteps is more than a name of the greatest length can use.
const maxSteps = 2 * topic.MaxLength

func isSeparator(b byte) bool { return b == '.' || b == '_' || b == '-' }

func (c *Convention) parseTemplate() error {
	var open []int
	for rest := c.template; rest != ""; {
		if len(c.steps) > maxSteps {
			return specErrorf("", "the template has too many parts to fit in a topic name")
		}
		r, length := utf8.DecodeRuneInString(rest)
		switch {
		case r == '[':
			open = append(open, len(c.steps))
			c.steps = append(c.steps, step{})
		case r == ']':
			if len(open) == 0 {
				return specErrorf("", `the template has a "]" with no "[" before it`)
			}
			start := open[len(open)-1]
			if start == len(c.steps)-1 {
				return specErrorf("", `the template has an empty optional part, "[]"`)
			}
			open, c.steps[start].skipTo = open[:len(open)-1], len(c.steps)
		case r == '{':
			name, _, closed := strings.Cut(rest[1:], "}")
			if !closed || strings.Contains(name, "{") {
				return specErrorf("", `the template has a "{" that is never closed`)
			}
			if err := c.addField(name, len(open) > 0); err != nil {
				return err
			}
			length = len(name) + 2
		case spelling.IsIllegal(r):
			return specErrorf("", "the template has %s, which is not allowed in a topic name; a template is made of {fields}, "+
				"[optional parts] and literal text", glyph.Describe(r))
		case isSeparator(rest[0]):
			c.steps = append(c.steps, step{separator: rest[0]})
			if c.separator == 0 || c.separator == '-' || r == '.' {
				c.separator = rest[0]
			}
		default:
			length = strings.IndexFunc(rest+".", func(r rune) bool { return spelling.IsIllegal(r) || isSeparator(byte(r)) })
			literal := &Field{}
			if err := literal.define(Field{}, FieldSpec{OneOf: []string{rest[:length]}}); err != nil {
				return err
			}
			c.steps = append(c.steps, step{field: literal})
		}
		rest = rest[length:]
	}
	if len(open) > 0 {
		return specErrorf("", `the template has a "[" that is never closed`)
	}
	return nil
}

func (c *Convention) addField(name string, optional bool) error {
	if name == "" || spelling.HasIllegal(name) {
		return specErrorf("",
			`%s is not a valid field name: use letters, digits and dashes, and put any pattern under "segments"`, glyph.Quote(name))
	}
	if c.field(name) != nil {
		return specErrorf("", "the template has the field %s twice: give each its own name", glyph.Quote(name))
	}
	field := &Field{Name: name, Optional: optional}
	c.fields = append(c.fields, field)
	c.steps = append(c.steps, step{field: field})
	return nil
}

func (c *Convention) field(name string) *Field {
	if i := slices.IndexFunc(c.fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return c.fields[i]
	}
	return nil
}

// expression writes some steps as a regular expression.
func expression(steps []step, from, to int) string {
	var out strings.Builder
	for i := from; i < to; i++ {
		switch s := steps[i]; {
		case s.field != nil:
			out.WriteString(s.field.pattern)
		case s.separator != 0:
			out.WriteString(regexp.QuoteMeta(string(s.separator)))
		default:
			out.WriteString("(?:" + expression(steps, i+1, s.skipTo) + ")?")
			i = s.skipTo - 1
		}
	}
	return out.String()
}

// hasAdjacentFields reports whether one field can follow another with no separator between.
func hasAdjacentFields(steps []step) bool {
	afterField := make([]bool, len(steps)+1)
	for i, s := range steps {
		switch {
		case s.field != nil && afterField[i]:
			return true
		case s.field != nil:
			afterField[i+1] = true
		case s.separator == 0 && afterField[i]:
			afterField[i+1], afterField[s.skipTo] = true, true
		}
	}
	return false
}
