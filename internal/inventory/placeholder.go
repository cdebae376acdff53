package inventory

import (
	"strings"

	"github.com/topicvet/topicvet/internal/lazy"
)

var (
	templateSyntax = lazy.Regexp(`(?s)\{\{.*\}\}|\{%.*%\}|<%.*%>`)
	// Spring, shell, Kubernetes, SpEL, Maven filtering, Windows, and <fill-me-in>.
	placeholderSyntax = lazy.Regexp(
		`(?s)[$#%]\{.*\}|\$\(.+\)|(^|[._-])\$[A-Z][A-Z0-9_]+|^@[\w.-]+@$|%[A-Z][A-Z0-9_]+%|<[A-Za-z][\w -]*>`)
)

// PlaceholderReason says why text is not yet a name, or returns "" if it is.
func PlaceholderReason(text string) string {
	switch {
	case !strings.ContainsAny(text, "{$@%<"):
		return ""
	case templateSyntax().MatchString(text):
		return "it is a template: render it first"
	case placeholderSyntax().MatchString(text):
		return "it holds a placeholder with no known value"
	}
	return ""
}

// PatternPlaceholderReason is PlaceholderReason for a regex, in which a named
// group is no <placeholder>.
func PatternPlaceholderReason(text string) string {
	return PlaceholderReason(strings.NewReplacer("(?<", "(", `\k<`, "").Replace(text))
}

// OpensVariable reports whether a setting holds the start of a ${variable} or a
// {{template}}. The end may be missing, as it is from a piece of a split list.
func OpensVariable(text string) bool {
	return strings.Contains(text, "${") || strings.Contains(text, "{{")
}
