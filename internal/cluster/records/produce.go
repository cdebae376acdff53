package records

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

const (
	// A round is the records that are sent before their answers are awaited.
	roundRecords = 4096
	roundBytes   = 4 << 20
	// The least and the most that the client accepts as the size of a batch.
	minBatchBytes = 512
	maxBatchBytes = 64 << 20
)

// ProduceOptions say where and how to write.
type ProduceOptions struct {
	Topic     string
	Partition int32
	Format    Format
}

// inputLine is a record, or the reason for which the input stops there.
type inputLine struct {
	number int
	record *kgo.Record
	err    error
}

// Produce writes a record for each line, and returns how many all in-sync
// replicas are known to have. It stops at the first line that fails.
func Produce(ctx context.Context, client *cluster.Client, input io.Reader, o ProduceOptions) (written int, err error) {
	found, err := find(ctx, client, o.Topic)
	if err != nil {
		return 0, err
	}
	partitions, err := partitionsOf(found, o.Partition)
	if err != nil {
		return 0, err
	}
	producer, err := newClient(client, kgo.DefaultProduceTopic(o.Topic), kgo.RequiredAcks(kgo.AllISRAcks()),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerBatchCompression(kgo.NoCompression()),
		kgo.ProducerLinger(time.Millisecond), batchLimit(ctx, client, found))
	if err != nil {
		return 0, err
	}
	defer producer.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	sending, release := cluster.WithGrace(ctx)
	defer release()
	lines := make(chan inputLine, roundRecords)
	go readLines(ctx, input, o.Format, lines)
	// Starting anywhere spreads even the records that are sent one to a run.
	for turn := rand.IntN(len(partitions)); ; {
		round, stop := nextRound(ctx, lines)
		for _, line := range round {
			if key := line.record.Key; key != nil {
				line.record.Partition = partitions[topic.JavaPartition(key, len(partitions))]
			} else {
				line.record.Partition = partitions[turn%len(partitions)]
				turn++
			}
		}
		sent, err := send(sending, client, producer, round)
		written += sent
		if err != nil || errors.Is(stop, io.EOF) {
			return written, err
		} else if stop != nil {
			return written, stop
		}
	}
}

// batchLimit keeps batches within what the topic accepts, if the user may ask what that is.
func batchLimit(ctx context.Context, client *cluster.Client, found cluster.Topic) kgo.Opt {
	topics := []cluster.Topic{found}
	_ = client.WithSettings(ctx, topics)
	limit, known := number(topics[0].Effective, "max.message.bytes")
	if !known {
		limit = 1 << 20
	}
	return kgo.ProducerBatchMaxBytes(int32(min(max(limit, minBatchBytes), maxBatchBytes)))
}

// readLines ends with a line that has an error, which is io.EOF if all went well.
func readLines(ctx context.Context, input io.Reader, format Format, lines chan<- inputLine) {
	scanner := bufio.NewScanner(input)
	scanner.Buffer(nil, 2*maxBatchBytes)
	for line := (inputLine{number: 1}); line.err == nil; line.number++ {
		if scanner.Scan() {
			text := append([]byte{}, scanner.Bytes()...)
			if line.number == 1 {
				text = bytes.TrimPrefix(text, []byte("\ufeff"))
			}
			line.record, line.err = format.parse(text)
			if line.record == nil && line.err == nil {
				continue
			}
		} else {
			line.err = cmp.Or(scanner.Err(), io.EOF)
		}
		select {
		case lines <- line:
		case <-ctx.Done():
			return
		}
	}
}

// nextRound waits for one line, and takes with it those that are ready.
func nextRound(ctx context.Context, lines <-chan inputLine) (round []inputLine, stop error) {
	for size := 0; len(round) == 0 || len(lines) > 0 && len(round) < roundRecords && size < roundBytes; {
		select {
		case <-ctx.Done():
			return nil, errors.New("interrupted before the end of the input")
		case line := <-lines:
			if line.err != nil {
				return round, fmt.Errorf("stopped at line %d: %w", line.number, line.err)
			}
			round = append(round, line)
			size += len(line.record.Value)
		}
	}
	return round, nil
}

// send keeps the time itself: the client's own timeout counts from a record's
// timestamp, which may be long ago.
func send(ctx context.Context, client *cluster.Client, producer *kgo.Client, round []inputLine) (sent int, err error) {
	var failed inputLine
	awaited := len(round)
	err = client.Call(ctx, "write the records", func(ctx context.Context) error {
		answers := make(chan inputLine, len(round))
		for _, line := range round {
			producer.Produce(ctx, line.record, func(_ *kgo.Record, err error) { answers <- inputLine{line.number, line.record, err} })
		}
		for ; awaited > 0; awaited-- {
			select {
			case answer := <-answers:
				if answer.err == nil {
					sent++
				} else if failed.err == nil || answer.number < failed.number {
					failed = answer
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return failed.err
	})
	switch {
	case awaited > 0:
		err = fmt.Errorf("%w\n%s may or may not be written; 'topicvet describe' shows whether enough replicas are in sync", err,
			prose.Count(awaited, "record"))
	case errors.Is(err, kerr.MessageTooLarge):
		err = fmt.Errorf("line %d is larger than the topic's max.message.bytes allows", failed.number)
	case errors.Is(err, kerr.InvalidRecord):
		err = fmt.Errorf("from line %d: %w\nA compacted topic accepts only records with a key", failed.number, err)
	case failed.err != nil:
		err = fmt.Errorf("from line %d: %w", failed.number, err)
	}
	return sent, err
}
