package cluster

import (
	"context"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// Controller returns the broker that accepts changes. It sends each request
// only once. The client itself would repeat a request whose answer is lost, and
// could overwrite what someone else has set in the meantime.
func (c *Client) Controller(ctx context.Context) (kmsg.Requestor, error) {
	var id int32
	err := c.Call(ctx, "find the controller", func(ctx context.Context) error {
		metadata, err := c.metadata(ctx, noTopics())
		if err != nil {
			return err
		}
		if len(metadata.Brokers) == 0 {
			return errNoBrokers
		}
		id = metadata.ControllerID
		// During an election there is none. Any broker then answers NOT_CONTROLLER, or passes the request on.
		if !slices.ContainsFunc(metadata.Brokers, func(b kmsg.MetadataResponseBroker) bool { return b.NodeID == id }) {
			id = metadata.Brokers[0].NodeID
		}
		return nil
	})
	return c.Kafka.Broker(int(id)), err
}

// AwaitQuota waits for as long as the brokers have asked this client to wait.
// It fails at once if that is longer than the timeout.
func (c *Client) AwaitQuota(ctx context.Context, doing string) error {
	wait := time.Until(c.links.throttledUntil())
	if wait <= 0 {
		return nil
	}
	if wait > c.Timeout {
		return c.Explain(kerr.ThrottlingQuotaExceeded, doing)
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}
