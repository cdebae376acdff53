package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

const terraform = "Terraform"

func terraformTopic(resource, name string) string {
	return fmt.Sprintf("resource \"kafka_topic\" %q { name = %q }\n", resource, name)
}

var topicRenamed = Rule{
	ID:       "topic-renamed",
	Severity: Error,
	Needs:    NeedsFlag,
	Summary:  "A change edits the name of a declared topic.",
	What: "With check --since, reports a resource whose topic name has changed. Where no resource proves the rename, as in " +
		"a list, it reports a name that is gone from all files and has a new name in its place. That is a warning, unless " +
		"the two names differ only in case and separators.",
	Why: "Kafka cannot rename a topic. The new name is a new, empty topic. The records stay in the old topic, and " +
		"Terraform deletes that topic.",
	Fix:  "Declare the new topic next to the old one, move the clients, and remove the old topic in a later change.",
	Bad:  "-- before/main.tf --\n" + terraformTopic("orders", "orders.v1") + "-- after/main.tf --\n" + terraformTopic("orders", "orders.v2"),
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
		if r.Before == nil {
			return
		}
		isGroup := func(n *inventory.Name) bool { return n.Kind == inventory.Group && n.Role != inventory.Existing }
		before, now := namesWhere(r.Before, isGroup), namesWhere(r.Inventory, isGroup)
		remaining := textsOf(now)
		for _, e := range editsInPlace(before, now, settingOf) {
			if !remaining[e.old.Text] && e.old.Text != "" {
				r.Add(Finding{Subject: e.new.Subject(), Detail: e.old.Text, Describe: e.describeGroup})
			}
		}
	},
}

// An edit is one name put in the place of another.
type edit struct{ old, new *inventory.Name }

func checkTopicRenames(r *Reporter) {
	if r.Before == nil {
		return
	}
	isDeclared := func(n *inventory.Name) bool { return n.Kind == inventory.Topic && n.Role == inventory.Declared }
	before, now := namesWhere(r.Before, isDeclared), namesWhere(r.Inventory, isDeclared)
	reported := map[*inventory.Name]bool{}
	report := func(e edit, sure bool) {
		// The broker never made a topic whose name it refuses.
		if !reported[e.new] && topic.Validate(e.old.Text) == nil {
			finding := Finding{Subject: e.new.Subject(), Detail: e.old.Text, Describe: func() Description { return e.describeTopic(sure) }}
			if !sure {
				finding.Severity = Warning
			}
			r.Add(finding)
		}
		reported[e.new] = true
	}
	edits := editsOfResources(before, now)
	handedOver := topicsOfUneditedResources(edits, now)
	for _, e := range edits {
		report(e, !handedOver[resourceKey{folder: e.new.File.Folder(), cluster: e.new.Cluster(), resource: e.old.Text}])
	}
	edits = editsInPlace(before, now, func(*inventory.Name) string { return "" })
	if len(edits) > 0 {
		had, has := textsOf(before), textsOf(now)
		for _, e := range edits {
			if !has[e.old.Text] && !had[e.new.Text] {
				report(e, letters(e.old.Text) == letters(e.new.Text))
			}
		}
	}
}

var withoutSeparators = strings.NewReplacer(".", "", "_", "", "-", "")

func letters(name string) string { return withoutSeparators.Replace(strings.ToLower(name)) }

func (e edit) describeTopic(sure bool) Description {
	old, name := glyph.Quote(e.old.Text), glyph.Quote(e.new.Text)
	d := Description{Message: fmt.Sprintf("%s takes the place of %s", name, old)}
	if sure {
		d.Message = fmt.Sprintf("%s is renamed to %s", old, name)
	}
	consequence := "the records stay in the old topic"
	if declaration := e.old.Declaration(); declaration != nil && declaration.Owner == terraform {
		consequence = "Terraform deletes the old topic and its records"
	}
	d.Message += ": " + consequence
	d.Help = "Kafka cannot rename a topic. Declare the new topic next to the old one, move the clients, " +
		"and remove the old one in a later change."
	return d
}

func (e edit) describeGroup() Description {
	what, lost := "group id", "offsets"
	if e.new.Is(inventory.ApplicationID) {
		what, lost = "application id", "offsets and state"
	}
	return Description{
		Message: fmt.Sprintf("the %s %s is renamed to %s: its %s stay with the old id", what, glyph.Quote(e.old.Text), glyph.Quote(e.new.Text), lost),
		Help: "A new group starts where auto.offset.reset says, so it skips records or reads them again. " +
			"Keep the id, or set the new group's offsets first with kafka-consumer-groups.sh --reset-offsets.",
	}
}
