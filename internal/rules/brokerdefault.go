package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// DefaultDetail starts the detail of a finding about a broker's default.
const DefaultDetail = "default="

// MergeDefaults replaces the findings that one default of the brokers causes with one finding
// about that setting. It also returns the findings that it has replaced.
func (c *LiveCluster) MergeDefaults(findings []Finding) (kept, replaced []Finding) {
	type cause struct {
		rule       *Rule
		key, value string
	}
	var causes []cause
	affected := map[cause][]Finding{}
	for _, finding := range findings {
		key, _, _ := strings.Cut(finding.Detail, "=")
		if finding.Rule != &topicDurability && finding.Rule != &TopicPolicy || !c.Topic(finding.Subject.Text).inherits(key) {
			kept = append(kept, finding)
			continue
		}
		shared := cause{finding.Rule, key, c.Topic(finding.Subject.Text).Effective[key]}
		if affected[shared] == nil {
			causes = append(causes, shared)
		}
		affected[shared] = append(affected[shared], finding)
		replaced = append(replaced, finding)
	}
	for _, shared := range causes {
		each := affected[shared]
		Sort(each)
		kept = append(kept, Finding{
			Rule: shared.rule, Severity: each[0].Severity, Detail: DefaultDetail + shared.value,
			Subject:  inventory.TextSubject(c.At.WithText(shared.key)),
			Describe: func() Description { return describeDefault(shared.key, shared.value, each) },
		})
	}
	return kept, replaced
}

func describeDefault(key, value string, each []Finding) Description {
	var names []string
	for _, finding := range each {
		names = append(names, glyph.Quote(finding.Subject.Text))
	}
	first := each[0].Describe()
	return Description{
		Message: fmt.Sprintf("the broker's default %s=%s is a problem for %s: %s",
			key, value, prose.Count(len(each), "topic"), prose.And(prose.Few(names, 3))),
		Help: prose.ForCount(len(each), "", "For example, ") + first.Message + ". " + first.Help,
		// The listing of topics has no line for a setting.
		Withheld: true,
	}
}
