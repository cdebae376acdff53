package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// headStart is how long one broker has before the next is tried beside it.
const headStart = 500 * time.Millisecond

// greet finds a bootstrap server that answers, and then a broker that answers
// at the address which the cluster advertises.
func (c *Client) greet(ctx context.Context) error {
	seeds := c.Kafka.SeedBrokers()
	seed, metadata, err := firstAnswer(ctx, len(seeds), func(ctx context.Context, i int) (*kmsg.MetadataResponse, error) {
		return metadataFrom(ctx, seeds[i], noTopics())
	})
	if err != nil {
		c.learnMechanisms(ctx)
		return err
	}
	if metadata.ClusterID != nil {
		c.ID = *metadata.ClusterID
	}
	if len(seeds) > 1 && len(seeds) == len(c.seeds) {
		// Or the next request could go to a server that is down.
		if err := c.Kafka.UpdateSeedBrokers(c.seeds[seed]); err != nil {
			return err
		}
	}
	// This is how the client itself learns the brokers.
	metadata, err = c.metadata(ctx, noTopics())
	if err != nil {
		return err
	}
	brokers := metadata.Brokers
	if len(brokers) == 0 {
		return errNoBrokers
	}
	_, versions, err := firstAnswer(ctx, len(brokers), func(ctx context.Context, i int) (*kmsg.ApiVersionsResponse, error) {
		return versionsRequest().RequestWith(ctx, c.Kafka.Broker(int(brokers[i].NodeID)))
	})
	if err == nil {
		c.Version, c.VersionText = versionOf(versions)
		c.describesSettings = slices.ContainsFunc(versions.ApiKeys, func(k kmsg.ApiVersionsResponseApiKey) bool {
			return k.ApiKey == kmsg.DescribeConfigs.Int16()
		})
	}
	return err
}

// firstAnswer asks each of count brokers once, in order, until one answers.
func firstAnswer[T any](ctx context.Context, count int, ask func(context.Context, int) (T, error)) (index int, answer T, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type result struct {
		index  int
		answer T
		err    error
	}
	results := make(chan result, count)
	var failures []error
	for started := 0; len(failures) < count; {
		if started < count {
			go func(i int) {
				answer, err := ask(ctx, i)
				results <- result{i, answer, err}
			}(started)
			started++
		}
		select {
		case r := <-results:
			if r.err == nil {
				return r.index, r.answer, nil
			}
			failures = append(failures, r.err)
		case <-time.After(headStart):
		}
	}
	return 0, answer, errors.Join(failures...)
}

// learnMechanisms asks a server that refused the login which SASL mechanisms
// it has, which franz-go does not pass on.
func (c *Client) learnMechanisms(ctx context.Context) {
	all := c.links.all()
	i := slices.IndexFunc(all, func(l link) bool {
		return errors.Is(l.err, kerr.UnsupportedSaslMechanism) || c.lacksSASL(l)
	})
	if i < 0 {
		return
	}
	anonymous, err := kgo.NewClient(append(c.options(&links{}), kgo.SeedBrokers(all[i].address))...)
	if err != nil {
		return
	}
	defer anonymous.Close()
	request := kmsg.NewPtrSASLHandshakeRequest()
	request.Mechanism = "GSSAPI"
	if response, err := request.RequestWith(ctx, anonymous.SeedBrokers()[0]); err == nil {
		c.links.update(all[i].address, func(l *link) { l.mechanisms = response.SupportedMechanisms })
	}
}
