// Package records looks into one topic: it describes it, writes to it and reads
// from it. Nothing here creates a topic.
package records

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

// AnyPartition means that no partition was chosen.
const AnyPartition = -1

// find returns a topic, or an error that offers the name that was probably meant.
func find(ctx context.Context, client *cluster.Client, name string) (cluster.Topic, error) {
	found, err := client.Topics(ctx, name)
	if err != nil {
		return cluster.Topic{}, err
	} else if len(found) == 1 {
		return found[0], nil
	}
	all, _ := client.Topics(ctx) // Without the list there is merely no suggestion.
	names := make([]string, len(all))
	for i, topic := range all {
		names[i] = topic.Name
	}
	meant := spelling.Nearest(name, names)
	if at := slices.IndexFunc(names, func(other string) bool { return spelling.IsTypo(name, other) }); meant == "" && at >= 0 {
		meant = names[at]
	}
	if meant != "" {
		return cluster.Topic{}, fmt.Errorf("there is no topic %s; did you mean %s?", glyph.Quote(name), glyph.Quote(meant))
	}
	if err := topic.Validate(name); err != nil {
		return cluster.Topic{}, fmt.Errorf("there can be no topic %s: the %w", glyph.Quote(name), err)
	}
	return cluster.Topic{}, fmt.Errorf("there is no topic %s: declare it, and create it with 'topicvet apply'", glyph.Quote(name))
}

// partitionsOf returns the chosen partition of a topic, or all of them.
func partitionsOf(topic cluster.Topic, chosen int32) ([]int32, error) {
	if int(chosen) >= topic.Partitions {
		return nil, fmt.Errorf("%s has no partition %d: its last is %d", glyph.Quote(topic.Name), chosen, topic.Partitions-1)
	} else if chosen != AnyPartition {
		return []int32{chosen}, nil
	}
	all := make([]int32, topic.Partitions)
	for i := range all {
		all[i] = int32(i)
	}
	return all, nil
}

// The special timestamps for the two ends of a log, and for the record with the highest timestamp.
const (
	earliest        = -2
	latest          = -1
	newestTimestamp = -3
	// An older broker takes newestTimestamp for a time, and gives its first record.
	firstVersionWithNewest = 7
)

// The protocol's isolation levels.
const (
	readUncommitted = 0
	readCommitted   = 1
)

// listOffsets returns each partition's first offset at or after a time, or -1 if it has none.
func listOffsets(ctx context.Context, client *cluster.Client, topic string, partitions []int32, time int64, isolation int8) (map[int32]int64, error) {
	answers, err := askOffsets(ctx, client, topic, partitions, time, isolation)
	offsets := map[int32]int64{}
	for partition, answer := range answers {
		offsets[partition] = answer.Offset
	}
	return offsets, err
}

type offsetAnswers map[int32]kmsg.ListOffsetsResponseTopicPartition

func askOffsets(
	ctx context.Context, client *cluster.Client, topic string, partitions []int32, time int64, isolation int8,
) (offsetAnswers, error) {
	offsets := offsetAnswers{}
	if len(partitions) == 0 {
		return offsets, nil
	}
	request := kmsg.NewPtrListOffsetsRequest()
	request.IsolationLevel, request.Topics = isolation, []kmsg.ListOffsetsRequestTopic{{Topic: topic}}
	for _, partition := range partitions {
		entry := kmsg.NewListOffsetsRequestTopicPartition()
		entry.Partition, entry.Timestamp = partition, time
		request.Topics[0].Partitions = append(request.Topics[0].Partitions, entry)
	}
	return offsets, client.Call(ctx, "list the offsets of "+glyph.Quote(topic), func(ctx context.Context) error {
		response, err := request.RequestWith(ctx, client.Kafka)
		if err != nil {
			return err
		}
		if time == newestTimestamp && response.Version < firstVersionWithNewest {
			return errors.New("the time of the last record needs Kafka 3.0 or later")
		}
		for _, answers := range response.Topics {
			for _, answer := range answers.Partitions {
				if err := kerr.ErrorForCode(answer.ErrorCode); err != nil {
					return fmt.Errorf("partition %d: %w", answer.Partition, err)
				}
				offsets[answer.Partition] = answer
			}
		}
		if len(offsets) < len(partitions) {
			return fmt.Errorf("the answer covers only %d of %d partitions", len(offsets), len(partitions))
		}
		return nil
	})
}

// newClient returns a second client of the same cluster, for options that depend on what the first has learnt.
func newClient(client *cluster.Client, extra ...kgo.Opt) (*kgo.Client, error) {
	return kgo.NewClient(slices.Concat(client.Kafka.Opts(), extra)...)
}
