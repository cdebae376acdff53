//go:build conformance

package kafka

import (
	"context"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// await returns once each of live lists as many brokers as live has. It gives
// up as soon as one of them exits.
func (c *Cluster) await(ctx context.Context, live []*broker) error {
	for {
		for _, b := range live {
			if !b.running() {
				return fmt.Errorf("broker %d exited (%v)\n%s", b.id, b.exitErr, b.logTail()) //nolint:errorlint // It is nil after a clean exit.
			}
		}
		var err error
		for _, b := range live {
			err = b.lists(ctx, len(live))
			if err != nil {
				break
			}
		}
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w; last answer: %w\n%s", ctx.Err(), err, c.LogTail())
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// lists asks this very broker, as each learns of the others in its own time.
func (b *broker) lists(ctx context.Context, want int) error {
	// A broker accepts connections well before it answers them.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	client, err := kgo.NewClient(kgo.SeedBrokers(b.addrs[Plaintext]), kgo.WithContext(ctx))
	if err != nil {
		return err
	}
	defer client.Close()
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{} // nil would mean all topics
	response, err := request.RequestWith(ctx, client.SeedBrokers()[0])
	if err != nil {
		return fmt.Errorf("broker %d: %w", b.id, err)
	}
	if got := len(response.Brokers); got != want {
		return fmt.Errorf("broker %d lists %d brokers, want %d", b.id, got, want)
	}
	return nil
}
