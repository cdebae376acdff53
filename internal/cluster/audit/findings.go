package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	autoCreateKey = "auto.create.topics.enable"
	minInSyncKey  = "min.insync.replicas"

	autoCreateRule = "auto-create"
	durabilityRule = "topic-durability"
)

// IsActionable reports whether a rule's findings can be mended, or guarded
// against, while the name stays.
func IsActionable(rule *rules.Rule) bool {
	return isOfSettings(rule.ID) || strings.HasPrefix(rule.ID, "mirror-") ||
		slices.Contains([]string{"metric-collision", "case-collision", "group-lookalike", "streams-prefix"}, rule.ID)
}

func isOfSettings(rule string) bool { return rule == autoCreateRule || rule == durabilityRule }

// revise words the rules' findings for what exists, and adds those that only a
// live cluster shows.
func (r *Report) revise(findings []rules.Finding) []rules.Finding {
	// These are general advice on choosing names, and blame no topic.
	findings = slices.DeleteFunc(findings, func(finding rules.Finding) bool { return finding.Rule.OnePerRun })
	for i := range findings {
		original := findings[i]
		findings[i].Describe = func() rules.Description {
			d := original.Describe()
			d.Suggestion, d.Help = "", r.help(original, d.Help)
			return d
		}
	}
	if strings.EqualFold(r.Snapshot.brokerSettings[autoCreateKey], "true") {
		// The detail keeps a file's entry in the baseline from hiding this one.
		findings = append(findings, finding(autoCreateRule, inventory.TextSubject(r.subject(autoCreateKey)), "broker", rules.Description{
			Message: autoCreateKey + " is on, so a mistyped name can become a topic",
			Help:    "Nothing checks such a topic's name or settings. Set it to false on every broker, and declare each topic.",
		}))
	}
	for i := range r.Topics {
		findings = append(findings, r.tooFewCopies(&r.Topics[i])...)
	}
	return findings
}

func (r *Report) help(f rules.Finding, usual string) string {
	switch id := f.Rule.ID; {
	case id == "metric-collision":
		return "A Java consumer that reads both fails when it registers their metrics. If one is unused, delete it."
	case id == "streams-prefix":
		return "The reset tool goes by the prefix. Give it --internal-topics, and try --dry-run first."
	case id == durabilityRule:
		if r.Snapshot.Brokers == 1 {
			usual = "One broker cannot hold more replicas. Set it to 1."
		}
		if _, own := r.topic(f.Subject.Text).Overrides[minInSyncKey]; !own {
			usual += " The value is the broker's default."
		}
		return usual
	case IsActionable(f.Rule):
		return usual
	}
	return f.Rule.Summary
}

// tooFewCopies finds the topics that can lose a write with one broker, though
// the cluster could prevent that.
func (r *Report) tooFewCopies(t *Topic) []rules.Finding {
	minimum, _ := topicconfig.ParseCount(t.Effective[minInSyncKey])
	switch brokers := r.Snapshot.Brokers; {
	case t.Replicas == 1 && brokers > 1:
		return []rules.Finding{finding(durabilityRule, t.name.Subject(), topicconfig.Replicas, rules.Description{
			Message: fmt.Sprintf("%s has one replica, on a cluster of %d brokers", glyph.Quote(t.Name), brokers),
			Help:    "It is offline whenever its broker is, and lost with that disk. Add replicas with kafka-reassign-partitions.sh.",
		})}
	case t.Replicas >= 3 && minimum == 1:
		note := finding(durabilityRule, t.name.Subject(), minInSyncKey+"=1", rules.Description{
			Message: fmt.Sprintf("%s has %d replicas, and %s=1", glyph.Quote(t.Name), t.Replicas, minInSyncKey),
			Help:    "While followers lag, even acks=all is answered with one copy written. Set it to 2, on the topic or on the brokers.",
		})
		note.Severity = rules.Note
		return []rules.Finding{note}
	}
	return nil
}

func finding(id string, n inventory.Subject, detail string, d rules.Description) rules.Finding {
	rule := rules.ByID(id)
	return rules.Finding{Rule: rule, Subject: n, Severity: rule.Severity, Detail: detail, Describe: func() rules.Description { return d }}
}

// subject places something that is about the whole cluster.
func (r *Report) subject(text string) inventory.Value { return r.listing.Value(0, 0).WithText(text) }

// noteDenials lists as unchecked each setting that the cluster kept back.
func (r *Report) noteDenials(live *inventory.Inventory) {
	if _, told := r.Snapshot.brokerSettings[autoCreateKey]; r.Snapshot.brokerDenied {
		live.Skip(r.subject(autoCreateKey), "reading it needs the ACL DescribeConfigs on the cluster")
	} else if !told {
		live.Skip(r.subject(autoCreateKey), "the broker does not show it")
	}
	untold := 0
	for _, topic := range r.Snapshot.Topics {
		if _, told := topic.Effective[minInSyncKey]; !told {
			untold++
		}
	}
	if which := "for " + prose.Count(untold, "topic"); r.Snapshot.topicsDenied {
		live.Skip(r.subject(minInSyncKey), "it was not read "+which+": that needs the ACL DescribeConfigs on every topic")
	} else if untold > 0 {
		live.Skip(r.subject(minInSyncKey), "the broker does not show it "+which)
	}
}
