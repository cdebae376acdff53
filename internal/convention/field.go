package convention

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// Field is a named part of a template.
type Field struct {
	Name        string   `json:"name"`
	Optional    bool     `json:"optional"`
	Vocabulary  []string `json:"vocabulary"`
	Description string   `json:"description"`
	// Form completes "it must be", as in "a v and a number".
	Form    string `json:"form"`
	Example string `json:"example"`

	pattern string
	matcher *automaton
	// open marks a field that accepts any words, so that a match says little.
	open bool
}

// Fields returns the fields in the order of the template.
func (c *Convention) Fields() []Field {
	fields := make([]Field, len(c.fields))
	for i, field := range c.fields {
		fields[i] = *field
	}
	return fields
}

// FieldNames returns the name of each field.
func (c *Convention) FieldNames() []string {
	var names []string
	for _, field := range c.fields {
		names = append(names, field.Name)
	}
	return names
}

// define gives a field what its preset says, and then what the user says.
func (f *Field) define(base Field, spec FieldSpec) error {
	f.Description = cmp.Or(spec.Description, base.Description)
	f.Vocabulary = append([]string{}, spec.OneOf...)
	f.pattern, f.Form = cmp.Or(base.pattern, wordsPattern), cmp.Or(base.Form, wordsForm)
	examples := []string{base.Example, strings.Join(spelling.Words(f.Name), "-")}
	switch {
	case len(spec.OneOf) > 0 && spec.Pattern != "":
		return specErrorf(f.Name, "the field %s has both one-of and a pattern: remove one of them", glyph.Quote(f.Name))
	case len(spec.OneOf) > 0:
		var quoted []string
		for _, word := range spec.OneOf {
			if word == "" || spelling.HasIllegal(word) {
				return specErrorf(f.Name, "%s, in the vocabulary of %s, cannot be part of a topic name", glyph.Quote(word),
					glyph.Quote(f.Name))
			}
			quoted = append(quoted, regexp.QuoteMeta(word))
		}
		f.pattern = strings.Join(quoted, "|")
		if len(quoted) > 1 {
			f.pattern = "(?:" + f.pattern + ")"
		}
		f.Form, examples = prose.Or(prose.Few(spec.OneOf, 12)), []string{spec.OneOf[0]}
	case spec.Pattern != "":
		var err error
		f.pattern, err = portable(spec.Pattern)
		if err != nil {
			return specErrorf(f.Name, "the pattern of %s cannot be used: %v", glyph.Quote(f.Name), err)
		}
		f.Form = "a match for " + spec.Pattern
	}
	var err error
	f.matcher, err = newAutomaton(f.pattern)
	if err != nil {
		return specErrorf(f.Name, "the field %s is too large: %v", glyph.Quote(f.Name), err)
	}
	if f.Name == "version" {
		examples = append([]string{"v1", "1"}, examples...)
	}
	f.open = len(spec.OneOf) == 0 && f.matcher.matches("any") && f.matcher.matches("word")
	examples = append(examples, f.matcher.sample())
	f.Example = examples[max(slices.IndexFunc(examples, f.Accepts), 0)]
	return nil
}

// Accepts reports whether the field allows a value.
func (f *Field) Accepts(value string) bool { return value != "" && f.matcher.matches(value) }

// NamesAService reports whether the field asks for the name of an application.
func (f *Field) NamesAService() bool {
	return slices.ContainsFunc(spelling.Words(f.Name), func(word string) bool {
		return slices.Contains([]string{"service", "microservice", "svc", "application", "app", "system", "producer", "consumer"}, word)
	})
}

// suggest returns the value that text was clearly meant to be, or "". Underscores
// become dots, where the field allows dots, only if dotted is set.
func (f *Field) suggest(text string, dotted bool) string {
	words := spelling.Words(text)
	if len(words) == 0 {
		return ""
	}
	lower := spelling.Lower(text, '-')
	if len(f.Vocabulary) > 0 {
		// Numbers are meant as written: eu2 is not a typo of eu1.
		if nearest := spelling.Nearest(text, f.Vocabulary); nearest != "" && digits(nearest) == digits(text) {
			return nearest
		}
	}
	var candidates []string
	if dotted {
		candidates = append(candidates, strings.ReplaceAll(lower, "_", "."))
	}
	candidates = append(candidates, tidy(lower), strings.Join(words, "-"), strings.Join(words, "_"), strings.Join(words, ""),
		strings.ToUpper(text), strings.ToUpper(strings.Join(words, "_")))
	if number, ok := versionNumber(strings.Join(words, "")); ok && !f.open && (f.Name == "version" || len(f.Vocabulary) == 0) {
		if len(words) > 1 && digits(words[0]) != "" {
			return ""
		}
		plain := strings.TrimLeft(number, "0")
		candidates = append(candidates, "v"+number, number, "v"+cmp.Or(plain, "0"), plain)
	}
	if i := slices.IndexFunc(candidates, f.Accepts); i >= 0 {
		return candidates[i]
	}
	return ""
}

// tidy keeps the dots of text, and joins the words between them by dashes.
func tidy(text string) string {
	var pieces []string
	for piece := range strings.SplitSeq(text, ".") {
		if words := strings.FieldsFunc(piece, spelling.IsSeparator); len(words) > 0 {
			pieces = append(pieces, strings.Join(words, "-"))
		}
	}
	return strings.Join(pieces, ".")
}

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
