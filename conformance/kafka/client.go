//go:build conformance

package kafka

import (
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// Client returns a client of the plaintext listener, which the caller closes.
// For another listener, pass kgo.SeedBrokers with its [Cluster.Addrs].
func (c *Cluster) Client(opts ...kgo.Opt) (*kgo.Client, error) {
	defaults := []kgo.Opt{
		kgo.SeedBrokers(c.Addrs(Plaintext)...),
		// By default a topic made a moment ago can stay unknown for five seconds.
		kgo.MetadataMinAge(50 * time.Millisecond),
	}
	return kgo.NewClient(append(defaults, opts...)...)
}
