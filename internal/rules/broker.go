package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

const creationFails = "Creating the topic fails with InvalidTopicException, and so does auto-creation."

// refusedFor makes the check of one of the broker's reasons. The broker stops
// at the first reason that applies, and so a name gets one of these findings.
func refusedFor(reason error, describe func(name string) Description) func(*inventory.Name, *Reporter) {
	return func(n *inventory.Name, r *Reporter) {
		if errors.Is(topic.Validate(n.Text), reason) {
			r.reportRenaming(n, func() Description { return describe(n.Text) })
		}
	}
}

var emptyName = Rule{
	ID:       "empty-name",
	Severity: Error,
	Summary:  "A topic name cannot be empty.",
	What:     "Reports a topic name that has no characters.",
	Why:      "Creating the topic fails with InvalidTopicException, and so does auto-creation.",
	Fix:      "Give the topic a name. An empty name is usually a variable that was never set.",
	Bad:      `[""]`,
	Want:     `error at topics.txt:1:3 on ""`,
	Good:     `["orders"]`,
	Scope:    Requested,
	Traits:   isRefused,
	CheckTopic: refusedFor(topic.ErrEmpty, func(string) Description {
		return Description{Message: "the broker refuses an empty name", Help: creationFails}
	}),
}

var dotName = Rule{
	ID:       "dot-name",
	Severity: Error,
	Summary:  `A topic cannot be called "." or "..".`,
	What:     `Reports the topic names "." and "..".`,
	Why: "A topic's name is used in directory names, and these two already have a meaning in a path. Creating the topic " +
		"fails with InvalidTopicException, and so does auto-creation.",
	Fix:    "Choose another name.",
	Bad:    "..",
	Want:   `error at topics.txt:1:1 on ".."`,
	Good:   "orders",
	Scope:  Requested,
	Traits: isRefused,
	CheckTopic: refusedFor(topic.ErrDotName, func(name string) Description {
		return Description{
			Message: fmt.Sprintf("the broker refuses %q: in a path it means a directory that already exists", name),
			Help:    creationFails,
		}
	}),
}

var tooLong = Rule{
	ID:       "too-long",
	Severity: Error,
	Summary:  "A topic name has at most 249 characters.",
	What: "Reports a topic name that is longer than 249 characters, or longer than its cluster's max-length in the config. " +
		"Kafka counts UTF-16 units, so an emoji counts as two.",
	Why: "Each partition is a directory called <topic>-<partition>, and file systems allow 255 bytes for a name. Creating " +
		"the topic fails with InvalidTopicException, and so does auto-creation.",
	Fix:    "Shorten the name.",
	Bad:    strings.Repeat("a", 250),
	Want:   `error at topics.txt:1:250 on "a"`,
	Good:   "orders",
	Scope:  Requested,
	Traits: isRefused,
	CheckTopic: refusedFor(topic.ErrTooLong, func(name string) Description {
		length := topic.Length(name)
		return Description{
			Message: fmt.Sprintf("the broker refuses %s: it has %s characters, and the limit is %d",
				glyph.Quote(name), prose.Number(length), topic.MaxLength),
			Help: fmt.Sprintf("The name becomes a directory, <topic>-<partition>, which must fit in 255 bytes. Remove %s.",
				prose.Count(length-topic.MaxLength, "character")),
			Marks: markUnit(name, topic.MaxLength),
		}
	}),
	CheckAll: checkHostLimits,
}

func checkHostLimits(r *Reporter) {
	if len(r.MaxLength) == 0 {
		return
	}
	for n, traits := range r.topics(Requested) {
		if limit := r.MaxLength[n.Cluster()]; limit > 0 && len(n.Text) > limit && traits&isRefused == 0 {
			r.Report(n, func() Description {
				return Description{
					Message: fmt.Sprintf("%s has %d characters, and the limit on the cluster %s is %d", glyph.Quote(n.Text), len(n.Text), n.Cluster().ID, limit),
					Help: fmt.Sprintf("That is the cluster's max-length in the config. Remove %s.",
						prose.Count(len(n.Text)-limit, "character")),
					Marks: mark(limit, limit+1),
				}
			})
		}
	}
}

// markUnit marks the character that takes name past a number of UTF-16 units.
func markUnit(name string, limit int) []inventory.Range {
	for i, r := range name {
		limit -= utf16.RuneLen(r)
		if limit < 0 {
			_, size := utf8.DecodeRuneInString(name[i:])
			return mark(i, i+size)
		}
	}
	return nil
}

var illegalCharacter = Rule{
	ID:       "illegal-character",
	Severity: Error,
	Summary:  `A topic name may contain only ASCII letters, digits, ".", "_" and "-".`,
	What: "Reports a topic name that contains any other character. The character is often invisible, such as a no-break " +
		"space copied from a wiki, or it is a non-ASCII letter that looks like an ASCII one.",
	Why:    "Creating the topic fails with InvalidTopicException, and so does auto-creation.",
	Fix:    "Remove the character, or replace it with an allowed one.",
	Bad:    "orders/eu",
	Want:   `error at topics.txt:1:7 on "/"`,
	Good:   "orders.eu",
	Scope:  Requested,
	Traits: isRefused,
	CheckTopic: refusedFor(topic.ErrIllegalCharacter, func(name string) Description {
		d := Description{
			Message:    fmt.Sprintf("the broker refuses %s: %s", glyph.Quote(name), notAllowed(name)),
			Help:       `A name may contain only ASCII letters, digits, ".", "_" and "-".`,
			Suggestion: spelling.Legal(name),
			Marks:      marksWhere(name, spelling.IsIllegal),
		}
		if strings.Contains(strings.Trim(name, ", "), ",") {
			d.Help += " If these are several topics, list them separately."
		}
		return d
	}),
}

func notAllowed(name string) string {
	offenders := charactersWhere(name, spelling.IsIllegal)
	return prose.And(prose.Few(offenders, 8)) + prose.ForCount(len(offenders), " is", " are") + " not allowed"
}

// charactersWhere describes each different character that is at fault.
func charactersWhere(text string, atFault func(rune) bool) []string {
	var described []string
	var seen []rune
	for _, r := range text {
		if len(seen) < topic.MaxLength && atFault(r) && !slices.Contains(seen, r) {
			seen = append(seen, r)
			described = append(described, glyph.Describe(r))
		}
	}
	return described
}
