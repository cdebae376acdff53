// Package properties reads a file as java.util.Properties does, and keeps the
// place of each key and value, which no library does.
package properties

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// Parse returns every setting in the order written, repeated keys included.
// Like Java, it fails on a malformed \u escape.
func Parse(file *inventory.File) (inventory.Settings, error) {
	s := scanner{file: file, text: file.Text}
	var settings inventory.Settings
	// Java takes a byte-order mark for the start of the first key.
	for marked := file.HadBOM; marked || s.skipToKey(); marked = false {
		key := s.read(func(c byte) bool { return c == '=' || c == ':' || isSpace(c) })
		if marked {
			key.Text = "\uFEFF" + key.Text
		}
		s.skipSpace()
		if s.at < len(s.text) && (s.text[s.at] == '=' || s.text[s.at] == ':') {
			s.at++
			s.skipSpace()
		}
		value := s.read(func(byte) bool { return false })
		if s.err != nil {
			return settings, s.err
		}
		if len(settings) == tree.MaxValues {
			return nil, tree.TooManyValues(file)
		}
		settings = append(settings, inventory.Setting{Key: key, Value: value})
	}
	return settings, nil
}

// ParseForNames is Parse for a file whose values may be printed.
func ParseForNames(file *inventory.File) (inventory.Settings, error) {
	settings, err := Parse(file)
	for i := range settings {
		settings[i].Value = settings[i].Value.WithoutJoinedSecret()
	}
	return settings, err
}

type scanner struct {
	file *inventory.File
	text string
	at   int
	err  error
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\f' }

// skipToKey passes blank lines and comments, and reports whether a key follows.
func (s *scanner) skipToKey() bool {
	for s.skipSpace(); s.at < len(s.text); s.skipSpace() {
		switch s.text[s.at] {
		case '\n':
			s.at++
		case '#', '!':
			comment, _, _ := strings.Cut(s.text[s.at:], "\n")
			s.at += len(comment)
		default:
			return true
		}
	}
	return false
}

func (s *scanner) skipSpace() {
	for s.skipContinuation(); s.at < len(s.text) && isSpace(s.text[s.at]); s.skipContinuation() {
		s.at++
	}
}

// skipContinuation passes a backslash that ends a line, and the next line's indentation.
func (s *scanner) skipContinuation() {
	for rest := s.text[s.at:]; rest == `\` || strings.HasPrefix(rest, "\\\n"); rest = s.text[s.at:] {
		s.at = len(s.text) - len(strings.TrimLeft(rest[min(2, len(rest)):], " \t\f"))
	}
}

var escapes = map[byte]byte{'t': '\t', 'n': '\n', 'r': '\r', 'f': '\f'}

// read decodes up to the end of the line, or to a character that ends the text.
func (s *scanner) read(ends func(byte) bool) inventory.Value {
	start, end := s.at, s.at
	var decoded []byte
	for ; s.at < len(s.text) && s.text[s.at] != '\n' && !ends(s.text[s.at]) && s.err == nil; s.skipContinuation() {
		c := s.text[s.at]
		s.at++
		switch {
		case c != '\\':
			decoded = append(decoded, c)
		case s.text[s.at] == 'u':
			decoded = utf8.AppendRune(decoded, s.character())
		case escapes[s.text[s.at]] != 0:
			decoded = append(decoded, escapes[s.text[s.at]])
			s.at++
		default:
			decoded = append(decoded, s.text[s.at])
			s.at++
		}
		end = s.at
	}
	value := s.file.Value(start, end)
	if value.Text != string(decoded) {
		value.Text = string(decoded)
	}
	return value
}

// character reads from the "u" of an escape, and joins a surrogate pair.
func (s *scanner) character() rune {
	first := s.unit()
	if before := s.at; utf16.IsSurrogate(first) && strings.HasPrefix(s.text[s.at:], `\u`) {
		s.at++
		if pair := utf16.DecodeRune(first, s.unit()); pair != utf8.RuneError {
			return pair
		}
		s.at = before
	}
	return first
}

func (s *scanner) unit() rune {
	start := s.at - 1
	var digits []byte
	for s.at++; len(digits) < 4; s.at++ {
		s.skipContinuation()
		if s.at == len(s.text) {
			break
		}
		digits = append(digits, s.text[s.at])
	}
	unit, err := strconv.ParseUint(string(digits), 16, 16)
	if err != nil || len(digits) < 4 {
		s.err = &tree.Error{At: s.file.Span(start, start+2), Reason: `Java refuses the file: \u needs four hex digits`}
	}
	return rune(unit)
}
