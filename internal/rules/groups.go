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
	Why: "Any character is allowed in a group id. But the Java client trims it, and a consumer with an empty id " +
		"cannot join a group; and the protocol cannot carry a string of more than 32,767 UTF-8 bytes.",
	Bad:  "group.id=",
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
					Help:    "The client cannot put it in a request.",
				}
			})
		}
	}),
}

var applicationIDIllegal = Rule{
	ID:       "application-id-illegal",
	Severity: Error,
	Summary:  "An application.id must be fit to start a topic name.",
	Why: "Kafka Streams puts the id in front of every internal topic, but does not check it. The application runs " +
		"until it first needs a state store or a repartition, and by then its offsets are under that id.",
	Bad:  "application.id=ship:router",
	Good: "application.id=ship-router",
	CheckAll: eachGroup(func(id *inventory.Name, r *Reporter) {
		illegal := spelling.HasIllegal(id.Text)
		if !id.Is(inventory.ApplicationID) || isBlankID(id.Text) || !illegal && len(id.Text) <= maxApplicationID {
			return
		}
		r.Report(id, func() Description {
			d := Description{
				Message: "the application.id " + glyph.Quote(id.Text) + " cannot be part of a topic name: ",
				Help:    "Streams starts each changelog and repartition topic with the id, and fails when it needs the first.",
			}
			if illegal {
				d.Message += notAllowed(id.Text)
				d.Marks = marksWhere(id.Text, spelling.IsIllegal)
				if legal := spelling.Legal(id.Text); len(legal) <= maxApplicationID {
					d.Suggestion = legal
				}
			} else {
				d.Message += fmt.Sprintf("it has %s characters, and at most %d leave room", prose.Number(len(id.Text)), maxApplicationID)
				d.Marks = mark(maxApplicationID, maxApplicationID+1)
			}
			return d
		})
	}),
}

func isUnseen(r rune) bool { return glyph.IsSpace(r) || glyph.IsInvisible(r) }

var groupWhitespace = Rule{
	ID:       "group-whitespace",
	Severity: Warning,
	Summary:  "Whitespace or an invisible character is part of a group id.",
	Why: "The Java client trims ASCII space from the ends of an id, and nothing else. A no-break space or a space " +
		"inside stays, so whoever retypes the id names another group, which has no offsets.",
	Bad:  "group.id=order consumer",
	Good: "group.id=order-consumer",
	CheckAll: eachGroup(func(id *inventory.Name, r *Reporter) {
		if id.Is(inventory.ApplicationID) || isBlankID(id.Text) || !strings.ContainsFunc(id.Text, isUnseen) {
			return
		}
		r.Report(id, func() Description {
			return Description{
				Message: fmt.Sprintf("the group id %s holds %s, which the client does not trim",
					glyph.Quote(id.Text), prose.And(prose.Few(charactersWhere(id.Text, isUnseen), 4))),
				Help:       "Whoever retypes the id names another group. Changing a live id leaves its offsets behind.",
				Suggestion: withoutUnseen(strings.Join(strings.FieldsFunc(strings.TrimFunc(id.Text, isUnseen), glyph.IsSpace), "-")),
				Marks:      marksWhere(id.Text, isUnseen),
			}
		})
	}),
}

func withoutUnseen(id string) string {
	return strings.Map(func(r rune) rune {
		if isUnseen(r) {
			return -1
		}
		return r
	}, id)
}

const startsAfresh = "They are two groups, with separate offsets. One with none starts where auto.offset.reset says: " +
	"latest (the default) skips all that is in the topic, earliest reads it all again, and none fails."

var groupLookalike = Rule{
	ID:            "group-lookalike",
	Remedy:        Workaround,
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "Two group ids look like one.",
	Why:           "The ids differ only by case, by characters that cannot be seen or, across files, by a likely typo. " + startsAfresh,
	Bad:           "group.id=billing\ngroup.id=Billing",
	Good:          "group.id=billing\ngroup.id=shipping",
	CheckAll: func(r *Reporter) {
		r.reportVariants(r.groups, lookOf,
			func(id, rival *inventory.Name) Description {
				how := "by characters that cannot be seen"
				if strings.EqualFold(id.Text, rival.Text) {
					how = "by case"
				} else if withoutUnseen(id.Text) != withoutUnseen(rival.Text) {
					how = "by case and " + how
				}
				return Description{
					Message: fmt.Sprintf("the group id %s differs from %s only %s", glyph.Quote(id.Text), glyph.Quote(rival.Text), how),
					Help:    startsAfresh,
				}
			})
		r.reportGroupSlips()
	},
}

// reportGroupSlips reports an id that is a slip of the keyboard away from one in another file.
func (r *Reporter) reportGroupSlips() {
	var firsts []*inventory.Name
	index, seen := spelling.NewSlipIndex[int](), map[string]bool{}
	for _, id := range r.groups {
		if key := lookOf(id.Text); !seen[key] {
			seen[key] = true
			index.Add(id.Text, len(firsts))
			firsts = append(firsts, id)
		}
	}
	reported := map[int]bool{}
	for i, meant := range firsts {
		for j := range index.SlipsFor(meant.Text) {
			id := firsts[j]
			if j <= i || reported[j] || !r.judges(id) || id.File == meant.File || !id.MayShareCluster(meant) {
				continue
			}
			reported[j] = true
			r.Report(id, func() Description {
				return Description{
					Message: fmt.Sprintf("the group id %s is nearly %s", glyph.Quote(id.Text), glyph.Quote(meant.Text)),
					Help:    startsAfresh,
					Related: inventory.Subjects(meant),
				}
			})
		}
	}
}

func lookOf(id string) string { return strings.Map(unicode.ToLower, withoutUnseen(id)) }
