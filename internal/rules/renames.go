package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func terraformTopic(resource, name string) string {
	return fmt.Sprintf("resource \"kafka_topic\" %q { name = %q }\n", resource, name)
}

var topicRenamed = Rule{
	ID:       "topic-renamed",
	Severity: Error,
	Needs:    NeedsFlag,
	Summary:  "A change edits the name of a declared topic.",
	What: "With check --since, or in a Terraform plan, reports a resource whose topic name has changed. Where no resource " +
		"proves the rename, as in a list, it reports a name that is gone from its cluster and has a new name in its place. " +
		"That is a warning, unless the two names differ only in case and separators.",
	Why: "Kafka cannot rename a topic. The new name is a new, empty topic. The records stay in the old topic, and " +
		"Terraform deletes that topic.",
	Fix: "Declare the new topic next to the old one, move the clients, and remove the old topic in a later change.",
	Bad: "-- before/main.tf --\n" + terraformTopic("orders", "orders.v1") + "-- after/main.tf --\n" +
		terraformTopic("orders", "orders.v2"),
	Want: `error at after/main.tf:1:43 on "orders.v2"`,
	Good: "-- before/main.tf --\n" + terraformTopic("orders", "orders.v1") +
		"-- after/main.tf --\n" + terraformTopic("orders", "orders.v1") + terraformTopic("orders_v2", "orders.v2"),
	CheckAll: checkTopicRenames,
}

var groupRenamed = Rule{
	ID:       "group-renamed",
	Severity: Warning,
	Needs:    NeedsFlag,
	Summary:  "A change edits a group id or an application id.",
	What:     "With check --since, reports an id that is replaced in place and is gone from all files.",
	Why: "Committed offsets belong to the old id. A new group starts where auto.offset.reset says, so it skips records or " +
		"reads them again. A Streams application also loses its state.",
	Fix:  "Keep the id, or first set the new group's offsets with kafka-consumer-groups.sh --reset-offsets.",
	Bad:  "-- before/consumer.properties --\ngroup.id=billing\n-- after/consumer.properties --\ngroup.id=invoicing",
	Want: `warning at after/consumer.properties:1:10 on "invoicing"`,
	Good: "-- before/consumer.properties --\ngroup.id=billing\n-- after/consumer.properties --\ngroup.id=billing\nclient.id=invoicing",
	CheckAll: func(r *Reporter) {
		if edition.Light || r.Before == nil {
			return
		}
		isGroup := func(n *inventory.Name) bool { return n.Kind == inventory.Group && ScopeByRole(n) != Background }
		before, now := namesWhere(r.Before, isGroup), namesWhere(r.Inventory, isGroup)
		remaining := change.TextsOf(now)
		for _, e := range change.EditsInPlace(before, now, settingOf) {
			if !remaining[e.Old.Text] && e.Old.Text != "" {
				r.Add(Finding{Subject: e.New.Subject(), Detail: e.Old.Text, Describe: func() Description { return describeGroupRename(e) }})
			}
		}
	},
}

func checkTopicRenames(r *Reporter) {
	if edition.Light {
		return
	}
	for _, c := range r.Changes {
		if c.Kind != change.Renamed {
			continue
		}
		finding := Finding{Subject: c.New.Subject(), Detail: c.Old.Text, Describe: func() Description { return describeRename(c) }}
		if !c.Sure {
			finding.Severity = Warning
		}
		r.Add(finding)
	}
}

func describeRename(c *change.Change) Description {
	old, name := glyph.Quote(c.Old.Text), glyph.Quote(c.New.Text)
	d := Description{Message: fmt.Sprintf("%s takes the place of %s%s", name, old, whereOf(c))}
	if c.Sure {
		d.Message = fmt.Sprintf("%s is renamed to %s%s%s", old, name, whereOf(c), stillUsed(c))
	}
	d.Message += ": " + c.Outcome()
	d.Help = "Kafka cannot rename a topic. Declare the new topic next to the old one, move the clients, " +
		"and remove the old one in a later change."
	if strings.HasSuffix(resourceOf(c.New), "]") && !strings.HasSuffix(resourceOf(c.New), `"]`) {
		d.Help += " Under count, the topics after a removed or inserted one shift. Add moved blocks for them, or use for_each."
	}
	return d
}

func resourceOf(n *inventory.Name) string {
	if d := n.Declaration(); d != nil {
		return d.Resource
	}
	return ""
}

func describeGroupRename(e change.Edit) Description {
	what, lost := "group id", "offsets"
	if e.New.Is(inventory.ApplicationID) {
		what, lost = "application id", "offsets and state"
	}
	return Description{
		Message: fmt.Sprintf("the %s %s is renamed to %s: its %s stay with the old id", what,
			glyph.Quote(e.Old.Text), glyph.Quote(e.New.Text), lost),
		Help: "A new group starts where auto.offset.reset says, so it skips records or reads them again. " +
			"Keep the id, or set the new group's offsets first with kafka-consumer-groups.sh --reset-offsets.",
	}
}

// settingOf returns the word before a name on its line, which is mostly its key.
func settingOf(n *inventory.Name) string {
	const punctuation = " \t:=\"'"
	lead := strings.TrimRight(n.File.Text[:n.Start], punctuation)
	return lead[strings.LastIndexAny(lead, punctuation+"\n{,")+1:]
}

func namesWhere(inv *inventory.Inventory, wanted func(*inventory.Name) bool) (names []*inventory.Name) {
	for i := range inv.Names {
		if n := &inv.Names[i]; wanted(n) {
			names = append(names, n)
		}
	}
	return names
}
