package tree

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// keywords are what some YAML parser reads as null or a boolean.
var keywords = []string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}

// Quote writes text as a YAML string: bare if it matches plain and is no
// keyword, and else in quotes. All of Go's escapes are YAML's too.
func Quote(text string, plain *regexp.Regexp) string {
	if plain.MatchString(text) && !slices.Contains(keywords, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}
