package rules

import (
	"encoding/json"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Spellings returns the replacement, and then other ways to write the new name. The
// others are for text whose format does not show in its path, and must be read back.
func (e *Edit) Spellings() []string {
	inner := jsonEscaped(e.NewName)
	return []string{e.Replacement, e.NewName, inner, strings.ReplaceAll(e.NewName, "'", "''"), `"` + inner + `"`}
}

// unescaped reads the backslash escapes of JSON and YAML. Other text stays as it is.
func unescaped(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var text string
	quoted := []byte(`"` + raw + `"`)
	if json.Unmarshal(quoted, &text) == nil || yaml.Unmarshal(quoted, &text) == nil {
		return text
	}
	return raw
}

func jsonEscaped(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`).Replace(text)
}

// escaped returns text as it must be written at a place.
func escaped(text string, at inventory.Span) string {
	if !strings.ContainsAny(text, "\\\"'\n\t\r") {
		return text
	}
	switch path.Ext(at.File.Path) {
	case ".properties":
		return strings.ReplaceAll(jsonEscaped(text), `\"`, `"`)
	case ".csv", ".tsv":
		return strings.ReplaceAll(text, `"`, `""`)
	}
	switch openQuote(lineBefore(at)) {
	case '"':
		return jsonEscaped(text)
	case '\'':
		return strings.ReplaceAll(text, "'", "''")
	}
	return text
}

// openQuote returns the quotation mark that is still open at the end of line, or 0.
func openQuote(line string) byte {
	var open byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && open == '"':
			i++
		case c == open:
			open = 0
		case open == 0 && (c == '"' || c == '\''):
			open = c
		}
	}
	return open
}

func lineBefore(at inventory.Span) string {
	before := at.File.Text[:at.Start]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// yamlContext is how many bytes around a value show whether it is unquoted YAML.
const yamlContext = 200

var (
	beforeUnquotedYAML = lazy.Regexp(`([:-]\s+|[\[{][^\n]*[ ,]|[\[{]|\n +)$`)
	afterUnquotedYAML  = lazy.Regexp(`^( *($|\n|[\]}])| +#|:\s|,[^\n]*[\]}])`)
	// No YAML number, date or keyword starts with a letter and is this long.
	plainlyAString = lazy.Regexp(`^[A-Za-z][\w.-]{5,}$`)
)

// asWholeValue is escaped, with quotes added where YAML would not read text as a string.
func asWholeValue(text string, at inventory.Span) string {
	if !plainlyAString().MatchString(text) && isUnquotedYAML(at) && !isYAMLString(text) {
		return `"` + jsonEscaped(text) + `"`
	}
	return escaped(text, at)
}

func isUnquotedYAML(at inventory.Span) bool {
	extension := path.Ext(at.File.Path)
	if extension != ".yaml" && extension != ".yml" && !at.File.Virtual {
		return false
	}
	before := at.File.Text[max(at.Start-yamlContext, 0):at.Start]
	after := at.File.Text[at.End:min(int(at.End)+yamlContext, len(at.File.Text))]
	return beforeUnquotedYAML().MatchString(before) && afterUnquotedYAML().MatchString(after)
}

// isYAMLString is false for an unquoted 1.5 or true.
func isYAMLString(text string) bool {
	var value any
	return yaml.Unmarshal([]byte(text), &value) == nil && value == any(text)
}
