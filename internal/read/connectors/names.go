package connectors

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// variable is what a connector or a script fills in, as in {table} or $topic.
var variable = lazy.Regexp(`\{[^{}]+\}|\$\w`)

// use records a topic or a group. To Connect, an empty value means none.
func use(kind inventory.Kind, access inventory.Access, value inventory.Value, facts *inventory.Facts, in *format.Input) {
	value = value.Trim()
	switch {
	case value.Text == "":
	case inventory.PlaceholderReason(value.Text) == "" && variable().MatchString(value.Text):
		in.Skip(value, "it contains a variable that is filled in later")
	default:
		in.AddWritten(inventory.Name{Value: value, Kind: kind, Role: inventory.Used, Access: access, Facts: facts})
	}
}

func useTopics(list inventory.Value, access inventory.Access, in *format.Input) {
	for _, entry := range splitOutsideBrackets(list, ",") {
		use(inventory.Topic, access, entry, nil, in)
	}
}

func usePattern(pattern inventory.Value, in *format.Input) {
	pattern = pattern.Trim()
	if pattern.Text != "" && !skipUnresolvedPattern(pattern, in) {
		in.Add(inventory.Name{Value: pattern, Kind: inventory.Pattern, Role: inventory.Used, Access: inventory.Read})
	}
}

func skipUnresolvedPattern(pattern inventory.Value, in *format.Input) bool {
	reason := inventory.PatternPlaceholderReason(pattern.Text)
	if reason != "" {
		in.Skip(pattern, reason)
	}
	return reason != ""
}

// splitOutsideBrackets cuts a list into trimmed entries, and keeps whole a
// placeholder or a regex group that holds a separator.
func splitOutsideBrackets(list inventory.Value, separators string) []inventory.Value {
	var entries []inventory.Value
	locator, text, start, depth := list.Locator(), list.Text, 0, 0
	cut := func(end int) {
		if entry := locator.Slice(start, end).Trim(); entry.Text != "" {
			entries = append(entries, entry)
		}
		start = end + 1
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			cut(i)
		}
	}
	cut(len(text))
	return entries
}
