package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// moveLimit is 255 bytes less "-<partition>.<32 hex digits>-future", with a
// one-digit partition.
const moveLimit = 213

// repartitionOverhead is what Streams adds to an application.id and a name.
const repartitionOverhead = len("-" + "-repartition")

// Room is how many more characters a name could take before each limit. A
// negative number is an excess.
type Room struct {
	Broker int `json:"broker"`
	// ReplicaMove is the room before a move between log directories fails.
	ReplicaMove int `json:"replica_move"`
	// ApplicationID is the longest id for which <id>-<name>-repartition fits.
	ApplicationID int `json:"application_id"`
	// MirrorAlias is the longest alias for which <alias>.<name> fits.
	MirrorAlias int `json:"mirror_alias"`
}

// RoomFor measures a name against the limits that the rules apply.
func RoomFor(name string) Room {
	length := topic.Length(name)
	free := topic.MaxLength - length
	return Room{Broker: free, ReplicaMove: moveLimit - length, ApplicationID: free - repartitionOverhead, MirrorAlias: free - 1}
}

var logDirOverflow = Rule{
	ID:       "log-dir-overflow",
	Severity: Warning,
	Summary:  "Above 213 characters, a replica cannot be moved between log directories.",
	What:     "Reports a legal topic name that is longer than 213 characters.",
	Why: "To move a replica, the broker creates a directory called <topic>-<partition>.<32 hex digits>-future. It does not " +
		"shorten that name to the 255 bytes that a file system allows.",
	Fix:    "Shorten the name to 213 characters. Remove one more for each extra digit in the highest partition number.",
	Bad:    strings.Repeat("a", moveLimit+1),
	Want:   `warning at topics.txt:1:214 on "a"`,
	Good:   strings.Repeat("a", moveLimit),
	Scope:  Created,
	Traits: isLong,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		if len(n.Text) <= moveLimit {
			return
		}
		r.Report(n, func() Description {
			return Description{
				Message: fmt.Sprintf("%s has %d characters: above %d, moving a replica to another log directory fails",
					glyph.Quote(n.Text), len(n.Text), moveLimit),
				Help: fmt.Sprintf("The move needs a directory name of %d bytes, and file systems allow 255. Remove %s.",
					len(n.Text)+255-moveLimit, prose.Count(len(n.Text)-moveLimit, "character")),
				Marks: mark(moveLimit, moveLimit+1),
			}
		})
	},
}

var streamsHeadroom = Rule{
	ID:            "streams-headroom",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "The name is too long to be part of a Kafka Streams topic name.",
	What: "Reports a declared name for which <application.id>-<name>-repartition is longer than 249 characters. Above 235 " +
		"characters, no id fits. If the same module sets an application.id, its real length is used.",
	Why: "If a Streams operator is named after the topic, Streams tries to create that repartition topic, and the broker " +
		"refuses it.",
	Fix:  "Shorten the topic name, or give the operator a shorter name.",
	Bad:  "application.id=fraud-detector\n" + strings.Repeat("a", 223),
	Want: `warning at topics.txt:2:223 on "a"`,
	Good: "application.id=fraud-detector\norders",
	CheckAll: func(r *Reporter) {
		var file *inventory.File
		var id *inventory.Name
		for n := range r.topics(Chosen) {
			if n.File != file {
				file, id = n.File, r.longestApplicationID[n.File.ApplicationKey()]
			}
			idLength := 1
			if id != nil && len(id.Text) <= maxApplicationID {
				idLength = max(len(id.Text), 1)
			}
			if idLength+len(n.Text)+repartitionOverhead > topic.MaxLength {
				r.Report(n, describeHeadroom(n, id, idLength))
			}
		}
	},
}

func describeHeadroom(n, id *inventory.Name, idLength int) func() Description {
	return func() Description {
		room := max(topic.MaxLength-repartitionOverhead-idLength, 0)
		d := Description{
			Message: fmt.Sprintf("%s has %d characters, and above %d no application.id leaves room for <application.id>-<name>-repartition",
				glyph.Quote(n.Text), len(n.Text), room),
			Help: fmt.Sprintf("This matters if a Streams operator is named after the topic. Remove %s.",
				prose.Count(len(n.Text)-room, "character")),
			Marks: mark(room, room+1),
		}
		if idLength > 1 {
			d.Message = fmt.Sprintf("%s-<name>-repartition would have %d + 1 + %d + 12 = %d characters for %s, and the limit is %d",
				glyph.Visible(glyph.Shorten(id.Text, 64)), idLength, len(n.Text), idLength+len(n.Text)+repartitionOverhead,
				glyph.Quote(n.Text), topic.MaxLength)
			d.Related = inventory.Subjects(id)
		}
		return d
	}
}
