package inventory

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

const (
	passwordWords = `pass(?:word|wd|phrase|code)`
	// secretWords end the key of a secret.
	secretWords = `(?:` + passwordWords + `|pwd|(?:\b|_)pass|secret|token|credentials?|authorization|connection[._-]?string|` +
		`(?:api|access|account|secret|private|keystore|ssl)[._-]?key(?:[._-]?pem)?|jaas[._-]config|user[._-]info)`
)

var (
	// A bare colon is mostly a name's separator, as in "auth:token:refresh".
	secretKey = lazy.Regexp(`(?i)(` + secretWords + `["']?[ \t]*=)[^=]|(` + secretWords + `["']?:)[\s"']|` +
		`([._-]` + passwordWords + `:).|(://[^\s/:@]*:)[^\s/]+@`)
	secretLine = lazy.Regexp(`(?i)\n[ \t]*(?:- +)?(["']?[\w.%>\[\]-]*` + secretWords + `["']?[ \t]*[=:])`)
)

// secretAt returns where a secret's key ends in text, or 0.
func secretAt(text string) int {
	if strings.IndexByte(text, '=') < 0 && strings.IndexByte(text, ':') < 0 {
		return 0
	}
	found := secretKey().FindStringSubmatchIndex(text)
	for i := 3; i < len(found); i += 2 {
		if found[i] >= 0 {
			return found[i]
		}
	}
	return 0
}

// HoldsSecret reports whether text has a setting that is plainly a secret's.
func HoldsSecret(text string) bool { return secretAt(text) > 0 }

// withoutSecret cuts a value, and its place, after a secret's key. The "=" or
// ":" stays, so the name is still reported as the fault that it is.
func (v Value) withoutSecret() Value {
	end := secretAt(v.Text)
	if end == 0 {
		return v
	}
	cut := v.Slice(0, end)
	if v.IsSet() {
		if written := secretAt(cut.Raw()); written > 0 { // The text could not be placed exactly.
			cut.End = cut.Start + int32(written)
		}
	}
	return cut
}

// WithoutJoinedSecret cuts a value that has run on into a line that sets a secret,
// by a stray backslash, quote or indent. No part that is split off then holds any of it.
func (v Value) WithoutJoinedSecret() Value {
	raw := v.Raw()
	if !strings.Contains(raw, "\n") || !strings.ContainsAny(raw, "=:") {
		return v
	}
	found := secretLine().FindStringSubmatchIndex(raw)
	if found == nil {
		return v
	}
	key := raw[found[2]:found[3]]
	before, _, spelled := strings.Cut(v.Text, key)
	if !spelled {
		return v.withoutSecret()
	}
	return Value{before + key, v.File.Span(int(v.Start), int(v.Start)+found[3])}
}

var (
	secretKeyName = lazy.Regexp(`(?i)` + secretWords + `$`)
	// secretEndings are the last letters of the secretWords.
	secretEndings = strings.Fields("word wd phrase code pass secret token credential credentials authorization string key pem config info")
	// namingKey is in a key such as "topics.reset-password", whose value is a name.
	namingKey = lazy.Regexp(`(?i)topic|group|destination|queue|channel`)
)

// IsSecretKey reports whether a key or a variable plainly has a secret as its value.
// A placeholder for it must not be filled in, or the secret would be printed as a name.
func IsSecretKey(key string) bool {
	// Every key of every chart comes here, and the regex is slow.
	lower := strings.ToLower(key)
	hasEnding := slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(lower, ending) })
	return hasEnding && secretKeyName().MatchString(key) && !namingKey().MatchString(key)
}
