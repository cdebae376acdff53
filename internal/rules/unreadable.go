package rules

import (
	"fmt"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// storedWording turns a reason into the words that baselines and fingerprints
// already contain. A reason that is reworded needs a pair here.
var storedWording = strings.NewReplacer(
	"it contains more than the limit", "it holds more than the limit",
	"a value that contains it", "a value that holds it",
	"could each contain the topic names", "could each hold the topic names",
)

// UnreadableFile is exported so that the engine can list the file as unchecked if the finding is hidden.
var UnreadableFile = Rule{
	ID:       "unreadable-file",
	Severity: Warning,
	Summary:  "A file that is clearly about Kafka topics cannot be read.",
	What: "Reports a Kafka file that cannot be parsed. It is an error if you named the file yourself. Broken files that are " +
		"not about Kafka are skipped.",
	Why:  "The names in the file are not checked. The other files are checked as usual.",
	Fix:  "Fix the file, or skip it with --exclude.",
	Bad:  "-- topics.yaml --\ntopicvet: 1\ntopics: [{name: orders}",
	Want: `warning at topics.yaml:1:1 on ""`,
	Good: "-- topics.yaml --\ntopicvet: 1\ntopics: [{name: orders}]",
	CheckAll: func(r *Reporter) {
		for _, broken := range r.Unreadable {
			subject := inventory.TextSubject(inventory.Value{Text: broken.At.File.Path, Span: broken.At})
			finding := Finding{Subject: subject, Detail: storedWording.Replace(broken.Reason)}
			if broken.Asked {
				finding.Severity = Error
			}
			finding.Describe = func() Description {
				return Description{
					Message:  fmt.Sprintf("%s is not fully checked: %s", path.Base(broken.At.File.Path), broken.Reason),
					Help:     "Fix the file, or skip it with --exclude.",
					Withheld: true,
				}
			}
			r.Add(finding)
		}
	},
}
