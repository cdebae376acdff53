// Package convention checks names against a company's naming convention.
//
// A template compiles to a list of steps. One automaton over all of them says
// quickly whether a name conforms. Only a name that does not, and that is to be
// described, is aligned with the steps to find what is wrong.
package convention

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// Spec is a convention as a config writes it: a preset or a template, and what
// its fields may contain.
type Spec struct {
	Preset, Template string
	Fields           map[string]FieldSpec
}

// FieldSpec is a field's vocabulary or pattern. With neither, the field
// is lower-case words joined by dashes.
type FieldSpec struct {
	OneOf       []string
	Pattern     string
	Description string
}

// SpecError is a mistake in a Spec. Field is empty if it is in the preset or
// the template.
type SpecError struct{ Field, Reason string }

func (e *SpecError) Error() string { return e.Reason }

func specErrorf(field, format string, args ...any) error {
	return &SpecError{field, fmt.Sprintf(format, args...)}
}

// Convention is a compiled Spec. It is safe for concurrent use.
type Convention struct {
	// AppliesTo has any of Declared, Written and Used. Empty means Declared.
	AppliesTo []string

	Spec Spec

	template string
	steps    []step
	fields   []*Field
	// version is the field of that name, if there is one.
	version        *Field
	advisesVersion bool
	// separator is the character between fields, or 0.
	separator byte
	// fieldsAdjoin is set if a field can end inside a word, as in "v{version}".
	fieldsAdjoin bool
	regex        string
	matcher      *automaton
}

// Compile returns a Spec's convention, or a *SpecError.
func Compile(spec Spec) (*Convention, error) {
	base := preset{template: spec.Template}
	if (spec.Preset == "") == (spec.Template == "") {
		return nil, specErrorf("", "a convention needs a preset or a template, and not both")
	} else if spec.Preset != "" {
		i := slices.Index(Presets(), spec.Preset)
		if i < 0 {
			return nil, specErrorf("", "%s is not a preset%s", glyph.Quote(spec.Preset), offer(spec.Preset, Presets()))
		}
		base = presets[i]
	}
	c := &Convention{Spec: spec, template: base.template, advisesVersion: base.advisesVersion}
	if err := c.parseTemplate(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Fields)) {
		if c.field(name) == nil {
			return nil, specErrorf(name, "the template has no field %s%s", glyph.Quote(name), offer(name, c.FieldNames()))
		}
	}
	for _, field := range c.fields {
		if err := field.define(base.fields[field.Name], spec.Fields[field.Name]); err != nil {
			return nil, err
		}
	}
	c.version, c.regex = c.field("version"), expression(c.steps, 0, len(c.steps))
	c.fieldsAdjoin = hasAdjacentFields(c.steps)
	var err error
	c.matcher, err = newAutomaton(c.regex)
	if err != nil {
		return nil, specErrorf("", "the convention is too large: %v", err)
	}
	return c, nil
}

// offer ends a sentence with the choice that was meant, or else with all of them.
func offer(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	return cmp.Or(spelling.DidYouMean(word, choices), "; write "+prose.Or(choices))
}

// Matches reports whether a name follows the convention. It takes linear time.
func (c *Convention) Matches(name string) bool { return c.matcher.matches(name) }

// AnyMatches reports whether a name follows one of some conventions.
func AnyMatches(conventions []*Convention, name string) bool {
	return slices.ContainsFunc(conventions, func(c *Convention) bool { return c.Matches(name) })
}

// Template returns the template, which for a preset is the preset's own.
func (c *Convention) Template() string { return c.template }

// Regex returns a regular expression, for Java and RE2 alike, that matches the
// names that Matches does. Neither judges a name's length.
func Regex(conventions ...*Convention) string {
	var all []string
	for _, c := range conventions {
		if !slices.Contains(all, c.regex) {
			all = append(all, c.regex)
		}
	}
	if len(all) == 1 {
		return "^" + all[0] + "$"
	}
	return "^(?:" + strings.Join(all, "|") + ")$"
}
