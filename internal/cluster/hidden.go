package cluster

import (
	"context"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// Kafka drops from a list what the user may not describe, and does not say so.
// It does refuse to describe a single name, whether or not that exists, so a
// name that only a wildcard ACL would cover shows whether lists are filtered.
const visibilityCheck = "topicvet-visibility-check"

func (c *Client) noteHiddenTopics(ctx context.Context) error {
	metadata, err := c.metadata(ctx, []kmsg.MetadataRequestTopic{{Topic: new(visibilityCheck)}})
	if err == nil && len(metadata.Topics) > 0 && metadata.Topics[0].ErrorCode == kerr.TopicAuthorizationFailed.Code {
		c.noteHidden("topic")
	}
	return err
}

func (c *Client) noteHiddenGroups(ctx context.Context) error {
	described, err := (&kmsg.DescribeGroupsRequest{Groups: []string{visibilityCheck}}).RequestWith(ctx, c.anyBroker())
	if err != nil || len(described.Groups) == 0 || described.Groups[0].ErrorCode != kerr.GroupAuthorizationFailed.Code {
		return err
	}
	// Describe on the cluster shows every group too.
	request := kmsg.NewPtrDescribeClusterRequest()
	request.IncludeClusterAuthorizedOperations = true
	cluster, err := request.RequestWith(ctx, c.Kafka)
	if err != nil || !slices.Contains(kadm.DecodeACLOperations(cluster.ClusterAuthorizedOperations), kadm.OpDescribe) {
		c.noteHidden("group")
	}
	return nil
}

// anyBroker is for a request that must not look for a coordinator, since the
// search makes Kafka create __consumer_offsets. Every broker has just listed
// its groups, so any will answer.
func (c *Client) anyBroker() kmsg.Requestor {
	if brokers := c.Kafka.DiscoveredBrokers(); len(brokers) > 0 {
		return brokers[0]
	}
	return c.Kafka.SeedBrokers()[0]
}

func (c *Client) noteHidden(noun string) {
	caveat := "this user's ACLs do not cover every " + noun + ", so the cluster may have " + noun + "s that are not seen here"
	if !slices.Contains(c.Caveats, caveat) {
		c.Caveats = append(c.Caveats, caveat)
		c.warn(caveat)
	}
}
