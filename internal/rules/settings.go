package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var topicConfig = Rule{
	ID:       "topic-config",
	Severity: Error,
	Summary:  "The broker refuses a topic with an unknown setting, a bad value or an impossible count.",
	What: "Checks a declared topic's settings, partitions and replicas. Vendors' keys, such as confluent.* and redpanda.*, " +
		"are not checked, and Redpanda's resources may have Redpanda's own values. " +
		"The finding is a warning if it depends on a broker's default, or if only some Kafka versions " +
		"refuse the setting and no version is known. Without --kafka-version, a Strimzi topic has that of its Kafka resource.",
	Why: "One bad setting makes the creation of the whole topic fail.",
	Fix: "Correct the setting, or remove it to use the broker's default. Keys and values are case-sensitive, and numbers " +
		"are plain digits with no units.",
	Bad:      ordersManifest("config: {retention.ms: 7d}"),
	Want:     `error at topics.yaml:5:28 on "7d"`,
	Good:     ordersManifest("config: {retention.ms: 604800000}"),
	CheckAll: eachResource((*Reporter).checkSettings),
}

func (r *Reporter) checkSettings(n *inventory.Name, d *inventory.Declaration) {
	settings := make(map[string]string, len(d.Settings))
	for _, setting := range d.Settings {
		settings[setting.Key.Text] = setting.Value.Text
	}
	for _, problem := range topicconfig.CheckCounts(d.Partitions.Text, d.Replicas.Text, len(settings)) {
		at := d.Partitions
		if problem.Key == topicconfig.Replicas {
			at = d.Replicas
		}
		r.reportRefusal(n, problem, at.Span)
	}
	for _, problem := range r.problemsWith(settings, d) {
		if problem.OnDefaults && len(d.Unresolved) > 0 {
			continue // What looks left to the broker may be the field that is unresolved.
		}
		setting, _ := d.Settings.Find(problem.Key)
		at := setting.Value
		if problem.InKey {
			at = setting.Key
		}
		r.reportRefusal(n, problem, at.Span)
	}
}

func (r *Reporter) problemsWith(settings map[string]string, d *inventory.Declaration) []topicconfig.Problem {
	if d.OnRedpanda {
		return topicconfig.CheckOnRedpanda(settings)
	}
	version := r.KafkaVersion
	if !version.Stated() {
		version, _ = release.Parse(r.VersionOf(d.Runtime)) // A placeholder states nothing.
	}
	return topicconfig.Check(settings, version)
}

func (r *Reporter) reportRefusal(n *inventory.Name, problem topicconfig.Problem, at inventory.Span) {
	finding := Finding{Subject: n.Subject(), Detail: problem.Key, Describe: func() Description {
		who, help := "the broker refuses", problem.Help
		if help == "" {
			help = "Correct the value, or remove the setting to use the broker's default."
		}
		if problem.OnDefaults {
			who, help = "a broker with default settings refuses", help+" Set both on the topic to be sure."
		}
		if problem.Versions != nil {
			var versions []string
			for _, version := range problem.Versions {
				versions = append(versions, version.String())
			}
			who = "on Kafka " + prose.And(versions) + ", " + who
			help += " Use --kafka-version to check only your version."
		}
		message := fmt.Sprintf("%s %s: %s", who, glyph.Quote(n.Text), problem.Reason)
		return Description{Message: message, Help: help, At: at}
	}}
	if !problem.Certain() {
		finding.Severity = Warning
	}
	r.Add(finding)
}

// eachResource checks the topics that a resource is yet to create.
func eachResource(check func(*Reporter, *inventory.Name, *inventory.Declaration)) func(*Reporter) {
	return func(r *Reporter) {
		r.inChunks(func(start, end int, chunk *Reporter) {
			for i := start; i < end; i++ {
				if n := &r.Names[i]; n.Declaration() != nil && r.judges(n) {
					check(chunk, n, n.Declaration())
				}
			}
		})
	}
}

func ordersManifest(field string) string {
	return "-- topics.yaml --\ntopicvet: 1\ntopics:\n  - name: orders\n    replicas: 3\n    " + field + "\n"
}
