package login

import (
	"errors"
	"slices"
	"strings"
)

const jaasKey = "sasl.jaas.config"

// A token is a word, a quoted string, or else one character of punctuation.
type token struct {
	text        string
	punctuation byte
}

// readJAAS returns the class and the options of the file's login module, which
// are empty if it has none.
func readJAAS(s *settings) (module string, options *settings) {
	options = &settings{reading: s.reading, read: map[string]bool{}, verbatim: true}
	options.place = s.all.Get(s.which(jaasKey, loginHandlerKey)).Span
	text := strings.TrimSpace(s.written(jaasKey))
	if text == "" {
		return "", options
	}
	// Values are filled in after parsing, so that a quote in a password is just a quote.
	expand := func(text string) string { return s.expand(jaasKey, text) }
	if strings.HasPrefix(text, "${") {
		text, expand = expand(text), func(text string) string { return text }
	}
	module, pairs, err := parseJAAS(text)
	if err != nil {
		s.fail(jaasKey, "%v", err)
	}
	for _, pair := range pairs {
		options.add(pair[0], expand(pair[1]))
	}
	return module, options
}

// parseJAAS reads `Module required key="value" ...;`. Its errors quote nothing,
// as any part of a malformed entry may be a part of a password.
func parseJAAS(text string) (module string, options [][2]string, err error) {
	tokens, err := tokenize(text)
	if err != nil {
		return "", nil, err
	}
	flags := []string{"required", "requisite", "sufficient", "optional"}
	if len(tokens) < 2 || tokens[0].punctuation != 0 || !slices.Contains(flags, strings.ToLower(tokens[1].text)) {
		return "", nil, errors.New(`it must start with a login module's class and the word "required"`)
	}
	module, tokens = tokens[0].text, tokens[2:]
	for len(tokens) > 0 && tokens[0].punctuation != ';' {
		if len(tokens) < 3 || tokens[0].punctuation != 0 || tokens[1].punctuation != '=' || tokens[2].punctuation != 0 {
			return "", nil, errors.New(`each option must be written as name="value", with the value in straight quotes`)
		}
		options = append(options, [2]string{tokens[0].text, tokens[2].text})
		tokens = tokens[3:]
	}
	switch len(tokens) {
	case 0:
		return "", nil, errors.New("it must end with a semicolon; to use several lines, end each line except the last with a backslash")
	case 1:
		return module, options, nil
	}
	return "", nil, errors.New("it must contain only one login module, with nothing after the semicolon")
}

// tokenize follows java.io.StreamTokenizer as Kafka sets it up, except that a
// bare value may be a number or a placeholder.
func tokenize(text string) ([]token, error) {
	var tokens []token
	for text != "" {
		switch first := text[0]; {
		case first <= ' ':
			text = text[1:]
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		case first == '/':
			_, text, _ = strings.Cut(text, "\n")
		case first == '"' || first == '\'':
			value, rest, closed := unquote(text)
			if !closed {
				return nil, errors.New("a quote is not closed")
			}
			tokens = append(tokens, token{text: value})
			text = rest
		case isWordByte(first):
			end := wordEnd(text)
			tokens = append(tokens, token{text: text[:end]})
			text = text[end:]
		default:
			tokens = append(tokens, token{punctuation: first})
			text = text[1:]
		}
	}
	return tokens, nil
}

func isWordByte(b byte) bool {
	return b >= 0x80 || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte(".-_$", b) >= 0
}

func wordEnd(text string) int {
	end := 0
	for ; end < len(text) && isWordByte(text[end]); end++ {
		if strings.HasPrefix(text[end:], "${") {
			end += max(0, strings.IndexByte(text[end:], '}'))
		}
	}
	return end
}

// unquote reads the string that text starts with, which may not pass a line's end.
func unquote(text string) (value, rest string, closed bool) {
	var out strings.Builder
	for i := 1; i < len(text) && text[i] != '\n' && text[i] != '\r'; i++ {
		switch {
		case text[i] == text[0]:
			return out.String(), text[i+1:], true
		case text[i] == '\\' && i+1 < len(text):
			i += unescape(&out, text[i+1:])
		default:
			out.WriteByte(text[i])
		}
	}
	return "", "", false
}

// unescape writes what follows a backslash, and returns how many bytes that took.
func unescape(out *strings.Builder, text string) int {
	if i := strings.IndexByte("abfnrtv", text[0]); i >= 0 {
		out.WriteByte("\a\b\f\n\r\t\v"[i])
		return 1
	}
	code, digits := 0, 0
	for ; digits < min(3, len(text)) && '0' <= text[digits] && text[digits] <= '7' && code < 0o40; digits++ {
		code = code*8 + int(text[digits]-'0')
	}
	if digits == 0 {
		out.WriteByte(text[0])
		return 1
	}
	out.WriteRune(rune(code))
	return digits
}
