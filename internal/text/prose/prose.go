// Package prose puts numbers and lists into English sentences.
package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Number writes n with thousands separators.
func Number[N ~int | ~int32 | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number and its noun: "1 name", "2 names", "3 copies".
func Count[N ~int | ~int32 | ~int64](n N, noun string) string {
	return Number(n) + " " + ForCount(n, noun, plural(noun))
}

func plural(noun string) string {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
	}
	switch {
	case endsIn("s", "x", "ch", "sh"):
		return noun + "es"
	case endsIn("y") && !endsIn("ay", "ey", "oy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

// ForCount chooses between a singular and a plural form.
func ForCount[N ~int | ~int32 | ~int64](n N, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// And joins items as "a, b and c".
func And(items []string) string { return join(items, "and") }

// Or joins items as "a, b or c".
func Or(items []string) string { return join(items, "or") }

// LeastShown raises the limit of every shortened list. Only the page sets it, when its user opens "and 2 more".
var LeastShown int

// Shown returns how many items of a list to show, given the usual limit.
func Shown(limit int) int { return max(limit, LeastShown) }

// OuterSpace says where text has space around it, as in "ends with a space", or returns "".
func OuterSpace(text string) string {
	starts := strings.TrimLeftFunc(text, unicode.IsSpace) != text
	ends := strings.TrimRightFunc(text, unicode.IsSpace) != text
	switch {
	case starts && ends:
		return "starts and ends with a space"
	case starts:
		return "starts with a space"
	case ends:
		return "ends with a space"
	}
	return ""
}

// Few returns at most limit items, followed by a count of the others.
func Few(items []string, limit int) []string {
	limit = Shown(limit)
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], Number(len(items)-limit)+" more")
}

func join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Wrap breaks text at spaces into lines of at most width bytes.
func Wrap(text string, width int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && len(line)+1+len(word) > width {
			lines = append(lines, line)
			line = ""
		}
		if line != "" {
			line += " "
		}
		line += word
	}
	return append(lines, line)
}
