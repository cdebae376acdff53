package convention

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/text/prose"
)

// Markdown teaches the convention: its template, its fields, and good and bad
// names. The caller gives it a heading.
func (c *Convention) Markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, "```text\n%s\n```\n\n", c.template)
	if len(c.fields) > 0 {
		page.WriteString("Fields go from general to specific.")
		if strings.Contains(c.template, "[") {
			page.WriteString(" A part in square brackets may be left out.")
		}
		page.WriteString("\n\n| Field | Meaning | Must be | Example |\n|---|---|---|---|\n")
	}
	for _, field := range c.fields {
		name, form := code(field.Name), field.Form
		if field.Optional {
			name += " (optional)"
		}
		if pattern := c.Spec.Fields[field.Name].Pattern; pattern != "" {
			form = "a match for " + code(pattern)
		} else if len(field.Vocabulary) > 0 {
			var words []string
			for _, word := range field.Vocabulary {
				words = append(words, code(word))
			}
			form = prose.Or(words)
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", name, cell(field.Description), cell(form), code(field.Example))
	}
	page.WriteString("\nGood names:\n\n")
	for _, name := range c.goodNames() {
		fmt.Fprintf(&page, "- %s\n", code(name))
	}
	if bad := c.badNames(); len(bad) > 0 {
		page.WriteString("\n| Bad name | What is wrong | Write |\n|---|---|---|\n")
		for _, name := range bad {
			d := Diagnose([]*Convention{c}, name)
			fmt.Fprintf(&page, "| %s | %s | %s |\n", code(name), cell(escapeMarkdown.Replace(d.Problem)), code(d.Suggestion))
		}
	}
	return page.String()
}

// escapeMarkdown keeps a pattern in a sentence from being read as emphasis or a link.
var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`)

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "<", "&lt;").Replace(strings.Join(strings.Fields(text), " "))
}

func (c *Convention) goodNames() []string {
	required := map[string]string{}
	for _, field := range c.fields {
		if !field.Optional {
			required[field.Name] = field.Example
		}
	}
	if short, err := c.Build(required); err == nil && short != "" && short != c.Example() && !c.LacksVersion(short) {
		return []string{c.Example(), short}
	}
	return []string{c.Example()}
}

// badNames adds common mistakes to the example, and returns the results that fail.
func (c *Convention) badNames() []string {
	good := c.Example()
	first, _, _ := strings.Cut(good, string(c.separator))
	names := []string{strings.ReplaceAll(good, ".", "_"), first}
	if len(c.fields) > 0 {
		field := c.fields[0]
		names = append(names, c.exampleWith(field, strings.ToUpper(field.Example)))
	}
	if i := slices.IndexFunc(c.fields, func(f *Field) bool { return len(f.Vocabulary) > 0 }); i >= 0 {
		names = append(names, c.exampleWith(c.fields[i], "misc"))
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || c.Matches(name) })
}
