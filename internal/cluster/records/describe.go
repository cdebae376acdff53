package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Description is what a cluster says of one topic.
type Description struct {
	Topic                 string
	Replicas              int
	Retention, Compaction string
	Overrides             map[string]string
	Partitions            []Partition
	Activity
}

// Partition is one log. Without a leader, its offsets are not known either.
type Partition struct {
	Partition int32   `json:"partition"`
	Leader    *int32  `json:"leader"`
	Replicas  []int32 `json:"replicas"`
	InSync    []int32 `json:"in_sync"`
	// Start is the first offset that is kept, and End the next to be written.
	Start *int64 `json:"start"`
	End   *int64 `json:"end"`
}

// Group is a group that has committed an offset in the topic.
type Group struct {
	Group string `json:"group"`
	// Lag is the sum of those that are known.
	Lag        int64      `json:"lag"`
	Partitions []Progress `json:"partitions"`
	// Uncounted are the partitions that may contain more for the group than Lag says.
	Uncounted []int32 `json:"-"`
}

// Progress is how far a group has read one partition. Where it has committed
// nothing, that is up to its consumers, and not known.
type Progress struct {
	Partition int32  `json:"partition"`
	Committed *int64 `json:"committed"`
	Lag       *int64 `json:"lag"`
}

// Describe describes a topic.
func Describe(ctx context.Context, client *cluster.Client, name string) (*Description, error) {
	topic, err := find(ctx, client, name)
	if err != nil {
		return nil, err
	}
	topics := []cluster.Topic{topic}
	if err := client.WithSettings(ctx, topics); err != nil {
		return nil, err
	}
	d := &Description{Topic: name, Replicas: topic.Replicas, Overrides: topics[0].Overrides}
	if d.Overrides == nil {
		d.Overrides = map[string]string{}
	}
	d.Retention, d.Compaction = retention(topics[0].Effective), compaction(topics[0].Effective)
	known := len(client.Caveats)
	// Commits come before the ends of the logs, so that none can be ahead of them.
	commits, err := fetchCommits(ctx, client)
	if err == nil {
		d.Partitions, err = describePartitions(ctx, client, name)
	}
	if err != nil {
		return nil, err
	}
	d.Activity = *activityOf(ctx, client, name, d.Partitions, commits)
	d.Caveats = append(d.Caveats, client.Caveats[known:]...)
	return d, nil
}

func layout(ctx context.Context, client *cluster.Client, topic string) (details kadm.PartitionDetails, err error) {
	err = client.Call(ctx, "describe "+glyph.Quote(topic), func(ctx context.Context) error {
		metadata, err := client.Admin.Metadata(ctx, topic)
		details = metadata.Topics[topic].Partitions
		return cmp.Or(err, metadata.Topics[topic].Err)
	})
	return details, err
}

func describePartitions(ctx context.Context, client *cluster.Client, topic string) ([]Partition, error) {
	details, err := layout(ctx, client, topic)
	if err != nil {
		return nil, err
	}
	led := slices.DeleteFunc(details.Numbers(), func(partition int32) bool { return details[partition].Leader < 0 })
	starts, err := listOffsets(ctx, client, topic, led, earliest, readUncommitted)
	if err != nil {
		return nil, err
	}
	ends, err := listOffsets(ctx, client, topic, led, latest, readUncommitted)
	if err != nil {
		return nil, err
	}
	partitions := []Partition{}
	for _, detail := range details.Sorted() {
		p := Partition{Partition: detail.Partition, Replicas: append([]int32{}, detail.Replicas...), InSync: append([]int32{}, detail.ISR...)}
		if detail.Leader >= 0 {
			p.Leader, p.Start, p.End = &detail.Leader, new(starts[p.Partition]), new(ends[p.Partition])
		}
		partitions = append(partitions, p)
	}
	return partitions, nil
}

func fetchCommits(ctx context.Context, client *cluster.Client) (commits kadm.FetchOffsetsResponses, err error) {
	groups, err := client.Groups(ctx)
	if err != nil || len(groups) == 0 {
		return nil, err
	}
	err = client.Call(ctx, "fetch the groups' offsets", func(ctx context.Context) error {
		commits = client.Admin.FetchManyOffsets(ctx, groups...)
		for _, group := range groups {
			// Share groups have no commits, and a group may have gone since it was listed.
			if err := cmp.Or(commits[group].Err, commits[group].Fetched.Error()); err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
				return fmt.Errorf("group %s: %w", glyph.Quote(group), err)
			}
		}
		return nil
	})
	return commits, err
}

// progressOf returns nil for a group that has committed nothing in the topic.
func progressOf(id, topic string, partitions []Partition, commits kadm.OffsetResponses) *Group {
	group, reads := &Group{Group: id}, false
	for _, p := range partitions {
		progress := Progress{Partition: p.Partition}
		if commit, ok := commits.Lookup(topic, p.Partition); ok && commit.At >= 0 {
			progress.Committed, reads = &commit.At, true
			if p.End != nil {
				progress.Lag = new(max(*p.End-commit.At, 0))
				group.Lag += *progress.Lag
			}
		}
		if progress.Lag == nil && (p.End == nil || *p.End > *p.Start) {
			group.Uncounted = append(group.Uncounted, p.Partition)
		}
		group.Partitions = append(group.Partitions, progress)
	}
	if !reads {
		return nil
	}
	return group
}
