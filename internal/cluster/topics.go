package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Topic is a topic that a cluster has.
type Topic struct {
	Name                 string
	ID                   [16]byte
	Internal             bool
	Partitions, Replicas int
	// Overrides are set on the topic itself; Effective adds what it inherits.
	// WithSettings fills both.
	Overrides, Effective map[string]string
}

// IsSystem reports whether the broker itself keeps the topic.
func (t Topic) IsSystem() bool { return t.Internal || wellknown.Tool(t.Name) == wellknown.Kafka }

// Topics returns the topics with these names that exist, or with no names all
// that the user may see, sorted. It never creates one.
func (c *Client) Topics(ctx context.Context, names ...string) ([]Topic, error) {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var wanted []kmsg.MetadataRequestTopic
	for _, name := range names {
		wanted = append(wanted, kmsg.MetadataRequestTopic{Topic: &name})
	}
	var topics []Topic
	err := c.Call(ctx, "list the topics", func(ctx context.Context) error {
		response, err := c.metadata(ctx, wanted)
		if err != nil {
			return err
		}
		if len(response.Topics) < len(names) {
			return fmt.Errorf("the answer covers only %d of %d topics", len(response.Topics), len(names))
		}
		for _, answer := range response.Topics {
			topic := topicOf(answer)
			switch err := kerr.ErrorForCode(answer.ErrorCode); {
			case err == nil:
				topics = append(topics, topic)
			case !errors.Is(err, kerr.UnknownTopicOrPartition) && !errors.Is(err, kerr.InvalidTopicException):
				return fmt.Errorf("topic %s: %w", glyph.Quote(topic.Name), err)
			}
		}
		if len(names) == 0 {
			return c.noteHiddenTopics(ctx)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(topics, func(a, b Topic) int { return cmp.Compare(a.Name, b.Name) })
	return topics, nil
}

func topicOf(answer kmsg.MetadataResponseTopic) Topic {
	topic := Topic{ID: answer.TopicID, Internal: answer.IsInternal, Partitions: len(answer.Partitions)}
	if answer.Topic != nil {
		topic.Name = *answer.Topic
	}
	// A partition that is being moved lists its old and new replicas together.
	for i, partition := range answer.Partitions {
		if i == 0 || len(partition.Replicas) < topic.Replicas {
			topic.Replicas = len(partition.Replicas)
		}
	}
	return topic
}

var errNoBrokers = errors.New("the cluster lists no brokers")

// noTopics asks for the brokers alone, where nil would ask for every topic.
func noTopics() []kmsg.MetadataRequestTopic { return []kmsg.MetadataRequestTopic{} }

// metadata asks a broker, where kadm may answer from a cache.
func (c *Client) metadata(ctx context.Context, topics []kmsg.MetadataRequestTopic) (*kmsg.MetadataResponse, error) {
	return metadataFrom(ctx, c.Kafka, topics)
}

func metadataFrom(ctx context.Context, broker kmsg.Requestor, topics []kmsg.MetadataRequestTopic) (*kmsg.MetadataResponse, error) {
	request := kmsg.NewPtrMetadataRequest()
	request.Topics, request.AllowAutoTopicCreation = topics, false
	response, err := request.RequestWith(ctx, broker)
	if err != nil {
		return nil, err
	}
	return response, kerr.ErrorForCode(response.ErrorCode)
}
