package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

const (
	maxGroupBytes = 32767
	// maxApplicationID leaves room for the shortest internal topic.
	maxApplicationID = topic.MaxLength - len("-x-changelog")
)

// eachGroup makes the check of every group id that the user can change.
func eachGroup(check func(*inventory.Name, *Reporter)) func(*Reporter) {
	return func(r *Reporter) {
		for _, id := range r.groups {
			if r.judges(id) {
				check(id, r)
			}
		}
	}
}

func isBlankID(id string) bool {
	return inventory.Trim(id) == ""
}

var groupInvalid = Rule{
	ID:       "group-invalid",
	Severity: Error,
	Summary:  "A group id cannot be empty or blank, or longer than 32,767 bytes.",
	What:     "Reports a group id that is empty, blank or too long. Any character is allowed in a group id.",
	Why: "The Java client trims the id, and a consumer with an empty id cannot join a group. The protocol cannot send a " +
		"string of more than 32,767 UTF-8 bytes.",
	Fix:  "Set a short id that is not blank, or remove the setting.",
	Bad:  "group.id=",
	Want: `error at topics.txt:1:10 on ""`,
	Good: "group.id=billing",
	CheckAll: eachGroup(func(id *inventory.Name, r *Reporter) {
		switch {
		case isBlankID(id.Text):
			r.Report(id, func() Description {
				return Description{
					Message: "the group id is empty",
					Help:    "A consumer with an empty or blank id cannot join a group. Give it one, or remove the setting.",
				}
			})
		case len(id.Text) > maxGroupBytes:
			r.Report(id, func() Description {
				return Description{
					Message: fmt.Sprintf("the group id has %s bytes, and the limit is 32,767", prose.Number(len(id.Text))),
					Help:    "The client cannot send it in a request. Shorten the id.",
				}
			})
		}
	}),
}

var applicationIDIllegal = Rule{
	ID:       "application-id-illegal",
	Severity: Error,
	Summary:  "An application.id must be valid as the start of a topic name.",
	What: "Reports an application.id that contains a character that topic names may not have, or that is too long for any " +
		"internal topic.",
	Why: "Kafka Streams starts the name of every internal topic with the id, but does not check the id. The application " +
		"runs until it first needs a state store or a repartition. By then its offsets are stored under that id.",
	Fix:  `Use a short id with only ASCII letters, digits, ".", "_" and "-".`,
	Bad:  "application.id=ship:router",
	Want: `error at topics.txt:1:20 on ":"`,
	Good: "application.id=ship-router",
	CheckAll: eachGroup(func(id *inventory.Name, r *Reporter) {
		illegal := spelling.HasIllegal(id.Text)
		if !id.Is(inventory.ApplicationID) || isBlankID(id.Text) || !illegal && len(id.Text) <= maxApplicationID {
			return
		}
		r.Report(id, func() Description {
			d := Description{
				Message: "the application.id " + glyph.Quote(id.Text) + " cannot be part of a topic name: ",
				Help:    "Streams starts each changelog and repartition topic with the id, and fails when it first needs one.",
			}
			if illegal {
				d.Message += notAllowed(id.Text)
				d.Marks = marksWhere(id.Text, spelling.IsIllegal)
				if legal := spelling.Legal(id.Text); len(legal) <= maxApplicationID {
					d.Suggestion = legal
				}
			} else {
				d.Message += fmt.Sprintf("it has %s characters, and the limit is %d", prose.Number(len(id.Text)), maxApplicationID)
				d.Marks = mark(maxApplicationID, maxApplicationID+1)
			}
			return d
		})
	}),
}

func isSpaceOrInvisible(r rune) bool { return glyph.IsSpace(r) || glyph.IsInvisible(r) }

var groupWhitespace = Rule{
	ID:       "group-whitespace",
	Severity: Warning,
	Summary:  "A group id contains whitespace or an invisible character.",
	What:     "Reports whitespace or an invisible character that stays in a group id after the client has trimmed it.",
	Why: "The Java client trims only ASCII whitespace, and only from the ends. A no-break space, or a space inside the id, " +
		"stays. Someone who types the id again can get a different group, which has no offsets.",
	Fix:  "Remove the character. If the group is already in use, set the new group's offsets first.",
	Bad:  "group.id=order consumer",
	Want: `warning at topics.txt:1:15 on " "`,
	Good: "group.id=order-consumer",
	CheckAll: eachGroup(func(id *inventory.Name, r *Reporter) {
		if id.Is(inventory.ApplicationID) || isBlankID(id.Text) || !strings.ContainsFunc(id.Text, isSpaceOrInvisible) {
			return
		}
		r.Report(id, func() Description {
			return Description{
				Message: fmt.Sprintf("the group id %s contains %s, which the client does not trim",
					glyph.Quote(id.Text), prose.And(prose.Few(charactersWhere(id.Text, isSpaceOrInvisible), 4))),
				Help: "Someone who types the id again can get a different group. If you change an id that is in use, " +
					"its offsets are not moved.",
				Suggestion: withoutSpaceOrInvisible(
					strings.Join(strings.FieldsFunc(strings.TrimFunc(id.Text, isSpaceOrInvisible), glyph.IsSpace), "-")),
				Marks: marksWhere(id.Text, isSpaceOrInvisible),
			}
		})
	}),
}

func withoutSpaceOrInvisible(id string) string {
	return strings.Map(func(r rune) rune {
		if isSpaceOrInvisible(r) {
			return -1
		}
		return r
	}, id)
}

const separateGroupsHelp = "They are two groups, with separate offsets. A group without offsets starts where auto.offset.reset says: " +
	"latest (the default) skips all existing records, earliest reads them all again, and none fails."

var groupLookalike = Rule{
	ID:            "group-lookalike",
	Remedy:        Workaround,
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "Two group ids look the same.",
	What: "Reports group ids that differ only by case or by invisible characters. Across files, it also reports a likely " +
		"typo.",
	Why: "They are two groups, with separate offsets. A group without offsets starts where auto.offset.reset says: latest " +
		"(the default) skips all existing records, earliest reads them all again, and none fails.",
	Fix:  "If one group is meant, use the same spelling everywhere. Otherwise, choose ids that are clearly different.",
	Bad:  "group.id=billing\ngroup.id=Billing",
	Want: `warning at topics.txt:2:10 on "Billing"`,
	Good: "group.id=billing\ngroup.id=shipping",
	CheckAll: func(r *Reporter) {
		r.reportVariants(r.groups, visibleLowerCase,
			func(id, rival *inventory.Name) Description {
				how := "by characters that cannot be seen"
				if strings.EqualFold(id.Text, rival.Text) {
					how = "by case"
				} else if withoutSpaceOrInvisible(id.Text) != withoutSpaceOrInvisible(rival.Text) {
					how = "by case and " + how
				}
				return Description{
					Message: fmt.Sprintf("the group id %s differs from %s only %s", glyph.Quote(id.Text), glyph.Quote(rival.Text), how),
					Help:    separateGroupsHelp,
				}
			})
		r.reportGroupTypos()
	},
}

// reportGroupTypos reports an id that is a typo away from one in another file.
func (r *Reporter) reportGroupTypos() {
	var firsts []*inventory.Name
	index, seen := spelling.NewTypoIndex[int](), map[string]bool{}
	for _, id := range r.groups {
		if key := visibleLowerCase(id.Text); !seen[key] && id.Role != inventory.Derived {
			seen[key] = true
			index.Add(id.Text, len(firsts))
			firsts = append(firsts, id)
		}
	}
	reported := map[int]bool{}
	for i, meant := range firsts {
		for j := range index.TyposFor(meant.Text) {
			id := firsts[j]
			if j <= i || reported[j] || !r.judges(id) || id.File == meant.File || !id.IsComparedWith(meant) {
				continue
			}
			reported[j] = true
			r.Report(id, func() Description {
				return Description{
					Message: fmt.Sprintf("the group id %s is very similar to %s", glyph.Quote(id.Text), glyph.Quote(meant.Text)),
					Help:    separateGroupsHelp,
					Related: inventory.Subjects(meant),
				}
			})
		}
	}
}

func visibleLowerCase(id string) string {
	return strings.Map(unicode.ToLower, withoutSpaceOrInvisible(id))
}
