//go:build conformance

package conformance

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/topic"
)

func TestKeysGoWhereTheJavaProducerSendsThem(t *testing.T) {
	g := newGenerator(3)
	var inputs, ours []string
	for i := range 500 {
		key := make([]byte, i%50) // murmur2 treats each length modulo four differently
		for j := range key {
			key[j] = byte(g.Uint32())
		}
		partitions := []int{g.between(1, 200), math.MaxInt32}[g.IntN(2)] // the largest shows the whole hash
		inputs = append(inputs, fmt.Sprintf("%d:%x", partitions, key))
		ours = append(ours, strconv.Itoa(topic.JavaPartition(key, partitions)))
	}

	kafkas := askJava(t, "testdata/KeyPartitions.java", inputs)
	for i, input := range inputs {
		if kafkas[i] != ours[i] {
			t.Errorf("%s: Kafka says %s, we say %s", input, kafkas[i], ours[i])
		}
	}
}

func TestGroupsCommitToTheirCoordinatorPartition(t *testing.T) {
	cluster := sharedBroker(t)
	admin := cluster.MustAdmin(t)
	mustCreateTopic(t, admin, "committed")

	g := newGenerator(4)
	pending := map[string]bool{"polygenelubricants": true} // its hash is the one with no absolute value
	for len(pending) < 100 {
		pending[g.text(slices.Concat(legal, nonASCII, []rune(" /:")), g.between(1, 40))] = true
	}
	var offsets kadm.Offsets
	offsets.AddOffset("committed", 0, 0, -1)
	for group := range pending {
		eventually(t, func() error { return admin.CommitAllOffsets(t.Context(), group, offsets) })
	}

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	consumer := cluster.MustClient(t, kgo.ConsumeTopics(offsetsTopic))
	for len(pending) > 0 {
		fetches := consumer.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			t.Fatalf("the commits of %d groups are still unread: %v", len(pending), err)
		}
		for record := range fetches.RecordsAll() {
			var key kmsg.OffsetCommitKey
			if key.ReadFrom(record.Key) != nil || key.Version > 1 || !pending[key.Group] {
				continue // another kind of record, or another test's group
			}
			delete(pending, key.Group)
			if ours := topic.CoordinatorPartition(key.Group, topic.DefaultOffsetsPartitions); ours != int(record.Partition) {
				t.Errorf("%+q: the broker wrote to partition %d, we say %d", key.Group, record.Partition, ours)
			}
		}
	}
}
