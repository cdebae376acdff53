package engine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

const directive = "topicvet:ignore"

var comment = lazy.Regexp(`(^[ \t]*|[ \t])([^\w\s]+)[ \t]*` + directive + `(?:[ \t]+|$)([\w,-]*)(.*)`)

// A suppression is one rule of one comment.
type suppression struct {
	rule            inventory.Value
	hasReason, used bool
}

type suppressed struct {
	file *inventory.File
	line int
	rule string
}

// findSuppressions returns each comment's rules, and adds them to byLine under
// the line that they silence.
func findSuppressions(file *inventory.File, byLine map[suppressed][]*suppression) (all []*suppression) {
	if !strings.Contains(file.Text, directive) {
		return nil
	}
	syntax := read.Comments(file)
	startsComment := func(text string) bool {
		return slices.ContainsFunc(syntax.Markers, func(marker string) bool { return strings.HasPrefix(text, marker) })
	}
	var waiting []*suppression
	offset, number := 0, 0
	for line := range strings.Lines(file.Text) {
		number++
		alone := startsComment(strings.TrimLeft(line, " \t"))
		if strings.Contains(line, directive) && (alone || syntax.Trailing) {
			at := comment().FindStringSubmatchIndex(strings.TrimSuffix(line, "\n"))
			if at != nil && startsComment(line[at[4]:]) && !inQuotes(line, at[0]) {
				named := file.Value(offset+at[6], offset+at[7])
				ids := named.Split(",")
				if ids == nil {
					ids = []inventory.Value{named}
				}
				for _, id := range ids {
					s := &suppression{rule: id, hasReason: strings.Trim(line[at[8]:at[9]], " \t:-") != ""}
					all, waiting = append(all, s), append(waiting, s)
				}
			}
		}
		if !alone {
			for _, s := range waiting {
				if key := (suppressed{file, number, s.rule.Text}); s.hasReason {
					byLine[key] = append(byLine[key], s)
				}
			}
			waiting = nil
		}
		offset += len(line)
	}
	return all
}

// inQuotes reports whether an offset is inside a quoted string that ends on the same line.
func inQuotes(line string, offset int) bool {
	var open byte
	for i := 0; i < offset; i++ {
		switch c := line[i]; {
		case c == '\\' && open != '\'':
			i++
		case c == open:
			open = 0
		case open == 0 && (c == '"' || c == '\'' && !followsWord(line, i)):
			open = c
		}
	}
	return open != 0 && strings.IndexByte(line[offset:], open) >= 0
}

// followsWord tells an apostrophe, as in "it's", from an opening quote.
func followsWord(line string, i int) bool {
	return i > 0 && (unicode.IsLetter(rune(line[i-1])) || unicode.IsDigit(rune(line[i-1])))
}
