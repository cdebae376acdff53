package login

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// settings are the keys of a file, or the options of its login module. They
// remember which were read, and keep the first error so that reading can go on.
type settings struct {
	*reading
	all  inventory.Settings
	read map[string]bool
	// verbatim is set for values that contain no more placeholders.
	verbatim bool
	// place is where a login module's options are written.
	place inventory.Span
}

// add records an option of a login module.
func (s *settings) add(key, value string) {
	s.all = append(s.all, inventory.Setting{
		Key:   inventory.Value{Text: key, Span: s.place},
		Value: inventory.Value{Text: value, Span: s.place},
	})
}

// reading is shared by a file's settings and its login module's.
type reading struct {
	path      string
	providers []string
	secrets   secrets
	err       error
}

func readSettings(file *inventory.File) (*settings, error) {
	s := &settings{reading: &reading{}, read: map[string]bool{}}
	if file == nil {
		return s, nil
	}
	// The file is read as UTF-8, where Java would read it as ISO 8859-1.
	all, err := properties.Parse(file)
	if err != nil {
		// The parser's own message may quote a part of a password.
		return nil, fmt.Errorf(`%s: a \u is not followed by four hexadecimal digits; write a backslash as \\`, file.Path)
	}
	s.path, s.all = file.Path, all.Effective()
	s.providers = append(strings.FieldsFunc(s.all.Text("config.providers"), isListSeparator), "file", "dir", "directory")
	return s, nil
}

func isListSeparator(r rune) bool { return r == ',' || r <= ' ' }

// which returns the first of several names for a setting that has a value, or
// else the first name.
func (s *settings) which(keys ...string) string {
	if i := slices.IndexFunc(keys, func(key string) bool { return s.written(key) != "" }); i >= 0 {
		return keys[i]
	}
	return keys[0]
}

func (s *settings) has(key string) bool {
	_, found := s.all.Find(key)
	return found
}

func (s *settings) written(key string) string {
	s.read[key] = true
	return s.all.Get(key).Text
}

// get returns a setting's value under the first of its names that has one.
func (s *settings) get(keys ...string) string {
	key := s.which(keys...)
	if s.verbatim {
		return s.written(key)
	}
	// Kafka trims every value, passwords too.
	return inventory.Trim(s.expand(key, s.written(key)))
}

func (s *settings) secret(keys ...string) string { return s.secrets.add(s.get(keys...)) }

func (s *settings) list(key string) []string { return strings.FieldsFunc(s.get(key), isListSeparator) }

// shown quotes a value that is not secret. A stray backslash joins the next line
// to it, so it stops at what may be that line's value.
func (s *settings) shown(key string) string {
	text := strings.TrimSpace(s.written(key))
	if end := strings.IndexAny(text, "=\n"); end >= 0 {
		text = text[:end] + "..."
	}
	if start := strings.Index(text, "-----"); start >= 0 {
		text = text[:start] + "-----..."
	}
	return `"` + glyph.Visible(glyph.Shorten(text, 200)) + `"`
}

// unread returns the keys with a value that nothing has asked for.
func (s *settings) unread() []string {
	var keys []string
	for _, setting := range s.all {
		if !s.read[setting.Key.Text] && strings.TrimSpace(setting.Value.Text) != "" {
			keys = append(keys, setting.Key.Text)
		}
	}
	return keys
}

func (s *settings) fail(key, format string, args ...any) {
	if s.err != nil {
		return
	}
	place := s.path
	if setting, found := s.all.Find(key); found {
		place = fmt.Sprintf("%s:%d", place, setting.Key.Location().Line)
	}
	s.err = fmt.Errorf("%s: %s: %s", place, key, fmt.Sprintf(format, args...))
}

// refuse fails on any of the keys that has a value.
func (s *settings) refuse(reason string, keys ...string) {
	if key := s.which(keys...); s.written(key) != "" {
		s.fail(key, "%s", reason)
	}
}

// onlyClass fails if a key names a Java class other than those that topicvet implements itself.
func (s *settings) onlyClass(key string, known ...string) {
	if class := s.get(key); class != "" && !slices.Contains(known, class) {
		s.fail(key, "%s is not supported: topicvet cannot run Java classes", s.shown(key))
	}
}

var placeholder = lazy.Regexp(`\$\{([^}:]*):([^}]*)\}`)

// expand fills in each ${env:NAME}. Like Java, it leaves alone what only looks
// like a placeholder.
func (s *settings) expand(key, text string) string {
	return placeholder().ReplaceAllStringFunc(text, func(match string) string {
		parts := placeholder().FindStringSubmatch(match)
		provider, name := parts[1], parts[2]
		if provider != "env" {
			if slices.Contains(s.providers, provider) {
				s.fail(key, "the config provider %s is not supported; use ${env:NAME}", glyph.Quote(provider))
			}
			return match
		}
		name, _, hasDefault := strings.Cut(name, ":")
		value, isSet := os.LookupEnv(name)
		switch {
		case hasDefault:
			s.fail(key, "${env:NAME} takes a name only, with no default after it")
		case !isSet:
			s.fail(key, "the environment variable %s is not set", glyph.Quote(name))
		case value == "":
			s.fail(key, "the environment variable %s is empty", glyph.Quote(name))
		}
		return value
	})
}
