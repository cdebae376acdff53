package appsettings

import (
	"iter"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// No library for INI or .env files keeps the places of values, so they are read here.
// A line that is not understood is passed over, as the dialects differ.

// lines yields each line that is neither blank nor a comment, trimmed.
func lines(file *inventory.File) iter.Seq[inventory.Value] {
	return func(yield func(inventory.Value) bool) {
		start := 0
		for text := range strings.Lines(file.Text) {
			line := file.Value(start, start+len(text)).Trim()
			start += len(text)
			if line.Text != "" && line.Text[0] != '#' && line.Text[0] != ';' && !yield(line) {
				return
			}
		}
	}
}

func parseINI(file *inventory.File) (inventory.Settings, error) {
	var settings inventory.Settings
	section := ""
	for line := range lines(file) {
		if header, _, closed := strings.Cut(line.Text, "]"); closed && line.Text[0] == '[' {
			section = strings.TrimSpace(header[1:])
		} else if at := strings.IndexAny(line.Text, "=:"); at > 0 && len(section)+at <= maxKeyBytes {
			key := line.Slice(0, at).Trim()
			value := withoutComment(line.Slice(at+1, len(line.Text)).Trim())
			settings = append(settings, inventory.Setting{Key: key.WithText(joinKey(section, key.Text)), Value: value})
		}
	}
	return settings, nil
}

// ParseEnv reads the variables of a .env file.
func ParseEnv(file *inventory.File) (inventory.Settings, error) {
	var settings inventory.Settings
	var quotedUntil int32
	for line := range lines(file) {
		at := strings.IndexByte(line.Text, '=')
		if at <= 0 || line.Start < quotedUntil {
			continue
		}
		key := line.Slice(at-len(strings.TrimPrefix(line.Text[:at], "export ")), at).Trim()
		value := line.Slice(at+1, len(line.Text)).Trim()
		if isQuoted(value.Text) && !strings.Contains(value.Text[1:], value.Text[:1]) {
			// A value of several lines, such as a certificate, is no name.
			quotedUntil = line.End + int32(strings.IndexByte(file.Text[line.End:], value.Text[0])) + 1
		} else if !strings.ContainsAny(key.Text, " \t") {
			settings = append(settings, inventory.Setting{Key: key, Value: withoutComment(value)})
		}
	}
	return settings, nil
}

func isQuoted(text string) bool { return text != "" && (text[0] == '"' || text[0] == '\'') }

// withoutComment also removes the quotes around a value.
func withoutComment(value inventory.Value) inventory.Value {
	text := value.Text
	from := 0
	if isQuoted(text) {
		from = strings.IndexByte(text[1:], text[0]) + 1
	}
	for i := from; i < len(text); i++ {
		if (text[i] == '#' || text[i] == ';') && (i == 0 || text[i-1] <= ' ') {
			value = value.Slice(0, i).Trim()
			break
		}
	}
	if from > 0 && from == len(value.Text)-1 {
		return unquoted(value)
	}
	return value
}
