package rules

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var topicRemoved = Rule{
	ID:       "topic-removed",
	Severity: Warning,
	Needs:    NeedsFlag,
	Summary:  "A change removes a topic, or the last write to it.",
	What: "With check --since, or in a Terraform plan, reports a topic that is no longer declared on a cluster or in an " +
		"environment, and says whether its tool deletes the records. That is an error if an application still uses the topic. " +
		"The rule also reports a topic that is deleted and created again, and the removal of the last write to a topic that others read. " +
		"A name that can no longer be worked out is unchecked, and not removed. Guards such as prevent_destroy and deletion " +
		"policies are not read, but a removed block with destroy = false is.",
	Why: "Deleted records cannot be brought back. A consumer of a missing topic waits forever, and a producer fails or auto-creates it.",
	Fix: "Move the applications first. To give a Terraform resource a new address, add a moved block. If the removal is " +
		"intended, add the rule, the name and a reason under ignore in .topicvet.yaml.",
	Bad: "-- before/main.tf --\n" + terraformTopic("orders", "orders") + "-- after/main.tf --\n" +
		"-- after/billing/application.properties --\nspring.kafka.template.default-topic=orders",
	Want: `error at before/main.tf:1:43 on "orders"`,
	Good: "-- before/main.tf --\n" + terraformTopic("orders", "orders") + "-- after/main.tf --\n" + terraformTopic("shop", "orders") +
		"moved {\n  from = kafka_topic.orders\n  to   = kafka_topic.shop\n}",
	CheckAll: func(r *Reporter) {
		if edition.Light {
			return
		}
		for _, c := range r.Changes {
			isUsed := len(c.Uses) > 0 && !c.Released
			switch {
			case c.LastWrite:
				r.Add(Finding{Subject: c.Old.Subject(), Detail: "last write", Describe: func() Description { return describeLastWrite(c) }})
			// A rename that is only a guess is a warning, but that the old topic goes is certain.
			case c.Kind == change.Removed, c.Kind == change.Renamed && !c.Sure && isUsed:
				finding := Finding{Subject: c.Old.Subject(), Describe: func() Description { return describeRemoval(c) }}
				if isUsed {
					finding.Severity = Error
				}
				r.Add(finding)
			}
		}
	},
}

// WithoutEchoesOfRemovals drops undeclared-topic for a name whose removal is reported, as that already names the users.
func WithoutEchoesOfRemovals(findings []Finding) []Finding {
	removed := map[string]bool{}
	for i := range findings {
		if f := &findings[i]; f.Rule == &topicRemoved && f.Severity == Error {
			removed[f.Subject.Text] = true
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule == &undeclaredTopic && removed[f.Subject.Text] })
}

const shownAsBefore = " The line shown is from before the change."

func describeRemoval(c *change.Change) Description {
	d := Description{Related: usersOf(c)}
	d.Message = fmt.Sprintf("%s is removed%s%s: %s", glyph.Quote(c.Old.Text), whereOf(c), stillUsed(c), c.Outcome())
	d.Help = "If this is intended, add {rule: topic-removed, name: " + glyph.Visible(c.Old.Text) +
		", reason: ...} under ignore in .topicvet.yaml."
	was := c.Old.Declaration()
	switch {
	case c.Recreated:
		d.Message = fmt.Sprintf("%s is deleted and created again%s%s: %s", glyph.Quote(c.Old.Text), whereOf(c), stillUsed(c), c.Outcome())
		d.Help = howToKeep(was, c.New.Declaration()) + " " + d.Help
	case len(c.Uses) > 0 && !c.Released:
		d.Help = "Move the applications first, and remove the topic in a later change. " + d.Help
	}
	if was == nil || was.Step == inventory.NotInPlan {
		d.Help += shownAsBefore
	}
	return d
}

func howToKeep(was, is *inventory.Declaration) string {
	old := glyph.Visible(was.Resource)
	switch {
	case is != nil && was.Step != inventory.NotInPlan && was.Resource == is.Resource:
		return "The plan replaces " + old + "."
	case is == nil || was.Format != is.Format || was.Resource == is.Resource:
		return fmt.Sprintf("The resource %s goes. To keep the records, first tell %s to stop managing it.", old, was.Owner)
	case was.Format == "Terraform":
		return fmt.Sprintf("To keep the records, add a moved block from %s to %s.", old, glyph.Visible(is.Resource))
	}
	return fmt.Sprintf("The resource %s becomes %s. To keep the records, keep its name.", old, glyph.Visible(is.Resource))
}

func describeLastWrite(c *change.Change) Description {
	return Description{
		Message: fmt.Sprintf("%s no longer writes %s%s%s", glyph.Visible(c.Writer()), glyph.Quote(c.Old.Text), whereOf(c), stillUsed(c)),
		Help:    "No other writer is in sight, so the readers get no new records, and no error." + shownAsBefore,
		Related: usersOf(c),
	}
}

func whereOf(c *change.Change) string {
	if c.Where == nil {
		return ""
	}
	return " in " + glyph.Visible(prose.And(prose.Few(c.Where, maxRelated)))
}

// stillUsed returns text such as ", but billing still reads it", or "".
func stillUsed(c *change.Change) string {
	if len(c.Uses) == 0 || c.Released {
		return ""
	}
	var all inventory.Access
	isKnown := true
	for _, use := range c.Uses {
		all |= use.Access
		isKnown = isKnown && use.Access != inventory.UnknownAccess
	}
	verb := "use"
	if isKnown && all != inventory.ReadWrite {
		verb = all.String()
	}
	users, it := c.Users(), "it"
	if c.Kind == change.Renamed && c.Sure {
		it = "the old name"
	}
	return fmt.Sprintf(", but %s still %s %s", glyph.Visible(prose.And(prose.Few(users, 10))),
		prose.ForCount(len(users), verb+"s", verb), it)
}

// usersOf returns one use of each of the first few applications. A certain use comes first.
func usersOf(c *change.Change) (related []inventory.Subject) {
	var seen []string
	for _, use := range c.Uses {
		if len(related) < maxRelated && !slices.Contains(seen, use.Application) && !c.Released {
			seen = append(seen, use.Application)
			related = append(related, use.Mention.Subject())
		}
	}
	return related
}

func sizedTopic(partitions int) string {
	return fmt.Sprintf("topicvet: 1\ntopics:\n  - {name: orders, partitions: %d}\n", partitions)
}

var topicChanged = Rule{
	ID:       "topic-changed",
	Severity: Warning,
	Needs:    NeedsFlag,
	Summary:  "A change to a topic can lose records or move keys.",
	What: "With check --since, or in a Terraform plan, reports more partitions, shorter retention, another cleanup policy and " +
		"fewer replicas. Fewer partitions are an error, unless the declaration leaves an existing topic alone, or the " +
		"change deletes the environment that had more. A setting that is not stated is taken to have Kafka's default.",
	Why: "Kafka cannot remove partitions, so a tool must fail or replace the topic. More partitions move keys. Shorter " +
		"retention and another cleanup policy delete records.",
	Fix:  "Keep the old value. If the change is intended, add the rule, the name and a reason under ignore in .topicvet.yaml.",
	Bad:  "-- before/topics.yaml --\n" + sizedTopic(12) + "-- after/topics.yaml --\n" + sizedTopic(3),
	Want: `error at after/topics.yaml:3:32 on "3"`,
	Good: "-- before/topics.yaml --\n" + sizedTopic(12) + "-- after/topics.yaml --\n" + sizedTopic(12) +
		"  - {name: refunds, partitions: 3}",
	CheckAll: func(r *Reporter) {
		if edition.Light {
			return
		}
		for _, c := range r.Changes {
			for _, d := range c.Differences {
				if d.Risk == nil && !d.Fewer {
					continue
				}
				finding := Finding{
					Subject: c.New.Subject(), Detail: d.Key, Describe: func() Description { return describeDifference(c, d) },
				}
				if d.Fewer && d.Key == topicconfig.Partitions && !c.New.Declaration().IfAbsent && !c.EnvironmentGone {
					finding.Severity = Error
				}
				r.Add(finding)
			}
		}
	},
}

func describeDifference(c *change.Change, d change.Difference) Description {
	from, to := d.Values()
	effect, help := "the topic survives the loss of fewer brokers", "Check that min.insync.replicas can still be met."
	switch {
	case d.Risk != nil:
		effect = d.Risk.Reason
		help = "Check that every reader is prepared for this. It cannot be undone."
	case d.Key == topicconfig.Partitions:
		effect = "Kafka cannot remove partitions"
		help = "A tool must fail, or delete the topic and create it again. Keep " + glyph.Visible(from) + ", or move to a new topic."
	}
	if c.EnvironmentGone {
		gone := glyph.Visible(c.Old.Environment().Name)
		help = "The change deletes the environment " + gone + ", so this applies only if its topic is still deployed. " + help
	}
	if !d.From.IsSet() || !d.To.IsSet() {
		help += " Kafka's default is " + topicconfig.RiskDefaults[d.Key] + ", but your brokers may have another."
	}
	if c.New.Declaration().IfAbsent {
		help = "This declaration leaves an existing topic alone, so only a new cluster gets the new value."
	}
	return Description{
		Message: fmt.Sprintf("%s changes %s from %s to %s%s: %s",
			glyph.Quote(c.New.Text), d.Key, glyph.Visible(from), glyph.Visible(to), whereOf(c), effect),
		Help: help,
		At:   d.To.Span,
	}
}

// BaselineGrew is about a new finding that the same change adds to the baseline. The engine raises it.
var BaselineGrew = Rule{
	ID:       "baseline-grew",
	Severity: Warning,
	Needs:    NeedsFlag,
	Summary:  "A change hides its own new finding in the baseline.",
	What:     "With check --since, reports a finding that is new, and whose entry in the baseline is new too.",
	Why:      "The baseline is for the problems that were there before. A new entry for a new problem is easy to miss in a review.",
	Fix:      "Fix the finding and remove its entry. If it must stay, ignore it in .topicvet.yaml with a reason.",
	Bad:      "-- before/topics.txt --\n" + grownBaseline,
	Want:     `warning at after/topics.txt:1:1 on "Orders"`,
	Good:     "-- before/topics.txt --\nOrders\n" + grownBaseline,
}

const grownBaseline = `-- after/topics.txt --
Orders
-- after/.topicvet-baseline.json --
{"version": 1, "findings": [{"file": "topics.txt", "name": "Orders", "rule": "uppercase"}]}`
