// Package sandbox is a cluster to try things on: franz-go's kfake, on loopback
// and in memory, behind the rules that a real broker applies.
//
// kfake's hooks can answer a request or leave it alone, but cannot refuse one
// topic of a batch with a reason. So the rules sit on the connection: they take
// what Kafka would refuse out of a request, and add the refusals to the answer.
package sandbox

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The numbers of brokers that a sandbox has if it is not told, and at most.
const (
	defaultBrokers = 3
	MaxBrokers     = 32
)

// cleanupInterval is how often Kafka looks for expired records.
const cleanupInterval = 5 * time.Minute

// Options are the choices of one sandbox.
type Options struct {
	// Port is the first broker's, or 0 for any that is free.
	Port int
	// Brokers is their number, or 0 for defaultBrokers.
	Brokers int
	// EagerCleanup applies retention and compaction whenever a client asks for offsets.
	EagerCleanup bool
	// TLS takes the place of kfake.TLS, which would hide the requests from the rules.
	TLS *tls.Config
}

// Cluster is a running sandbox.
type Cluster struct {
	// Fake is the cluster behind the rules, for tests to inject faults.
	Fake *kfake.Cluster

	options Options
	started chan struct{}
	// ownID is the client id whose requests bypass the rules.
	ownID string

	mutex sync.Mutex
	// spellings are the names that were ever let through, by collision key.
	spellings map[string][]string
}

// Start starts an empty sandbox.
func Start(o Options, extra ...kfake.Opt) (*Cluster, error) {
	o.Brokers = cmp.Or(o.Brokers, defaultBrokers)
	c := &Cluster{options: o, started: make(chan struct{}), ownID: rand.Text(), spellings: map[string][]string{}}
	ports := make([]int, o.Brokers)
	ports[0] = o.Port
	options := []kfake.Opt{
		kfake.Ports(ports...),
		kfake.ListenFn(c.listen),
		kfake.ClusterID("sandbox-" + rand.Text()[:14]),
		kfake.DefaultNumPartitions(1),
		kfake.AllowAutoTopicCreation(), // For createColliding alone: no other client gets to ask for it.
		kfake.BrokerConfigs(map[string]string{
			"auto.create.topics.enable":  "false",
			"default.replication.factor": strconv.Itoa(min(o.Brokers, defaultBrokers)),
			"log.cleaner.backoff.ms":     strconv.FormatInt(cleanupInterval.Milliseconds(), 10),
			"num.partitions":             "1",
		}),
	}
	var err error
	c.Fake, err = kfake.NewCluster(append(options, extra...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	close(c.started)
	return c, nil
}

// Address returns the first broker's host and port.
func (c *Cluster) Address() string { return c.Fake.ListenAddrs()[0] }

// Close stops the sandbox, and discards its data.
func (c *Cluster) Close() { c.Fake.Close() }

func (c *Cluster) listen(network, address string) (net.Listener, error) {
	listener, err := net.Listen(network, address)
	if err != nil {
		return nil, err
	}
	if c.options.TLS != nil {
		listener = tls.NewListener(listener, c.options.TLS)
	}
	return &guardedListener{listener, c}, nil
}

func (c *Cluster) client(id string) (*kgo.Client, error) {
	return kgo.NewClient(kgo.SeedBrokers(c.Address()), kgo.ClientID(id), kgo.DisableClientMetrics())
}

// An amendment corrects kfake's answer to one request.
type amendment func(kmsg.Response)

// guard returns the rules for a kind of request, or nil if it has none. They
// may change the request, and may return an amendment.
func (c *Cluster) guard(request kmsg.Request) func() amendment {
	switch request := request.(type) {
	case *kmsg.CreateTopicsRequest:
		return func() amendment { return c.createTopics(request) }
	case *kmsg.CreatePartitionsRequest:
		return func() amendment { return c.createPartitions(request) }
	case *kmsg.AlterConfigsRequest:
		return func() amendment { return c.replaceSettings(request) }
	case *kmsg.IncrementalAlterConfigsRequest:
		return func() amendment { return c.alterSettings(request) }
	case *kmsg.DescribeConfigsRequest:
		return func() amendment { return describeSettings(request) }
	case *kmsg.DescribeTopicPartitionsRequest:
		return func() amendment { return fillNullLists }
	case *kmsg.MetadataRequest:
		return func() amendment {
			request.AllowAutoTopicCreation = false
			return nil
		}
	case *kmsg.ListOffsetsRequest:
		return func() amendment {
			if c.options.EagerCleanup {
				c.Fake.Compact()
			}
			return nil
		}
	}
	return nil
}

// fillNullLists replaces two null lists, on which Java's admin client fails.
func fillNullLists(answer kmsg.Response) {
	for _, topic := range answer.(*kmsg.DescribeTopicPartitionsResponse).Topics {
		for i := range topic.Partitions {
			topic.Partitions[i].EligibleLeaderReplicas, topic.Partitions[i].LastKnownELR = []int32{}, []int32{}
		}
	}
}
