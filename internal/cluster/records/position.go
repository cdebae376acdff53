package records

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Position is a place in every partition. The zero Position is the beginning.
type Position struct {
	offset int64
	time   time.Time
	end    bool
}

// ParsePosition reads "beginning", "end", an offset, a time, or how long before now.
func ParsePosition(text string, now time.Time) (Position, error) {
	if text == "beginning" || text == "end" {
		return Position{end: text == "end"}, nil
	}
	if offset, err := strconv.ParseInt(text, 10, 64); err == nil && offset >= 0 {
		return Position{offset: offset}, nil
	}
	if ago, err := time.ParseDuration(text); err == nil && ago > 0 {
		return Position{time: now.Add(-ago)}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return Position{time: at}, nil
		}
	}
	return Position{}, fmt.Errorf("%s is not beginning, end, an offset, a time such as 2026-01-31T09:00:00Z, or an age such as 10m", glyph.Quote(text))
}

// bounds returns where a position is in each partition, and where each ends for now.
func bounds(ctx context.Context, client *cluster.Client, topic string, partitions []int32, from Position) (starts, ends map[int32]int64, err error) {
	at := int64(earliest)
	if !from.time.IsZero() {
		at = max(from.time.UnixMilli(), 0)
	}
	ends, err = listOffsets(ctx, client, topic, partitions, latest, readCommitted)
	if err == nil {
		starts, err = listOffsets(ctx, client, topic, partitions, at, readCommitted)
	}
	if err != nil {
		return nil, nil, err
	}
	var longest int64
	for partition, end := range ends {
		if starts[partition] < 0 || from.end {
			starts[partition] = end
		}
		starts[partition], longest = max(starts[partition], min(from.offset, end)), max(longest, end)
	}
	if from.offset > longest {
		return nil, nil, fmt.Errorf("offset %d is past the end of the log, which is at %d", from.offset, longest)
	}
	return starts, ends, nil
}

// hasRecords reports whether a partition has anything to print between two
// offsets. Transactions and compaction leave offsets that no record has, and
// the client silently skips them.
func hasRecords(
	ctx context.Context, client *cluster.Client, topic cluster.Topic, partition kadm.PartitionDetail, offset, end int64,
) (bool, error) {
	for offset < end {
		wanted := kmsg.NewFetchRequestTopicPartition()
		wanted.Partition, wanted.FetchOffset, wanted.PartitionMaxBytes = partition.Partition, offset, 1<<20
		request := kmsg.NewPtrFetchRequest()
		request.IsolationLevel = readCommitted
		request.Topics = []kmsg.FetchRequestTopic{{Topic: topic.Name, TopicID: topic.ID, Partitions: []kmsg.FetchRequestTopicPartition{wanted}}}
		response, err := request.RequestWith(ctx, client.Kafka.Broker(int(partition.Leader)))
		if err != nil {
			return false, err
		} else if len(response.Topics) != 1 || len(response.Topics[0].Partitions) != 1 {
			return false, errors.New("the answer does not include the partition")
		}
		options := kgo.ProcessFetchPartitionOpts{Offset: offset, IsolationLevel: kgo.ReadCommitted(), Topic: topic.Name, Partition: partition.Partition}
		fetched, next := kgo.ProcessFetchPartition(options, &response.Topics[0].Partitions[0], kgo.DefaultDecompressor(), nil)
		switch {
		case errors.Is(fetched.Err, kerr.OffsetOutOfRange): // Retention has overtaken the reader.
			starts, err := listOffsets(ctx, client, topic.Name, []int32{partition.Partition}, earliest, readCommitted)
			if err != nil {
				return false, err
			}
			next = starts[partition.Partition]
		case kerr.IsRetriable(fetched.Err), fetched.Err == nil && fetched.LastStableOffset < end:
			return true, nil // The leader has changed, and it is too soon to tell.
		case fetched.Err != nil:
			return false, fetched.Err
		case len(fetched.Records) > 0:
			return fetched.Records[0].Offset < end, nil
		}
		if next <= offset {
			break
		}
		offset = next
	}
	return false, nil
}
