package format

import "strings"

// MayHaveKey is a cheap test of whether YAML, JSON or properties have one of some keys, or a dotted key that starts with one.
func MayHaveKey(text string, keys ...string) bool {
	for _, key := range keys {
		for offset := 0; ; {
			at := strings.Index(text[offset:], key)
			if at < 0 {
				break
			}
			start := offset + at
			offset = start + len(key)
			startsKey := start == 0 || strings.IndexByte(" \t\n\"'{,", text[start-1]) >= 0
			rest := strings.TrimLeft(text[offset:], " \t\n\"'")
			if startsKey && rest != "" && strings.IndexByte(":.=", rest[0]) >= 0 {
				return true
			}
		}
	}
	return false
}
