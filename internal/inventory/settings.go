package inventory

import (
	"slices"
	"strings"
)

// Setting is one key and its value.
type Setting struct{ Key, Value Value }

// Settings are keys and values in the order that they are written.
type Settings []Setting

// Find returns the setting with a key. Of repeated keys the last wins.
func (s Settings) Find(key string) (Setting, bool) {
	for _, setting := range slices.Backward(s) {
		if setting.Key.Text == key {
			return setting, true
		}
	}
	return Setting{}, false
}

// Get returns the value of a key, or an unset Value.
func (s Settings) Get(key string) Value {
	setting, _ := s.Find(key)
	return setting.Value
}

// Text returns the value of a key, trimmed as Kafka trims it, or "".
func (s Settings) Text(key string) string { return s.Get(key).Trim().Text }

// Under returns the settings whose keys have a prefix, without that prefix.
func (s Settings) Under(prefix string) Settings {
	var found Settings
	for _, setting := range s {
		if rest, ok := strings.CutPrefix(setting.Key.Text, prefix); ok {
			found = append(found, Setting{setting.Key.WithText(rest), setting.Value})
		}
	}
	return found
}

// Effective returns the settings without those that a later one overrides.
func (s Settings) Effective() Settings {
	last := make(map[string]int, len(s))
	for i, setting := range s {
		last[setting.Key.Text] = i
	}
	effective := make(Settings, 0, len(last))
	for i, setting := range s {
		if last[setting.Key.Text] == i {
			effective = append(effective, setting)
		}
	}
	return effective
}
