package inventory

import (
	"regexp"
	"strings"
)

var (
	templateSyntax = regexp.MustCompile(`(?s)\{\{.*\}\}|\{%.*%\}|<%.*%>`)
	// Spring, shell, Kubernetes, SpEL, Maven filtering, Windows, and <fill-me-in>.
	placeholderSyntax = regexp.MustCompile(
		`(?s)[$#%]\{.*\}|\$\(.+\)|(^|[._-])\$[A-Z][A-Z0-9_]+|^@[\w.-]+@$|%[A-Z][A-Z0-9_]+%|<[A-Za-z][\w -]*>`)
)

// PlaceholderReason says why text is not yet a name, or returns "" if it is.
func PlaceholderReason(text string) string {
	switch {
	case !strings.ContainsAny(text, "{$@%<"):
		return ""
	case templateSyntax.MatchString(text):
		return "it is a template: render it first"
	case placeholderSyntax.MatchString(text):
		return "it holds a placeholder with no known value"
	}
	return ""
}
