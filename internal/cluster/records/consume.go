package records

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const (
	// quietTime without a record is long enough to ask whether any is left.
	quietTime = 500 * time.Millisecond
	// checkInterval is how often a reader that waits makes sure that the topic is still there.
	checkInterval = 5 * time.Second
)

// ConsumeOptions say what to read.
type ConsumeOptions struct {
	Topic string
	// Partition is AnyPartition in a group, which assigns partitions itself.
	Partition int32
	// From applies wherever Group has committed nothing.
	From  Position
	Group string
	// Max is the most records to print, or 0 for no limit.
	Max int
	// Exit stops at what was the end of the log when reading began.
	Exit   bool
	Format Format
	// Resumed, if set, is called when a commit takes the place of From.
	Resumed func()
}

type reader struct {
	ConsumeOptions
	client       *cluster.Client
	consumer     *kgo.Client
	topic        cluster.Topic
	starts, ends map[int32]int64
	printed      int

	mutex sync.Mutex
	// next is the offset to read in each partition that is ours. It is nil while the group has not said which are.
	next map[int32]int64
}

// Consume prints records, but not those of aborted transactions, until ctx ends
// or the options say so. A group's offsets follow what has been printed.
func Consume(ctx context.Context, client *cluster.Client, out io.Writer, o ConsumeOptions) (err error) {
	r := &reader{ConsumeOptions: o, client: client}
	r.topic, err = find(ctx, client, o.Topic)
	if err != nil {
		return err
	}
	partitions, err := partitionsOf(r.topic, o.Partition)
	if err != nil {
		return err
	}
	r.starts, r.ends, err = bounds(ctx, client, o.Topic, partitions, o.From)
	if err != nil {
		return err
	}
	options := append(r.assignment(), kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.KeepControlRecords(), kgo.FetchMaxWait(quietTime/2))
	r.consumer, err = newClient(client, options...)
	if err != nil {
		return err
	}
	defer r.consumer.CloseAllowingRebalance()
	buffered := bufio.NewWriterSize(out, 64<<10)
	for ctx.Err() == nil && !r.full() && !r.finished() {
		if err := r.step(ctx, buffered); err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
	}
	return nil
}

func (r *reader) assignment() []kgo.Opt {
	if r.Group == "" {
		r.next = maps.Clone(r.starts)
		offsets := map[int32]kgo.Offset{}
		for partition, start := range r.starts {
			offsets[partition] = kgo.NewOffset().At(start)
		}
		return []kgo.Opt{kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{r.Topic: offsets})}
	}
	release := func(context.Context, *kgo.Client, map[string][]int32) { r.own(nil) }
	return []kgo.Opt{
		kgo.ConsumerGroup(r.Group), kgo.ConsumeTopics(r.Topic), kgo.DisableAutoCommit(), kgo.BlockRebalanceOnPoll(),
		// These assign all partitions at once, so an empty assignment means that there is nothing to read.
		kgo.Balancers(kgo.RangeBalancer(), kgo.RoundRobinBalancer()), kgo.HeartbeatInterval(time.Second),
		kgo.OnPartitionsRevoked(release), kgo.OnPartitionsLost(release), kgo.AdjustFetchOffsetsFn(r.resume),
		kgo.OnPartitionsAssigned(func(_ context.Context, _ *kgo.Client, assigned map[string][]int32) {
			if len(assigned[r.Topic]) == 0 {
				r.own(map[int32]int64{})
			}
		}),
	}
}

// resume starts each partition at the group's commit, or else at From.
func (r *reader) resume(_ context.Context, offsets map[string]map[int32]kgo.Offset) (map[string]map[int32]kgo.Offset, error) {
	next := map[int32]int64{}
	for partition, offset := range offsets[r.Topic] {
		next[partition] = offset.EpochOffset().Offset
		if next[partition] < 0 {
			next[partition], offsets[r.Topic][partition] = r.starts[partition], kgo.NewOffset().At(r.starts[partition])
		} else if r.Resumed != nil {
			r.Resumed()
		}
	}
	r.own(next)
	return offsets, nil
}

func (r *reader) own(next map[int32]int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.next = next
}

func (r *reader) advance(partition int32, offset int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, ours := r.next[partition]; ours {
		r.next[partition] = offset
	}
}

// behind returns the next offset of each partition whose end is not reached, or nil if that is not known.
func (r *reader) behind() map[int32]int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	behind := maps.Clone(r.next)
	maps.DeleteFunc(behind, func(partition int32, next int64) bool { return next >= r.ends[partition] })
	return behind
}

func (r *reader) full() bool { return r.Max > 0 && r.printed >= r.Max }

func (r *reader) finished() bool {
	behind := r.behind()
	return r.Exit && behind != nil && len(behind) == 0
}

// step prints and commits the records that arrive next.
func (r *reader) step(ctx context.Context, out *bufio.Writer) error {
	wait := checkInterval
	if r.Exit {
		wait = quietTime
	}
	pollCtx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	fetches := r.consumer.PollFetches(pollCtx)
	defer r.consumer.AllowRebalance()
	last := map[int32]*kgo.Record{}
	for record := range fetches.RecordsAll() {
		if r.full() {
			break
		} else if r.Exit && record.Offset >= r.ends[record.Partition] {
			r.advance(record.Partition, record.Offset)
			continue
		}
		if !record.Attrs.IsControl() {
			line, err := r.Format.appendLine(out.AvailableBuffer(), record)
			if err != nil {
				return err
			}
			_, _ = out.Write(line) // Flush reports a failure.
			r.printed++
		}
		last[record.Partition] = record
		r.advance(record.Partition, record.Offset+1)
	}
	if err := out.Flush(); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	if r.Group != "" && len(last) > 0 {
		// What was printed is committed even after Ctrl-C.
		err := r.client.Call(context.WithoutCancel(ctx), "commit the group's offsets", func(ctx context.Context) error {
			return r.consumer.CommitRecords(ctx, slices.Collect(maps.Values(last))...)
		})
		if err != nil {
			return err
		}
	}
	if err := fetches.Err(); err == nil || !errors.Is(err, pollCtx.Err()) {
		return r.client.Explain(err, "read "+glyph.Quote(r.Topic))
	}
	return r.diagnoseSilence(ctx)
}

// diagnoseSilence finds out why nothing arrives, where the client would wait for ever.
func (r *reader) diagnoseSilence(ctx context.Context) error {
	if _, err := find(ctx, r.client, r.Topic); err != nil || !r.Exit {
		return err
	}
	details, err := layout(ctx, r.client, r.Topic)
	if err != nil {
		return err
	}
	return r.client.Call(ctx, "read "+glyph.Quote(r.Topic), func(ctx context.Context) error {
		for partition, next := range r.behind() {
			more, err := hasRecords(ctx, r.client, r.topic, details[partition], next, r.ends[partition])
			if err != nil {
				return fmt.Errorf("partition %d: %w", partition, err)
			} else if !more {
				r.advance(partition, r.ends[partition])
			}
		}
		return nil
	})
}
