//go:build conformance

package kafka

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// patience bounds each wait. It is far above the usual seconds, for busy machines.
const patience = 2 * time.Minute

// Cluster is a running KRaft cluster whose data is in a temporary directory.
type Cluster struct {
	dir     string
	brokers []*broker
}

// Start formats and starts a cluster, and returns once every broker serves
// clients and knows all the others. ctx bounds the start only: the cluster
// runs until [Cluster.Stop]. After an error nothing is left running.
func Start(ctx context.Context, opts Options) (*Cluster, error) {
	// A first download can take any time, so it does not count against patience.
	if _, err := Classpath(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	dir, err := os.MkdirTemp("", "topicvet-kafka-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: dir}
	if err := c.start(ctx, opts); err != nil {
		return nil, errors.Join(fmt.Errorf("start Kafka %s: %w", Version(), err), c.Stop())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, opts Options) error {
	if err := c.plan(opts); err != nil {
		return err
	}
	if err := c.format(ctx, opts); err != nil {
		return err
	}
	for _, b := range c.brokers {
		if err := b.launch(opts.JVMFlags); err != nil {
			return err
		}
	}
	return c.await(ctx, c.brokers)
}

// plan gives each node an id, a directory and an address for each listener.
func (c *Cluster) plan(opts Options) error {
	nodes, listeners := max(opts.Brokers, 1), opts.listeners()
	free, err := freeAddrs(nodes * len(listeners))
	if err != nil {
		return err
	}
	for id := 1; id <= nodes; id++ {
		b := &broker{id: id, dir: filepath.Join(c.dir, strconv.Itoa(id)), addrs: map[string]string{}}
		for _, l := range listeners {
			b.addrs[l.Name], free = free[0], free[1:]
		}
		c.brokers = append(c.brokers, b)
	}
	return nil
}

func (c *Cluster) format(ctx context.Context, opts Options) error {
	clusterID := base64.RawURLEncoding.EncodeToString([]byte(rand.Text()[:16]))
	errs := make([]error, len(c.brokers))
	var wg sync.WaitGroup
	for i, b := range c.brokers {
		wg.Go(func() { errs[i] = b.format(ctx, clusterID, serverProperties(b, c.brokers, opts), opts.FormatArgs) })
	}
	wg.Wait()
	return errors.Join(errs...)
}

// Addrs returns host:port of the named listener on every broker, stopped ones
// included: broker 1 is at index 0. It is nil for an unknown listener.
func (c *Cluster) Addrs(listener string) []string {
	var addrs []string
	for _, b := range c.brokers {
		if addr, ok := b.addrs[listener]; ok {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

// Bootstrap returns the plaintext addresses as a value for bootstrap.servers.
func (c *Cluster) Bootstrap() string {
	return strings.Join(c.Addrs(Plaintext), ",")
}

// StopBroker shuts down the broker with the given id in an orderly way, and
// returns once the others no longer list it. It refuses to break the
// controller quorum, so it needs a cluster of three or more.
func (c *Cluster) StopBroker(ctx context.Context, id int) error {
	if id < 1 || id > len(c.brokers) {
		return fmt.Errorf("no broker %d: ids run from 1 to %d", id, len(c.brokers))
	}
	var others []*broker
	for _, b := range c.brokers {
		if b.id != id && b.running() {
			others = append(others, b)
		}
	}
	if len(others) <= len(c.brokers)/2 {
		return fmt.Errorf("without broker %d, %d of %d controllers are no quorum", id, len(others), len(c.brokers))
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := c.brokers[id-1].stop(ctx, syscall.SIGTERM); err != nil {
		return err
	}
	return c.await(ctx, others)
}

// Stop kills every broker and deletes the cluster's data. A second call does nothing.
func (c *Cluster) Stop() error {
	var errs []error
	for _, b := range c.brokers {
		errs = append(errs, b.stop(context.Background(), os.Kill))
	}
	return errors.Join(append(errs, os.RemoveAll(c.dir))...)
}

// LogTail returns the end of each broker's log, which lasts until [Cluster.Stop].
func (c *Cluster) LogTail() string {
	var tails strings.Builder
	for _, b := range c.brokers {
		tails.WriteString(b.logTail())
	}
	return tails.String()
}
