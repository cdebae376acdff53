package topic

import (
	"errors"
	"strings"
	"unicode/utf16"
)

// MaxLength is the longest name that the broker accepts, in UTF-16 units.
const MaxLength = 249

// The broker's reasons for refusing a name, in the order in which it checks.
var (
	ErrEmpty            = errors.New("topic name is empty")
	ErrDotName          = errors.New(`topic name is "." or ".."`)
	ErrTooLong          = errors.New("topic name is longer than 249 characters")
	ErrIllegalCharacter = errors.New("topic name has a character outside [a-zA-Z0-9._-]")
)

// Validate returns the first reason for which the broker refuses name, or nil.
// It cannot know what already exists: see [Collides].
func Validate(name string) error {
	switch {
	case name == "":
		return ErrEmpty
	case name == "." || name == "..":
		return ErrDotName
	case len(name) > MaxLength && Length(name) > MaxLength:
		return ErrTooLong
	}
	for i := range len(name) {
		if !IsLegalRune(rune(name[i])) {
			return ErrIllegalCharacter
		}
	}
	return nil
}

// IsLegalRune reports whether r may appear in a topic name.
func IsLegalRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' ||
		r == '.' || r == '_' || r == '-'
}

// Length counts as the broker does, in UTF-16 units: an emoji is two.
func Length(name string) int {
	units := 0
	for _, r := range name {
		units += utf16.RuneLen(r)
	}
	return units
}

// CollisionKey returns name with every dot as an underscore. It is the
// spelling in metrics that cannot contain a dot, and the broker allows one topic
// for each key.
func CollisionKey(name string) string {
	return strings.ReplaceAll(name, ".", "_")
}

// Collides reports whether a and b are different names of which the broker
// refuses the second once the first exists.
func Collides(a, b string) bool {
	return a != b && CollisionKey(a) == CollisionKey(b)
}

// IsInternal reports whether Kafka counts name as an internal topic, which
// ordinary producers cannot write to and pattern subscriptions skip. A leading
// underscore alone does not make a topic internal.
func IsInternal(name string) bool {
	return name == "__consumer_offsets" || name == "__transaction_state" || name == "__share_group_state"
}
