package audit

import (
	"errors"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	autoCreateKey = "auto.create.topics.enable"
	minInSyncKey  = "min.insync.replicas"
)

// IsActionable reports whether a rule's findings can be fixed, or guarded
// against, while the name stays.
func IsActionable(rule *rules.Rule) bool { return rule.Remedy != rules.NewTopic }

func (r *Report) liveCluster(drift rules.Drift) *rules.LiveCluster {
	return &rules.LiveCluster{Brokers: r.Snapshot.Brokers, At: r.subject(""), Drift: drift, Topic: func(name string) rules.LiveTopic {
		t := r.topic(name)
		return rules.LiveTopic{
			Partitions: t.Partitions, Replicas: t.Replicas, Overrides: t.Overrides, Effective: t.Effective, IsChosen: t.chosen(),
		}
	}}
}

// addBrokerSettings records the broker's settings that rules judge.
func (r *Report) addBrokerSettings(live *inventory.Inventory) {
	if strings.EqualFold(r.Snapshot.brokerSettings[autoCreateKey], "true") {
		live.AutoCreate = append(live.AutoCreate, r.subject(autoCreateKey))
	}
}

// subject places something that is about the whole cluster.
func (r *Report) subject(text string) inventory.Value { return r.listing.Value(0, 0).WithText(text) }

// noteDenials lists as unchecked each setting that the cluster kept back.
func (r *Report) noteDenials(live *inventory.Inventory) {
	_, told := r.Snapshot.brokerSettings[autoCreateKey]
	switch failure := r.Snapshot.brokerFailure; {
	case errors.Is(failure, kerr.ClusterAuthorizationFailed):
		live.Skip(r.subject(autoCreateKey), "reading it needs the ACL DescribeConfigs on the cluster")
	case failure != nil:
		live.Skip(r.subject(autoCreateKey), "the broker's settings could not be read: "+briefly(failure))
	case !told:
		live.Skip(r.subject(autoCreateKey), "the broker does not show it")
	}
	untold := 0
	for _, topic := range r.Snapshot.Topics {
		if _, told := topic.Effective[minInSyncKey]; !told {
			untold++
		}
	}
	which := "for " + prose.Count(untold, "topic")
	switch failure := r.Snapshot.topicsFailure; {
	case errors.Is(failure, kerr.TopicAuthorizationFailed):
		live.Skip(r.subject(minInSyncKey), "it was not read "+which+": that needs the ACL DescribeConfigs on every topic")
	case failure != nil:
		live.Skip(r.subject(minInSyncKey), "it was not read "+which+": "+briefly(failure))
	case untold > 0:
		live.Skip(r.subject(minInSyncKey), "the broker does not show it "+which)
	}
}

// briefly gives the cause of a failure in one line.
func briefly(failure error) string {
	if refusal, ok := errors.AsType[*kerr.Error](failure); ok {
		return "the cluster answered " + refusal.Message
	}
	_, cause, _ := strings.Cut(failure.Error(), ":")
	cause, _, _ = strings.Cut(strings.TrimSpace(cause), "\n")
	return cause
}
