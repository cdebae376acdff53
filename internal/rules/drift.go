package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Drift is how a live cluster differs from the topics that the files declare for it.
type Drift struct {
	// Undeclared are live topics, and Missing are declarations.
	Undeclared, Missing []*inventory.Name
	Differences         []Difference
	// PartlyRead is set if some declarations could not be read, and PartlySeen if an ACL may hide topics.
	PartlyRead, PartlySeen bool
}

// Difference is a count or a setting of a live topic that is not as declared.
type Difference struct {
	Topic     *inventory.Name
	Key, Live string
	// Declared is unset for an override that the declaration does not mention.
	Declared inventory.Value
}

// ExampleCluster is the file of a rule's example that stands for what a live cluster has.
const ExampleCluster = "live-cluster.yaml"

func clusterWith(topic string) string {
	return "-- " + ExampleCluster + " --\n# What the cluster has, as topicvet export prints it.\ntopicvet: 1\ntopics:\n  - " + topic + "\n"
}

var missingTopic = Rule{
	ID:       "missing-topic",
	Severity: Warning,
	Remedy:   NewSetting,
	Needs:    NeedsFlag,
	Summary:  "A declared topic is not on the cluster.",
	What:     "In an audit, reports each topic that the files declare for the cluster, and that the cluster does not list.",
	Why: "The declaration was never applied, or someone deleted the topic. A consumer waits forever, " +
		"and a producer fails or auto-creates it.",
	Fix:      "Create the topic, or remove its declaration. If an ACL hides the topic, give the audit's user Describe on it.",
	Bad:      ordersManifest("partitions: 6") + clusterWith("{name: payments, partitions: 6, replicas: 3}"),
	Want:     `warning at topics.yaml:3:11 on "orders"`,
	Good:     ordersManifest("partitions: 6") + clusterWith("{name: orders, partitions: 6, replicas: 3}"),
	CheckAll: checkMissing,
}

var topicDrift = Rule{
	ID:       "topic-drift",
	Severity: Warning,
	Remedy:   NewSetting,
	Needs:    NeedsFlag,
	Summary:  "A topic on the cluster differs from its declaration.",
	What: "In an audit, compares each topic's partitions, replicas and settings with its declaration, as plan does. " +
		"An override that the declaration does not mention is a note.",
	Why: "Someone changed the topic without a review, or a reviewed change was never applied. " +
		"The next deployment may undo the change.",
	Fix:      "If the cluster is right, change the declaration. Otherwise apply the declaration again.",
	Bad:      ordersManifest("partitions: 6") + clusterWith("{name: orders, partitions: 12, replicas: 3}"),
	Want:     `warning at topics.yaml:5:17 on "6"`,
	Good:     ordersManifest("partitions: 6") + clusterWith("{name: orders, partitions: 6, replicas: 3}"),
	CheckAll: checkDrift,
}

func (r *Reporter) checkLiveUndeclared() {
	if edition.Light {
		return
	}
	help := "Find out who created it. Then declare it, or delete it."
	if r.Live.PartlyRead {
		help += " Some declarations could not be read, and it may be one of those."
	}
	for _, n := range r.Live.Undeclared {
		// The detail keeps this finding and that of a use in a file apart in the baseline.
		r.Add(Finding{Subject: n.Subject(), Detail: "cluster", Describe: func() Description {
			return Description{Message: glyph.Quote(n.Text) + " is on the cluster, but no file declares it", Help: help}
		}})
	}
}

func checkMissing(r *Reporter) {
	if edition.Light || r.Live == nil {
		return
	}
	help := "Create it, or remove its declaration."
	if r.Live.PartlySeen {
		help += " It may also exist, and be hidden by an ACL."
	}
	for _, n := range r.Live.Missing {
		r.Report(n, func() Description {
			return Description{Message: glyph.Quote(n.Text) + " is declared, but the cluster does not list it", Help: help}
		})
	}
}

func checkDrift(r *Reporter) {
	if edition.Light || r.Live == nil {
		return
	}
	for _, d := range r.Live.Differences {
		// The value is in the detail, so that a baseline does not accept the next change too.
		finding := Finding{Subject: d.Topic.Subject(), Detail: d.Key + "=" + d.Live, Describe: d.describe}
		if !d.Declared.IsSet() {
			finding.Severity = Note
		}
		r.Add(finding)
	}
}

func (d Difference) describe() Description {
	live := fmt.Sprintf("%s has %s: %s on the cluster", glyph.Quote(d.Topic.Text), d.Key, shownValue(d.Key, d.Live))
	if !d.Declared.IsSet() {
		return Description{
			Message: live + ", which its declaration does not mention",
			Help:    "Declare the setting, or remove it from the topic; see topicvet plan --prune-config.",
		}
	}
	return Description{
		Message: live + ", but is declared with " + shownValue(d.Key, d.Declared.Text),
		Help:    "If the cluster is right, change the declaration. Otherwise topicvet plan shows what it takes to restore it.",
		At:      d.Declared.Span,
	}
}
