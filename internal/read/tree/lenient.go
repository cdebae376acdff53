package tree

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Each function here hides something that people write and a strict parser refuses. All of them keep every offset.

var (
	yamlDirective = lazy.Regexp(`(?m)^%YAML 1\.2\b`)
	mavenValue    = lazy.Regexp(`(?m)(?:^[ \t]*(?:- +)*|: +|[\[,] *)@[\w.-]+@`)
)

// maskForParser hides the byte-order marks of joined files, and "%YAML 1.2", as the parser knows only 1.1.
func maskForParser(text string) string {
	text = strings.ReplaceAll(text, "\n\ufeff", "   \n")
	if strings.Contains(text, "%YAML") {
		text = yamlDirective().ReplaceAllLiteralString(text, "%YAML 1.1")
	}
	return text
}

// maskMavenValues hides the "@" that starts a value such as @project.version@, which Maven replaces before YAML is parsed.
func maskMavenValues(text string) string {
	return mavenValue().ReplaceAllStringFunc(text, func(found string) string { return strings.Replace(found, "@", "x", 1) })
}

// WithoutJSONComments replaces each comment by spaces.
func WithoutJSONComments(text string) string {
	if !strings.Contains(text, "/") {
		return text
	}
	data := []byte(text)
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = closingQuote(data, i)
		case '/':
			length := commentLength(text[i:])
			if length == 0 {
				return string(data) // The rest is not JSON.
			}
			for at := i; at < i+length; at++ {
				data[at] = ' '
			}
			i += length - 1
		}
	}
	return string(data)
}

// commentLength returns 0 unless text starts with a whole comment.
func commentLength(text string) int {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if rest, opens := strings.CutPrefix(text, "/*"); opens {
		if inside, _, closes := strings.Cut(rest, "*/"); closes {
			return len("/*") + len(inside) + len("*/")
		}
	}
	return 0
}

func closingQuote(data []byte, opening int) int {
	at := opening + 1
	for ; at < len(data) && data[at] != '"'; at++ {
		if data[at] == '\\' {
			at++
		}
	}
	return at
}

// withoutTrailingCommas replaces by a space each comma that stands between a value and a closing bracket.
func withoutTrailingCommas(data []byte) []byte {
	last, beforeLast := -1, -1
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case ' ', '\t', '\n':
			continue
		case '"':
			i = closingQuote(data, i)
		case ']', '}':
			if beforeLast >= 0 && data[last] == ',' && data[beforeLast] != '[' && data[beforeLast] != '{' {
				data[last] = ' '
			}
		}
		beforeLast = last
		last = i
	}
	return data
}
