package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// Starter is a first config.
type Starter struct {
	Convention convention.Spec
	// AppliesTo is empty for the default.
	AppliesTo []string
	// Remark is a comment on the convention.
	Remark       string
	KafkaVersion string
	Exclude      []string
	// Off are the rules that the convention goes against.
	Off []string
}

// Text returns the config, with comments that explain it and show what else it
// can contain.
func (s Starter) Text() string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	comment := func(text string) { line("\n# %s", strings.Join(prose.Wrap(glyph.Visible(text), 78), "\n# ")) }

	line("# topicvet's config. For completion in an editor, see: topicvet schema --help\nversion: 1")
	comment("Your clusters' version. Without it, names are checked against all known versions.")
	if s.KafkaVersion == "" {
		line("# kafka-version: %q", release.Newest.String())
	} else {
		line("kafka-version: %q", s.KafkaVersion)
	}
	comment("A name must follow one of these. A field is lower-case words joined by dashes, " +
		"unless it has one-of or a pattern. [Brackets] mark an optional part. " + s.Remark)
	line("conventions:")
	if s.Convention.Preset != "" {
		line("  - preset: %s", s.Convention.Preset)
	} else {
		line("  - template: %q", s.Convention.Template)
	}
	if len(s.AppliesTo) > 0 {
		line("    applies-to: [%s]", strings.Join(s.AppliesTo, ", "))
	}
	if len(s.Convention.Fields) > 0 {
		line("    segments:")
	}
	for _, name := range s.FieldNames() {
		field := s.Convention.Fields[name]
		line("      %s:", scalar(name))
		if field.OneOf != nil {
			line("        one-of: %s", flowList(field.OneOf))
		}
		if field.Pattern != "" {
			line("        pattern: %s", scalar(field.Pattern))
		}
		if field.Description != "" {
			line("        description: %s", scalar(field.Description))
		}
	}
	comment("Paths to skip when a folder is searched, written as in .gitignore.")
	if len(s.Exclude) == 0 {
		line("# exclude: [testdata/]")
	} else {
		line("exclude: %s", flowList(s.Exclude))
	}
	comment("Words that are likely to become outdated, such as team names.")
	line("# volatile-words: [team-blue]")
	comment("A rule's severity: error, warning, note or \"off\". For the list: topicvet rules")
	if len(s.Off) == 0 {
		line("# rules:\n#   uppercase: error")
	} else {
		line("rules:")
	}
	for _, id := range s.Off {
		line("  %s: \"off\" # The convention allows such names.", id)
	}
	comment("Findings that you have decided to accept.")
	line("# ignore:\n#   - {rule: uppercase, name: VENDOR.FEED, reason: the vendor chose it}")
	return out.String()
}

// FieldNames returns the fields that the config describes, in the template's order.
func (s Starter) FieldNames() []string {
	spec := s.Convention
	names := slices.Sorted(maps.Keys(spec.Fields))
	slices.SortStableFunc(names, func(a, b string) int {
		return strings.Index(spec.Template, "{"+a+"}") - strings.Index(spec.Template, "{"+b+"}")
	})
	return names
}

var plainWord = lazy.Regexp(`^[A-Za-z][\w-]*$`)

// scalar quotes all that a YAML reader might read as something other than text.
func scalar(text string) string { return tree.Quote(text, plainWord()) }

func flowList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = scalar(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
