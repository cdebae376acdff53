package tree

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var action = lazy.Regexp(`(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<%.*?%>`)

// HasTemplate reports whether text holds an action of Helm, Jinja or ERB.
func HasTemplate(text string) bool { return action().MatchString(text) }

// ParseTemplate reads what it can of YAML that is still a template. Lines that
// hold only actions are left out, and a value with an action keeps it as text.
func ParseTemplate(file *inventory.File) ([]*Node, error) {
	const filler = "\x00"
	masked := action().ReplaceAllStringFunc(file.Text, func(found string) string {
		// An action that spans lines becomes one line: the offsets are what count.
		return strings.Repeat(filler, len(found))
	})
	var text strings.Builder
	for line := range strings.Lines(masked) {
		if strings.Trim(line, " \t\n"+filler) == "" {
			text.WriteString(strings.ReplaceAll(line, filler, " "))
		} else {
			text.WriteString(strings.ReplaceAll(line, filler, "x"))
		}
	}
	return parseYAML(file, text.String())
}
