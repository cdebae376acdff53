package records

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/topicvet/topicvet/internal/cluster"
)

// Activity is what a cluster shows of a topic's use.
type Activity struct {
	// Groups is nil if they could not be read.
	Groups []Group `json:"groups"`
	// LastRecord is the newest timestamp in the topic. It is nil if the topic is empty, or if that is not known.
	LastRecord *time.Time `json:"last_record"`
	Empty      bool       `json:"empty"`
	// Caveats say what could not be read, or may be hidden.
	Caveats []string `json:"caveats"`
}

// Activities returns the activity of each topic. What the cluster does not give becomes a caveat.
func Activities(ctx context.Context, client *cluster.Client, topics []string) map[string]*Activity {
	known := len(client.Caveats)
	// Commits come before the ends of the logs, so that none can be ahead of them.
	commits, groupsFailure := fetchCommits(ctx, client)
	activities := map[string]*Activity{}
	for _, topic := range topics {
		partitions, err := describePartitions(ctx, client, topic)
		if err != nil {
			activities[topic] = &Activity{Caveats: []string{firstLine(err)}}
			continue
		}
		activity := activityOf(ctx, client, topic, partitions, commits)
		activity.Caveats = append(activity.Caveats, client.Caveats[known:]...)
		if groupsFailure != nil {
			activity.Groups = nil
			activity.Caveats = append(activity.Caveats, firstLine(groupsFailure))
		}
		activities[topic] = activity
	}
	return activities
}

func activityOf(
	ctx context.Context, client *cluster.Client, topic string, partitions []Partition, commits kadm.FetchOffsetsResponses,
) *Activity {
	a := &Activity{Groups: []Group{}, Caveats: []string{}}
	for id, answer := range commits {
		if group := progressOf(id, topic, partitions, answer.Fetched); group != nil {
			a.Groups = append(a.Groups, *group)
		}
	}
	slices.SortFunc(a.Groups, func(a, b Group) int { return cmp.Compare(a.Group, b.Group) })
	var filled []int32
	for _, p := range partitions {
		if p.End == nil {
			a.Caveats = append(a.Caveats, "a partition has no leader, so its records and its lag are not known")
			return a
		}
		if *p.End > *p.Start {
			filled = append(filled, p.Partition)
		}
	}
	a.Empty = len(filled) == 0
	answers, err := askOffsets(ctx, client, topic, filled, newestTimestamp, readUncommitted)
	if err != nil {
		a.Caveats = append(a.Caveats, firstLine(err))
		return a
	}
	for _, answer := range answers {
		written := time.UnixMilli(answer.Timestamp).UTC()
		// A producer can set any timestamp, and RFC 3339 has four digits for the year.
		if answer.Timestamp >= 0 && written.Year() <= 9999 && (a.LastRecord == nil || written.After(*a.LastRecord)) {
			a.LastRecord = &written
		}
	}
	return a
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
