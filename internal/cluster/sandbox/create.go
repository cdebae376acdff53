package sandbox

import (
	"context"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

const (
	metadataTopic = "__cluster_metadata"
	// internalMark is the setting by which kfake knows an internal topic.
	internalMark = "kfake.is_internal"
)

type newTopic = kmsg.CreateTopicsRequestTopic

func (c *Cluster) createTopics(request *kmsg.CreateTopicsRequest) amendment {
	brokers := len(c.Fake.ListenAddrs())
	refusals := removeRefused(&request.Topics, func(t *newTopic) string { return t.Topic }, func(t *newTopic) (int, *refusal) {
		if why := c.judgeName(t.Topic); why != nil {
			return 0, why
		}
		return records(t), judgeNewTopic(t, brokers)
	})
	// Kafka compares a name only with the topics that exist, and kfake with the rest of the request too.
	var collisions []newTopic
	keys := map[string]bool{}
	request.Topics = slices.DeleteFunc(request.Topics, func(t newTopic) bool {
		c.remember(t.Topic)
		key := topic.CollisionKey(t.Topic)
		collides := keys[key]
		keys[key] = true
		if collides {
			collisions = append(collisions, t)
		}
		return collides
	})
	return func(answer kmsg.Response) {
		response := answer.(*kmsg.CreateTopicsResponse)
		for _, colliding := range collisions {
			created, err := c.createColliding(colliding, request.ValidateOnly)
			if err != nil {
				refusals = append(refusals, refused[newTopic]{colliding, refuse(kerr.UnknownServerError, "%v", err)})
			}
			response.Topics = append(response.Topics, created...)
		}
		for _, created := range response.Topics {
			for i := range created.Configs { // Java's admin client fails on a setting with no source.
				created.Configs[i].Source = int8(kmsg.ConfigSourceDynamicTopicConfig)
			}
		}
		for _, r := range refusals {
			entry := kmsg.NewCreateTopicsResponseTopic()
			entry.Topic, entry.ErrorCode, entry.ErrorMessage = r.entry.Topic, r.code, r.reason
			response.Topics = append(response.Topics, entry)
		}
	}
}

// records counts the metadata records that creating a topic writes.
func records(t *newTopic) int {
	return 1 + max(int(t.NumPartitions), len(t.ReplicaAssignment), 1) + len(t.Configs)
}

func (c *Cluster) judgeName(name string) *refusal {
	if name == metadataTopic {
		return refuse(kerr.InvalidRequest, "%s is the controller's own log, and cannot be created.", name)
	}
	if err := topic.Validate(name); err != nil {
		return refuse(kerr.InvalidTopicException, "%s is illegal: the %v.", glyph.Quote(name), err)
	}
	if c.Fake.TopicInfo(name) != nil {
		return refuse(kerr.TopicAlreadyExists, "Topic '%s' already exists.", name)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, other := range c.spellings[topic.CollisionKey(name)] {
		if c.Fake.TopicInfo(other) != nil {
			return refuse(kerr.InvalidTopicException, "Topic '%s' collides with existing topic: %s", name, other)
		}
	}
	return nil
}

func (c *Cluster) remember(name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if key := topic.CollisionKey(name); !slices.Contains(c.spellings[key], name) {
		c.spellings[key] = append(c.spellings[key], name)
	}
}

// judgeNewTopic leaves a manual assignment of replicas to kfake.
func judgeNewTopic(t *newTopic, brokers int) *refusal {
	settings := map[string]string{}
	for i, setting := range t.Configs {
		if setting.Value == nil {
			return refuse(kerr.InvalidConfig, "%s has a null value.", glyph.Quote(setting.Name))
		}
		t.Configs[i].Value = tidy(*setting.Value)
		settings[setting.Name] = *setting.Value
	}
	if topic.IsInternal(t.Topic) {
		t.Configs = append(t.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: internalMark, Value: new("true")})
	}
	switch why := judgeSettings(settings); {
	case why != nil || len(t.ReplicaAssignment) > 0:
		return why
	case t.ReplicationFactor == 0 || t.ReplicationFactor < -1:
		return refuse(kerr.InvalidReplicationFactor, "Replicas must be above 0, or -1 for the default.")
	case t.NumPartitions == 0 || t.NumPartitions < -1:
		return refuse(kerr.InvalidPartitions, "Partitions must be above 0, or -1 for the default.")
	case int(t.ReplicationFactor) > brokers:
		return refuse(kerr.InvalidReplicationFactor, "%d replicas need as many brokers, and the sandbox has %s.",
			t.ReplicationFactor, prose.Count(brokers, "broker"))
	}
	return nil
}

// createColliding creates a topic that kfake would refuse because its name differs from
// another in the same request only by "." and "_". kfake does not check a topic that
// it creates on demand, and once that is deleted it has forgotten the spelling.
func (c *Cluster) createColliding(colliding newTopic, validateOnly bool) ([]kmsg.CreateTopicsResponseTopic, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	client, err := c.client(c.ownID)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if !validateOnly && c.Fake.TopicInfo(colliding.Topic) == nil {
		demand := kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &colliding.Topic}}, AllowAutoTopicCreation: true}
		if _, err := demand.RequestWith(ctx, client.SeedBrokers()[0]); err != nil {
			return nil, err
		}
		if err := c.Fake.DeleteTopic(colliding.Topic); err != nil {
			return nil, err
		}
	}
	request := kmsg.CreateTopicsRequest{Topics: []newTopic{colliding}, ValidateOnly: validateOnly}
	response, err := request.RequestWith(ctx, client)
	if err != nil {
		return nil, err
	}
	return response.Topics, nil
}

func (c *Cluster) createPartitions(request *kmsg.CreatePartitionsRequest) amendment {
	type growth = kmsg.CreatePartitionsRequestTopic
	refusals := removeRefused(&request.Topics, func(g *growth) string { return g.Topic }, func(g *growth) (int, *refusal) {
		current := len(c.Fake.PartitionInfos(g.Topic))
		switch {
		case current == 0:
			return 0, nil // kfake says that it does not exist.
		case int(g.Count) <= current:
			return 0, refuse(kerr.InvalidPartitions, "The topic has %s, so the new count must be higher than that, not %d.",
				prose.Count(current, "partition"), g.Count)
		}
		return int(g.Count) - current, nil
	})
	return func(answer kmsg.Response) {
		response := answer.(*kmsg.CreatePartitionsResponse)
		for _, r := range refusals {
			response.Topics = append(response.Topics, kmsg.CreatePartitionsResponseTopic{Topic: r.entry.Topic, ErrorCode: r.code, ErrorMessage: r.reason})
		}
	}
}
