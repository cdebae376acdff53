package convention

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// ErrIncomplete marks the error of Build for values that are right but too few.
var ErrIncomplete = errors.New("needs a value")

// Check says why the field does not accept a value, or returns nil.
func (f *Field) Check(value string) error {
	if f.Accepts(value) {
		return nil
	}
	if space := prose.OuterSpace(value); space != "" {
		return fmt.Errorf("the %s %s %s, which a topic name cannot contain", f.Name, glyph.Quote(value), space)
	}
	hint := ""
	if suggestion := f.suggest(value, false); suggestion != "" {
		hint = fmt.Sprintf("; did you mean %q?", suggestion)
	}
	return fmt.Errorf("the %s %s must be %s%s", f.Name, glyph.Quote(value), f.Form, hint)
}

// Build makes a name from the values of its fields. An optional part is written
// if a field in it has a value. The name's length is left to the broker's rules.
func (c *Convention) Build(values map[string]string) (string, error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field := c.field(name)
		if field == nil {
			return "", fmt.Errorf("%s has no field %s%s", c.template, glyph.Quote(name), offer(name, c.FieldNames()))
		}
		if err := field.Check(values[name]); err != nil && values[name] != "" {
			return "", err
		}
	}
	var name []byte
	var absent []string
	for _, part := range c.Draft(values) {
		name = append(name, part.Text...)
		if part.Absent {
			absent = append(absent, part.Field)
		}
	}
	if absent != nil {
		return "", fmt.Errorf("%s %w for %s", c.template, ErrIncomplete, prose.And(absent))
	}
	return string(name), nil
}

// Part is a stretch of a name: the value of a field, or text of the template.
type Part struct {
	Field, Text string
	// Absent marks a field that needs a value and has none.
	Absent bool
}

// Draft lays values out as Build does, however wrong or few they are.
func (c *Convention) Draft(values map[string]string) []Part {
	given := func(s step) bool { return s.field != nil && values[s.field.Name] != "" }
	var parts []Part
	for i := 0; i < len(c.steps); i++ {
		switch s := c.steps[i]; {
		case s.separator != 0:
			parts = append(parts, Part{Text: string(rune(s.separator))})
		case s.field == nil:
			if !slices.ContainsFunc(c.steps[i:s.skipTo], given) {
				i = s.skipTo - 1
			}
		case given(s):
			parts = append(parts, Part{Field: s.field.Name, Text: values[s.field.Name]})
		case s.field.Name == "":
			parts = append(parts, Part{Text: s.field.Example})
		case !s.field.matcher.matches(""):
			parts = append(parts, Part{Field: s.field.Name, Absent: true})
		}
	}
	return parts
}

// Example returns a name that follows the convention and has every field.
func (c *Convention) Example() string { return c.exampleWith(nil, "") }

// exampleWith returns the example with one field's value replaced.
func (c *Convention) exampleWith(changed *Field, value string) string {
	var name []byte
	for _, s := range c.steps {
		switch {
		case s.separator != 0:
			name = append(name, s.separator)
		case s.field == nil:
		case s.field == changed:
			name = append(name, value...)
		default:
			name = append(name, s.field.Example...)
		}
	}
	return string(name)
}
