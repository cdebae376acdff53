package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

func exampleSubject(subject string) string {
	return "-- topics.txt --\nparcel-scans\n-- main.tf --\n" +
		"resource \"confluent_schema\" \"scans\" {\n  subject_name = \"" + subject + "\"\n}"
}

var subjectOrphan = Rule{
	ID:            "subject-orphan",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "A schema subject is meant for a topic, but is not TOPIC-key or TOPIC-value.",
	What: "Reports a subject in Terraform that resembles a known topic, but has the wrong ending, a typo, or the wrong prefix " +
		"for a mirrored copy. A subject that is named after a record is not reported.",
	Why:      "By default, serializers and converters look only for TOPIC-key and TOPIC-value, so they do not find this schema.",
	Fix:      "Rename the subject. A mirrored copy needs subjects with the copy's name.",
	Bad:      exampleSubject("parcel-scans_value"),
	Want:     `warning at main.tf:2:19 on "parcel-scans_value"`,
	Good:     exampleSubject("parcel-scans-value"),
	CheckAll: checkSubjects,
}

var (
	// subjectParts are a registry's context, the topic, and the part of the record.
	subjectParts = lazy.Regexp(`^(:[^:]*:)?(.*?)([._-]+(?i:(key|value)s?(?:[._-]schema)?))?$`)
	// recordName ends in a class's name, as com.example.Scan and Debezium's shop.orders.Value do.
	recordName = lazy.Regexp(`(^|\.)[A-Z][a-z]\w*$`)
)

// A schemaSubject is a subject taken apart. ending is empty if the subject does not say which part it is for.
type schemaSubject struct {
	inventory.Value
	context, topic, ending, part string
}

func checkSubjects(r *Reporter) {
	if edition.Light {
		return
	}
	if len(r.SchemaSubjects) == 0 {
		return
	}
	topics, registered := r.indexTopics(), map[string]bool{}
	for _, subject := range r.SchemaSubjects {
		registered[subject.Text] = true
	}
	seen := map[inventory.Value]bool{}
	for _, written := range r.SchemaSubjects {
		parts := subjectParts().FindStringSubmatch(written.Text)
		if parts == nil || seen[written.Value] || recordName().MatchString(written.Text) {
			continue
		}
		seen[written.Value] = true
		subject := schemaSubject{written.Value, parts[1], parts[2], parts[3], "-value"}
		if strings.EqualFold(parts[4], "key") {
			subject.part = "-key"
		}
		meant := topics.meantBy(subject)
		if meant == nil || registered[subject.context+meant.Text+subject.part] {
			continue
		}
		r.ReportText(subject.Value, func() Description {
			problem := "belongs to no topic, but resembles " + glyph.Quote(meant.Text)
			if subject.Text == meant.Text {
				problem = `is a topic's name without "-key" or "-value"`
			}
			return Description{
				Message: fmt.Sprintf("the subject %s %s", glyph.Quote(subject.Text), problem),
				Help: fmt.Sprintf("By default, clients of that topic look for %s and %s.",
					glyph.Quote(meant.Text+"-key"), glyph.Quote(meant.Text+"-value")),
				Suggestion: subject.context + meant.Text + subject.part, Related: inventory.Subjects(meant),
			}
		})
	}
}

// topicIndex has the first mention of each topic.
type topicIndex struct {
	byName map[string]*inventory.Name
	// copyOf has the mirrored copies by their source's name, and byRest all topics by what follows their first dot.
	copyOf, byRest map[string]*inventory.Name
	typos          *spelling.TypoIndex[*inventory.Name]
}

func (s *analysis) indexTopics() topicIndex {
	x := topicIndex{
		map[string]*inventory.Name{}, map[string]*inventory.Name{}, map[string]*inventory.Name{}, spelling.NewTypoIndex[*inventory.Name](),
	}
	for n, traits := range s.topics(Background) {
		if n.Kind != inventory.Topic || traits&isRefused != 0 {
			continue
		}
		if cause := n.Cause(); cause != nil && cause.Mirrored && cause.From.Text != n.Text {
			x.copyOf[cause.From.Text] = n
		}
		if x.byName[n.Text] != nil {
			continue
		}
		x.byName[n.Text] = n
		x.typos.Add(n.Text, n)
		if _, rest, found := strings.Cut(n.Text, "."); found && x.byRest[rest] == nil {
			x.byRest[rest] = n
		}
	}
	return x
}

// meantBy returns the topic that a subject is for, or nil. A subject that is right returns its own topic.
func (x topicIndex) meantBy(subject schemaSubject) *inventory.Name {
	if n := x.byName[subject.topic]; n != nil || subject.ending == "" {
		return n
	}
	for n := range x.typos.TyposFor(subject.topic) {
		return n
	}
	if n := x.byRest[subject.topic]; n != nil {
		return n
	}
	_, source, _ := strings.Cut(subject.topic, ".")
	if n := x.copyOf[source]; n != nil {
		return n
	}
	if subject.ending == subject.part { // It may be right for a copy that is made elsewhere.
		return nil
	}
	return x.byName[source]
}
