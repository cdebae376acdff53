package syntax

import (
	"strconv"
	"strings"
)

// A stringStyle says how a string is written.
type stringStyle uint8

const (
	rawStyle       stringStyle = 1 << iota // A backslash stands for itself.
	multilineStyle                         // A line end does not end the string.
	tripleStyle                            // Three quotes end the string.
	verbatimStyle                          // Two quotes stand for one.
	dollarStyle                            // ${hole}
	bareStyle                              // $hole
	braceStyle                             // {hole}, and two braces stand for one.
	blockStyle                             // The indentation is not a part of the text.
)

// stringStart returns the style of the string that starts here, and the length of its prefix and quotes, or 0.
func (t *tokenizer) stringStart() (style stringStyle, length int) {
	rest := t.text[t.at:]
	for length < min(len(rest)-1, 3) && t.prefixes != "" && strings.IndexByte(t.prefixes, rest[length]) >= 0 {
		length++
	}
	quote := rest[length]
	if quote == '`' && length == 0 {
		if t.language == JavaScript {
			return multilineStyle | dollarStyle, 1
		}
		return multilineStyle | rawStyle, 1
	}
	if quote != '"' && (quote != '\'' || !t.singleQuotes) {
		return 0, 0
	}
	style = t.prefixStyle(strings.ToLower(rest[:length]))
	if !t.tripleQuotes || style&verbatimStyle != 0 || len(rest) < length+3 || rest[length+1] != quote || rest[length+2] != quote {
		return style, length + 1
	}
	style |= tripleStyle | multilineStyle
	if t.language.Is(Kotlin | Scala | CSharp) {
		style |= rawStyle
	}
	if t.language.Is(Java | CSharp) {
		style |= blockStyle
	}
	return style, length + 3
}

func (t *tokenizer) prefixStyle(prefix string) (style stringStyle) {
	if t.language == Kotlin || t.language == Scala && prefix != "" {
		style |= dollarStyle | bareStyle
	}
	if t.language == Python && strings.Contains(prefix, "f") || strings.Count(prefix, "$") == 1 {
		style |= braceStyle
	}
	if strings.Contains(prefix, "r") {
		style |= rawStyle
	}
	if strings.Contains(prefix, "@") {
		style |= rawStyle | verbatimStyle | multilineStyle
	}
	return style
}

// quoted reads a string from after its opening quotes. One that is not closed ends with its line.
func (t *tokenizer) quoted(style stringStyle) {
	closing := t.text[t.at-1 : t.at]
	if style&tripleStyle != 0 {
		closing = t.text[t.at-3 : t.at]
	}
	depth := len(t.open)
	start := t.at
	for t.at < len(t.text) {
		rest := t.text[t.at:]
		if t.isEscape(rest, style) {
			t.at = min(t.at+2, len(t.text))
			continue
		}
		if rest[0] == closing[0] && strings.HasPrefix(rest, closing) || rest[0] == '\n' && style&multilineStyle == 0 {
			break
		}
		if !startsHole(rest, style) {
			t.at++
			continue
		}
		end := t.at
		if len(t.open) == depth {
			t.push(templateShape)
		}
		t.emit(stringToken, start, end).style = style
		t.hole(rest)
		start = t.at
	}
	t.emit(stringToken, start, t.at).style = style
	t.closeTo(depth)
	if strings.HasPrefix(t.text[t.at:], closing) {
		t.at += len(closing)
	}
}

func (t *tokenizer) isEscape(rest string, style stringStyle) bool {
	doubled := len(rest) > 1 && rest[1] == rest[0]
	switch rest[0] {
	case '\\':
		return style&rawStyle == 0 || t.language == Python
	case '"':
		return doubled && style&verbatimStyle != 0
	case '{':
		return doubled && style&braceStyle != 0
	case '$':
		return doubled && t.language == Scala && style&dollarStyle != 0
	}
	return false
}

func startsHole(rest string, style stringStyle) bool {
	if rest[0] == '$' && len(rest) > 1 {
		return style&dollarStyle != 0 && rest[1] == '{' || style&bareStyle != 0 && IsWordByte(rest[1]) && rest[1] > '9'
	}
	return rest[0] == '{' && style&braceStyle != 0
}

func (t *tokenizer) hole(rest string) {
	depth := len(t.open)
	t.push('(')
	switch {
	case t.tooDeep:
	case rest[0] == '$' && rest[1] != '{':
		length := 1
		for length < len(rest) && IsWordByte(rest[length]) {
			length++
		}
		t.at++
		t.take(wordToken, length-1)
	default:
		t.at += strings.IndexByte(rest, '{') + 1
		t.scan(true)
	}
	t.closeTo(depth)
}

// decodeString returns the text that the content of a string stands for.
func decodeString(content string, style stringStyle) string {
	if style&blockStyle != 0 {
		content = withoutIndentation(content, style)
	}
	if style&verbatimStyle != 0 {
		content = strings.ReplaceAll(content, `""`, `"`)
	}
	if style&braceStyle != 0 {
		content = strings.ReplaceAll(strings.ReplaceAll(content, "{{", "{"), "}}", "}")
	}
	if style&rawStyle != 0 || !strings.Contains(content, `\`) {
		return content
	}
	var text strings.Builder
	for {
		before, escape, found := strings.Cut(content, `\`)
		text.WriteString(before)
		if !found || escape == "" {
			return text.String()
		}
		r, _, rest, err := strconv.UnquoteChar(content[len(before):], 0)
		switch {
		case err == nil:
			text.WriteRune(r)
			content = rest
		case escape[0] == '\n':
			content = escape[1:]
		case strings.IndexByte("\"'`$/", escape[0]) >= 0:
			text.WriteByte(escape[0])
			content = escape[1:]
		default: // Python keeps an unknown escape, as in the regex "a\.b".
			text.WriteByte('\\')
			content = escape
		}
	}
}

// withoutIndentation reads a text block of Java, or a raw string of C#, which also drops its last line end.
func withoutIndentation(content string, style stringStyle) string {
	first, rest, isBlock := strings.Cut(content, "\n")
	if !isBlock || strings.TrimSpace(first) != "" {
		return content
	}
	lines := strings.Split(rest, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, " \t")
	}
	text := strings.Join(lines, "\n")
	if style&rawStyle != 0 {
		return strings.TrimSuffix(text, "\n")
	}
	return text
}
