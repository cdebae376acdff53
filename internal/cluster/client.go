// Package cluster connects to Kafka and reads what is there. Every call has a
// timeout, a failure names the broker and the likely cause, and an answer with
// a part missing is an error. The packages below it build on a Client.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/cluster/login"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
)

// DefaultTimeout limits a call when the options do not.
const DefaultTimeout = 30 * time.Second

// ErrNoAddress is the error for options that name no broker.
var ErrNoAddress = errors.New("no cluster is named")

// Options say where a cluster is and how to log in.
type Options struct {
	// Bootstrap is a comma-separated list of HOST:PORT. Without it, the
	// properties' bootstrap.servers is used.
	Bootstrap string
	// Properties is a Java client.properties, or nil.
	Properties *inventory.File
	// Timeout limits each call.
	Timeout time.Duration
	// Warn, if set, is told of unused security settings, and of lists that
	// ACLs may have shortened.
	Warn func(string)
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
	// Caveats grows by a sentence when Topics or Groups lists for a user from
	// whom Kafka may hide some.
	Caveats []string

	seeds []string
	login *login.Login
	links *links
	warn  func(string)
	// connected is set once Dial has succeeded.
	connected bool
	// describesSettings is false for a service that lacks the request DescribeConfigs.
	describesSettings bool
}

// Dial connects, and learns the cluster's id and version. It tries each broker
// once, so that a wrong setting fails at once.
func Dial(ctx context.Context, o Options, extra ...kgo.Opt) (*Client, error) {
	c := &Client{Timeout: cmp.Or(o.Timeout, DefaultTimeout), links: &links{}, warn: o.Warn}
	if c.warn == nil {
		c.warn = func(string) {}
	}
	if err := c.configure(o); err != nil {
		return nil, err
	}
	if err := c.login.Fetch(ctx); err != nil {
		return nil, err
	}
	options := append(c.options(c.links), kgo.SeedBrokers(c.seeds...))
	if c.login.SASL != nil {
		options = append(options, kgo.SASL(c.login.SASL))
	}
	var err error
	c.Kafka, err = kgo.NewClient(append(options, extra...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot set up a client: %w", err)
	}
	c.Admin = kadm.NewClient(c.Kafka)
	if err := c.Call(ctx, "connect", c.greet); err != nil {
		c.Close()
		return nil, err
	}
	c.connected = true
	return c, nil
}

func (c *Client) configure(o Options) (err error) {
	c.login, err = login.Read(o.Properties, c.Timeout)
	if err != nil {
		return err
	}
	for _, notice := range c.login.Notices {
		c.warn(notice)
	}
	list := o.Bootstrap
	if list == "" {
		list, err = BootstrapIn(o.Properties)
		if err != nil {
			return err
		}
	}
	c.seeds, err = parseAddresses(list, c.login.Protocol)
	c.Address = strings.Join(c.seeds, ",")
	return err
}

// options are those of a client that does not log in.
func (c *Client) options(l *links) []kgo.Opt {
	return []kgo.Opt{
		kgo.ClientID(cmp.Or(c.login.ClientID, "topicvet")),
		kgo.Dialer(l.dialer(c.login.TLS, c.Timeout)),
		kgo.WithHooks(l),
		kgo.DisableClientMetrics(),
		// The client's own limits must not cut a longer timeout short.
		kgo.RequestTimeoutOverhead(min(c.Timeout+time.Second, 15*time.Minute)),
		kgo.RetryTimeout(c.Timeout),
	}
}

// Close ends every connection.
func (c *Client) Close() { c.Kafka.Close() }

// Call runs call within the timeout, and explains its failure. doing completes
// "cannot ...", as "list the topics" does.
func (c *Client) Call(ctx context.Context, doing string, call func(ctx context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	start := time.Now()
	return c.explain(call(ctx), doing, start)
}

// grace is how long a request in flight is awaited after an interruption.
const grace = 5 * time.Second

// WithGrace returns a context that ends a little after ctx does.
func WithGrace(ctx context.Context) (context.Context, func()) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return lasting, func() {
		stop()
		cancel()
	}
}
