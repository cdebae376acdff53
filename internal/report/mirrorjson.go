package report

import (
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
)

// Flow is a flow as JSON has it.
type Flow struct {
	Source    string `json:"source"`
	Target    string `json:"target"`
	Label     string `json:"label"`
	Enabled   bool   `json:"enabled"`
	Policy    string `json:"policy"`
	Separator string `json:"separator"`
	Loops     bool   `json:"loops"`
	// Unchecked says why nothing can be predicted, if that is so.
	Unchecked    string `json:"unchecked,omitempty"`
	Checkpoints  bool   `json:"checkpoints"`
	SyncsOffsets bool   `json:"syncs_offsets"`
	SyncsACLs    bool   `json:"syncs_acls"`
	// Checkpointed and Uncheckpointed are the groups in the input.
	Checkpointed   []string `json:"groups_checkpointed"`
	Uncheckpointed []string `json:"groups_not_checkpointed"`
}

// FlowOf describes a flow, without its topics.
func FlowOf(analysis *mirroring.Analysis, f *mirroring.Flow) Flow {
	checkpointed, others := analysis.Groups(f)
	return Flow{
		Source: f.Source.Alias, Target: f.Target.Alias, Label: f.Label, Enabled: f.Enabled, Policy: f.Class, Separator: f.Separator,
		Loops: f.Loops, Unchecked: f.Unknown, Checkpoints: f.Checkpoints, SyncsOffsets: f.SyncsOffsets, SyncsACLs: f.SyncsACLs,
		Checkpointed: checkpointed, Uncheckpointed: others,
	}
}

type flowTopic struct {
	Topic   string  `json:"topic"`
	Remote  *string `json:"remote"`
	Verdict string  `json:"verdict"`
	Reason  string  `json:"reason"`
}

func topicsOf(f *mirroring.Flow) []flowTopic {
	topics := []flowTopic{}
	for _, t := range f.Source.Topics {
		if t.Refused || !f.Enabled {
			continue
		}
		verdict := f.Decide(t.Name)
		entry := flowTopic{Topic: t.Name, Verdict: verdict.String(), Reason: f.Reason(t.Name, verdict)}
		if verdict.Copies() {
			entry.Remote = new(f.Remote(t.Name))
		}
		topics = append(topics, entry)
	}
	return topics
}

type clusterTopic struct {
	Name string `json:"name"`
	Role string `json:"role"`
	// CopyOf is the name on the cluster From.
	CopyOf string `json:"copy_of,omitempty"`
	From   string `json:"from,omitempty"`
	Own    bool   `json:"mirrormakers_own,omitempty"`
}

func topicsByCluster(clusters []*mirroring.Cluster) map[string][]clusterTopic {
	byAlias := map[string][]clusterTopic{}
	for _, c := range clusters {
		topics := make([]clusterTopic, 0, len(c.Topics))
		for _, t := range c.Topics {
			entry := clusterTopic{Name: t.Name, Role: t.Role().String(), Own: t.Origin().Own}
			if t.From != nil {
				entry.CopyOf, entry.From = t.From.Name, t.From.On.Alias
			}
			if !t.Refused {
				topics = append(topics, entry)
			}
		}
		byAlias[c.Alias] = topics
	}
	return byAlias
}

// Miss is a consumer that would miss a copy, as JSON has it.
type Miss struct {
	Reads        string             `json:"reads"`
	Location     inventory.Location `json:"location"`
	Misses       string             `json:"misses"`
	Cluster      string             `json:"cluster"`
	Subscription string             `json:"subscription"`
}

// MissOf places a consumer.
func MissOf(miss *mirroring.Miss) Miss {
	return Miss{miss.Consumer.Text, miss.Consumer.Location(), miss.Copy.Name, miss.Copy.Cluster, miss.Journey.Subscription}
}

func mirrorFields(plan *engine.MirrorPlan) []Field {
	type withTopics struct {
		Flow
		Topics []flowTopic `json:"topics"`
	}
	fields := []Field{
		{"kafka_version", plan.Version.String()},
		{"copies", plan.Copies},
		{"at_least", plan.AtLeast},
		{"flows", StreamOf(plan.Flows, func(f **mirroring.Flow) withTopics { return withTopics{FlowOf(plan.Analysis, *f), topicsOf(*f)} })},
		{"clusters", topicsByCluster(plan.Clusters)},
		{"topics", StreamOf(plan.Origins(), func(t **mirroring.Topic) mirroring.Journey { return plan.Follow(*t) })},
		{"missing", StreamOf(plan.Missing(), func(t **mirroring.Topic) map[string]string {
			return map[string]string{"name": (*t).Name, "cluster": (*t).On.Alias, "flow": (*t).Via.Label}
		})},
		{"consumers", StreamOf(plan.Misses(), MissOf)},
	}
	if plan.Upgrade != nil {
		fields = append(fields, Field{"upgrade", plan.Upgrade})
	}
	return fields
}
