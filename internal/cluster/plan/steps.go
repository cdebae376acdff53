package plan

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
)

// A step is one kind of request that changes topics.
type step struct {
	// doing completes "cannot ...", and acl is the operation that it takes.
	doing, acl string
	// records counts what the controller writes for a change: 0 if the step is no part of it.
	records func(*Change) int
	send    func(context.Context, call, []*Change) (answers, error)
	// reached reports whether a topic, nil if absent, shows the step as taken.
	reached func(*Change, *cluster.Topic) bool
	// untouched reports whether a topic that has not reached the step is still as the plan found it.
	untouched func(*Change, *cluster.Topic) bool
	// repeated is the answer to a step that has been taken already.
	repeated []*kerr.Error
}

// A call is what all requests have in common.
type call struct {
	to       kmsg.Requestor
	validate bool
	// millis is how long the controller may take.
	millis int32
}

type answer struct {
	code    int16
	message *string
}

// answers are the broker's, by topic.
type answers map[string]answer

var creation = step{
	doing: "create topics", acl: "Create",
	records: func(c *Change) int {
		if c.Action != Create {
			return 0
		}
		return 1 + cmp.Or(c.Partitions, c.defaultPartitions, 1) + len(c.Settings)
	},
	send: sendCreations, reached: (*Change).holds, repeated: []*kerr.Error{kerr.TopicAlreadyExists},
	untouched: func(_ *Change, t *cluster.Topic) bool { return t == nil },
}

func sendCreations(ctx context.Context, c call, changes []*Change) (answers, error) {
	request := kmsg.NewPtrCreateTopicsRequest()
	request.ValidateOnly, request.TimeoutMillis = c.validate, c.millis
	for _, change := range changes {
		t := kmsg.CreateTopicsRequestTopic{
			Topic: change.Topic, NumPartitions: int32(cmp.Or(change.Partitions, -1)), ReplicationFactor: int16(cmp.Or(change.Replicas, -1)),
		}
		for _, setting := range change.Settings {
			t.Configs = append(t.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: setting.Key, Value: setting.To})
		}
		request.Topics = append(request.Topics, t)
	}
	response, err := request.RequestWith(ctx, c.to)
	if err != nil {
		return nil, err
	}
	got, partitions := answers{}, map[string]int{}
	for _, t := range response.Topics {
		got[t.Topic], partitions[t.Topic] = answer{t.ErrorCode, t.ErrorMessage}, int(t.NumPartitions)
	}
	for _, change := range changes {
		change.defaultPartitions = max(change.defaultPartitions, partitions[change.Topic])
	}
	return got, nil
}

var alteration = step{
	doing: "change topics' settings", acl: "AlterConfigs",
	records: func(c *Change) int {
		if c.Action != Update {
			return 0
		}
		return len(c.Settings)
	},
	send:      sendAlterations,
	reached:   func(c *Change, t *cluster.Topic) bool { return t != nil && c.settingsHold(t) },
	untouched: func(c *Change, t *cluster.Topic) bool { return c.isSameTopic(t) && c.settingsAreAsFound(t) },
}

// sendAlterations is incremental, so that a setting that it does not name stays.
func sendAlterations(ctx context.Context, c call, changes []*Change) (answers, error) {
	request := kmsg.NewPtrIncrementalAlterConfigsRequest()
	request.ValidateOnly = c.validate
	for _, change := range changes {
		resource := kmsg.IncrementalAlterConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: change.Topic}
		for _, setting := range change.Settings {
			op := kmsg.IncrementalAlterConfigOpSet
			if setting.To == nil {
				op = kmsg.IncrementalAlterConfigOpDelete
			}
			resource.Configs = append(resource.Configs, kmsg.IncrementalAlterConfigsRequestResourceConfig{Name: setting.Key, Op: op, Value: setting.To})
		}
		request.Resources = append(request.Resources, resource)
	}
	response, err := request.RequestWith(ctx, c.to)
	if err != nil {
		return nil, err
	}
	got := answers{}
	for _, resource := range response.Resources {
		got[resource.ResourceName] = answer{resource.ErrorCode, resource.ErrorMessage}
	}
	return got, nil
}

var growth = step{
	doing: "add partitions", acl: "Alter",
	records: func(c *Change) int {
		if c.Action != Update {
			return 0
		}
		return max(c.Partitions-c.Before.Partitions, 0)
	},
	send:      sendGrowth,
	reached:   func(c *Change, t *cluster.Topic) bool { return t != nil && t.Partitions == c.Partitions },
	untouched: func(c *Change, t *cluster.Topic) bool { return c.isSameTopic(t) && t.Partitions == c.Before.Partitions },
	repeated:  []*kerr.Error{kerr.InvalidPartitions},
}

func sendGrowth(ctx context.Context, c call, changes []*Change) (answers, error) {
	request := kmsg.NewPtrCreatePartitionsRequest()
	request.ValidateOnly, request.TimeoutMillis = c.validate, c.millis
	for _, change := range changes {
		request.Topics = append(request.Topics, kmsg.CreatePartitionsRequestTopic{Topic: change.Topic, Count: int32(change.Partitions)})
	}
	response, err := request.RequestWith(ctx, c.to)
	if err != nil {
		return nil, err
	}
	got := answers{}
	for _, t := range response.Topics {
		got[t.Topic] = answer{t.ErrorCode, t.ErrorMessage}
	}
	return got, nil
}

// deletion has no form that only validates.
var deletion = step{
	doing: "delete topics", acl: "Delete",
	records: func(c *Change) int {
		if c.Action != Delete {
			return 0
		}
		return 1
	},
	send: sendDeletions, reached: (*Change).holds, repeated: []*kerr.Error{kerr.UnknownTopicID, kerr.UnknownTopicOrPartition},
	untouched: (*Change).isSameTopic,
}

// sendDeletions goes by id where the broker can, so that it cannot hit a newer
// topic of the same name.
func sendDeletions(ctx context.Context, c call, changes []*Change) (answers, error) {
	if c.validate {
		panic("a deletion cannot be validated")
	}
	request := kmsg.NewPtrDeleteTopicsRequest()
	request.TimeoutMillis = c.millis
	names := map[[16]byte]string{}
	for _, change := range changes {
		t := kmsg.DeleteTopicsRequestTopic{Topic: &change.Topic}
		if id, err := base64.RawURLEncoding.DecodeString(change.Before.ID); err == nil && len(id) == len(t.TopicID) {
			t = kmsg.DeleteTopicsRequestTopic{TopicID: [16]byte(id)}
			names[t.TopicID] = change.Topic
		}
		request.Topics, request.TopicNames = append(request.Topics, t), append(request.TopicNames, change.Topic)
	}
	response, err := request.RequestWith(ctx, c.to)
	if err != nil {
		return nil, err
	}
	got := answers{}
	for _, t := range response.Topics {
		name, byID := names[t.TopicID]
		if !byID && t.Topic != nil {
			name = *t.Topic
		}
		got[name] = answer{t.ErrorCode, t.ErrorMessage}
	}
	return got, nil
}
