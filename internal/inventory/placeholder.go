package inventory

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// placeholderMarks are the characters of which every placeholder has one.
const placeholderMarks = "{$@%<"

var (
	templateSyntax = lazy.Regexp(`(?s)\{\{.*\}\}|\{%.*%\}|<%.*%>`)
	// Spring, shell, Kubernetes, SpEL, Maven filtering, Windows, and <fill-me-in>.
	placeholderSyntax = lazy.Regexp(
		`(?s)[$#%]\{.*\}|\$\(.+\)|(^|[._-])\$[A-Z][A-Z0-9_]+|@[\w.-]+@|%[A-Z][A-Z0-9_]+%|<[A-Za-z][\w -]*>`)
	// The same, as far as they can be told from a regex or a class's name.
	variableStart = lazy.Regexp(`\$\{|\{[{%]|<%|[#%]\{\D|\$\( *[A-Za-z_]|(^|[\s,|._-])\$[A-Za-z_]|[^\\\[]\$[A-Z][A-Z0-9_]+\b|` +
		`%[A-Za-z_][\w.-]*%|@[\w.-]+@|(^|[^?k]|[^\\]k)<[A-Za-z][\w -]*>`)
)

// marks are the characters of placeholders, and those that end a secret's key.
var marks = func() (marks [256]uint8) {
	for _, c := range placeholderMarks + "=:" {
		marks[c] = 1
	}
	return marks
}()

// isPlain is a quick test that text contains neither a placeholder nor a secret.
func isPlain(text string) bool {
	var found uint8
	for i := range len(text) {
		found |= marks[text[i]]
	}
	return found == 0
}

// PlaceholderReason says why text is not yet a name, or returns "" if it is.
func PlaceholderReason(text string) string {
	switch {
	case !strings.ContainsAny(text, placeholderMarks):
		return ""
	case templateSyntax().MatchString(text):
		return "it is a template: render it first"
	case placeholderSyntax().MatchString(text):
		return "it contains a placeholder with no known value"
	}
	return ""
}

// PatternPlaceholderReason is PlaceholderReason for a regex, in which a named
// group is no <placeholder>, and a look-around after "$" no $(variable).
func PatternPlaceholderReason(text string) string {
	return PlaceholderReason(strings.NewReplacer("$(?", "(", "(?<", "(", `\k<`, "").Replace(text))
}

// OpensVariable reports whether a setting, which may be a regex, plainly holds a
// placeholder. A bracket's end may be missing, as it is from a piece of a split list.
func OpensVariable(text string) bool {
	return strings.ContainsAny(text, placeholderMarks) && variableStart().MatchString(text)
}
