// Package cluster connects to Kafka and reads what is there. Every call has a
// timeout, a failure names the broker and the likely cause, and an answer with
// a part missing is an error. The packages below it build on a Client.
package cluster

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/release"
)

// DefaultTimeout limits a call when the options do not.
const DefaultTimeout = 30 * time.Second

// Options say where a cluster is and how to be let in.
type Options struct {
	// Bootstrap is a comma-separated list of HOST:PORT.
	Bootstrap string
	// Properties is a Java client.properties, or nil.
	Properties *inventory.File
	// Timeout limits each call.
	Timeout time.Duration
}

// Client is an open connection to one cluster.
type Client struct {
	Kafka *kgo.Client
	Admin *kadm.Client
	// ID is the cluster's own id, and Address the bootstrap list.
	ID, Address string
	// Version is zero unless the broker's answer points to one release.
	Version release.Version
	// VersionText is what is known of the version, such as "Kafka 4.1".
	VersionText string
	// Timeout limits each call.
	Timeout time.Duration
}

// Dial connects, and learns the cluster's id and version.
func Dial(ctx context.Context, o Options, extra ...kgo.Opt) (*Client, error) {
	c := &Client{Address: o.Bootstrap, Timeout: o.Timeout}
	if c.Timeout <= 0 {
		c.Timeout = DefaultTimeout
	}
	var err error
	c.Kafka, err = kgo.NewClient(append([]kgo.Opt{kgo.SeedBrokers(strings.Split(o.Bootstrap, ",")...), kgo.ClientID("topicvet")}, extra...)...)
	if err != nil {
		return nil, err
	}
	c.Admin = kadm.NewClient(c.Kafka)
	err = c.Call(ctx, "connect", func(ctx context.Context) error {
		metadata, err := c.metadata(ctx, []kmsg.MetadataRequestTopic{})
		if err != nil {
			return err
		}
		if metadata.ClusterID != nil {
			c.ID = *metadata.ClusterID
		}
		versions, err := versionsRequest().RequestWith(ctx, c.Kafka)
		if err == nil {
			c.Version, c.VersionText = versionOf(versions)
		}
		return err
	})
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close ends every connection.
func (c *Client) Close() { c.Kafka.Close() }

// Call runs call within the timeout, and explains its failure. doing completes
// "cannot ...", as "list the topics" does.
func (c *Client) Call(ctx context.Context, doing string, call func(ctx context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	return c.Explain(call(ctx), doing)
}

// Explain adds the broker and the likely cause to err, which errors.Is still
// finds. doing completes "cannot ...".
func (c *Client) Explain(err error, doing string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s at %s: %w", doing, c.Address, err)
}
