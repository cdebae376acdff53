// Package sandbox is a cluster to try things on: franz-go's kfake, on loopback
// and in memory, behind the rules that a real broker applies.
package sandbox

import (
	"cmp"
	"fmt"

	"github.com/twmb/franz-go/pkg/kfake"
)

// defaultBrokers lets the usual three replicas be placed.
const defaultBrokers = 3

// Options are the choices of one sandbox.
type Options struct {
	// Port is the first broker's, or 0 for any that is free.
	Port int
	// Brokers is their number, or 0 for three.
	Brokers int
}

// Cluster is a running sandbox.
type Cluster struct {
	// Fake is the cluster behind the rules, for tests to inject faults.
	Fake *kfake.Cluster
}

// Start starts an empty sandbox.
func Start(o Options, extra ...kfake.Opt) (*Cluster, error) {
	ports := make([]int, cmp.Or(o.Brokers, defaultBrokers))
	ports[0] = o.Port
	fake, err := kfake.NewCluster(append([]kfake.Opt{kfake.Ports(ports...)}, extra...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	return &Cluster{Fake: fake}, nil
}

// Address returns the first broker's host and port.
func (c *Cluster) Address() string { return c.Fake.ListenAddrs()[0] }

// Close stops the sandbox, and forgets all that it holds.
func (c *Cluster) Close() { c.Fake.Close() }
