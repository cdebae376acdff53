//go:build conformance

package kafka

import (
	"os/exec"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// MustStart is [Start] for a test. The cluster stops when the test ends, and
// its logs are shown if the test failed.
func MustStart(tb testing.TB, opts Options) *Cluster {
	tb.Helper()
	c, err := Start(tb.Context(), opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Log(c.LogTail())
		}
		if err := c.Stop(); err != nil {
			tb.Error(err)
		}
	})
	return c
}

// MustClient is [Cluster.Client] for a test, closed when the test ends.
func (c *Cluster) MustClient(tb testing.TB, opts ...kgo.Opt) *kgo.Client {
	tb.Helper()
	client, err := c.Client(opts...)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(client.Close)
	return client
}

// MustAdmin is [Cluster.MustClient] as an admin client.
func (c *Cluster) MustAdmin(tb testing.TB, opts ...kgo.Opt) *kadm.Client {
	tb.Helper()
	return kadm.NewClient(c.MustClient(tb, opts...))
}

// MustJava is [Java] for a test. The process is killed when the test ends.
func MustJava(tb testing.TB, main string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd, err := Java(tb.Context(), main, args...)
	if err != nil {
		tb.Fatal(err)
	}
	return cmd
}

// MustBinary is [Binary] for a test.
func MustBinary(tb testing.TB) string {
	tb.Helper()
	path, err := Binary()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}
