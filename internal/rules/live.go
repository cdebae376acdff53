package rules

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// LiveCluster is what the rules know of a cluster whose own topics are judged.
type LiveCluster struct {
	Brokers int
	// At is the place of a finding about the whole cluster.
	At inventory.Value
	// Topic returns a topic of the cluster.
	Topic func(name string) LiveTopic
	Drift
}

// LiveTopic is a topic as its cluster has it.
type LiveTopic struct {
	Partitions, Replicas int
	// Overrides are set on the topic itself, and Effective adds what it inherits. Both are nil if they were not read.
	Overrides, Effective map[string]string
	// IsChosen is false for the topics that Kafka and other tools make.
	IsChosen bool
}

// inherits reports whether a setting has the broker's default.
func (t LiveTopic) inherits(key string) bool {
	_, known := t.Effective[key]
	_, overridden := t.Overrides[key]
	return known && !overridden
}

// valueInForce returns a count or a setting, or "" if it is not known or is a default with no effect.
func (t LiveTopic) valueInForce(key string) string {
	switch {
	case key == partitionsKey:
		return strconv.Itoa(t.Partitions)
	case key == replicasKey:
		return strconv.Itoa(t.Replicas)
	case key == retentionKey && t.inherits(key) && t.Effective["cleanup.policy"] == "compact":
		return ""
	}
	return t.Effective[key]
}

// Remedy is what resolves a rule's finding once the topic exists.
type Remedy uint8

// The remedies.
const (
	// NewTopic means that the finding lasts as long as the name.
	NewTopic Remedy = iota
	// Workaround means that the harm can be avoided while the name stays.
	Workaround
	// NewSetting means that the fault is in a setting or a declaration, and not in the name.
	NewSetting
)

// forExistingTopic rewords a finding for a name that can no longer be changed.
func (rule *Rule) forExistingTopic(describe func() Description) func() Description {
	return func() Description {
		d := describe()
		d.Suggestion = ""
		if rule.Remedy == NewTopic {
			d.Help = rule.Summary
		}
		d.Help = cmp.Or(rule.HelpOnCluster, d.Help)
		return d
	}
}

func (r *Reporter) checkLiveAutoCreate() {
	for _, value := range r.AutoCreate {
		// The detail keeps a file's entry in the baseline from hiding this one.
		r.Add(Finding{Subject: inventory.TextSubject(value), Detail: "broker", Describe: func() Description {
			return Description{
				Message: "auto.create.topics.enable is on, so a mistyped name can become a topic",
				Help:    "Nothing checks such a topic's name or settings. Set it to false on every broker, and declare each topic.",
			}
		}})
	}
}

// checkLiveCopies finds a topic that can lose a write with one broker, although
// the cluster could prevent that.
func (r *Reporter) checkLiveCopies(n *inventory.Name, minimum, replicas int) {
	switch brokers := r.Live.Brokers; {
	case replicas == 1 && brokers > 1:
		r.Add(Finding{Subject: n.Subject(), Detail: topicconfig.Replicas, Describe: func() Description {
			return Description{
				Message: fmt.Sprintf("%s has one replica, on a cluster of %d brokers", glyph.Quote(n.Text), brokers),
				Help:    "It is offline whenever its broker is, and lost with that disk. Add replicas with kafka-reassign-partitions.sh.",
			}
		}})
	case replicas >= 3 && minimum == 1:
		r.Add(Finding{Subject: n.Subject(), Severity: Note, Detail: minInSyncKey + "=1", Describe: func() Description {
			return Description{
				Message: fmt.Sprintf("%s has %d replicas, and %s=1", glyph.Quote(n.Text), replicas, minInSyncKey),
				Help: "While followers lag, even acks=all is answered with one copy written. Set it to 2, " +
					"on the topic or on the brokers.",
			}
		}})
	}
}

// durabilityHelp fits the advice on min.insync.replicas to the cluster.
func (c *LiveCluster) durabilityHelp(help string) string {
	if c.Brokers == 1 {
		return "One broker cannot hold more replicas. Set it to 1."
	}
	return help
}
