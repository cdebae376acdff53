package cluster

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/text/prose"
)

// Groups returns the id of every group that the user may see, sorted.
func (c *Client) Groups(ctx context.Context) ([]string, error) {
	var groups []string
	err := c.Call(ctx, "list the groups", func(ctx context.Context) error {
		listed, err := c.Admin.ListGroups(ctx)
		if err != nil {
			return err
		}
		groups = listed.Groups()
		if err := c.checkCoordinators(ctx); err != nil {
			return err
		}
		return c.noteHiddenGroups(ctx)
	})
	if err != nil {
		return nil, err
	}
	return groups, nil
}

// checkCoordinators fails if some groups have no broker. Each broker lists only
// its own, and one that is down is not even asked.
func (c *Client) checkCoordinators(ctx context.Context) error {
	const offsets = "__consumer_offsets"
	metadata, err := c.metadata(ctx, []kmsg.MetadataRequestTopic{{Topic: new(offsets)}})
	if err != nil {
		return err
	}
	leaderless := 0
	for _, topic := range metadata.Topics {
		for _, partition := range topic.Partitions {
			if partition.Leader < 0 {
				leaderless++
			}
		}
	}
	if leaderless > 0 {
		return fmt.Errorf("the list would be incomplete, as there is no leader for %s of %s", prose.Count(leaderless, "partition"), offsets)
	}
	return nil
}
