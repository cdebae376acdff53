//go:build conformance

package conformance

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/topicvet/topicvet/conformance/kafka"
)

var shared struct {
	once    sync.Once
	cluster *kafka.Cluster
	err     error
}

// sharedBroker returns one broker for the tests that need no cluster of their
// own. They delete the topics that they create and do not run in parallel.
//
// It starts inside a test, not in TestMain, because only then does the cache
// of go test notice that the version setting and the pom are inputs.
func sharedBroker(t *testing.T) *kafka.Cluster {
	t.Helper()
	shared.once.Do(func() { shared.cluster, shared.err = kafka.Start(context.Background(), kafka.Options{}) })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(shared.cluster.LogTail())
		}
	})
	return shared.cluster
}

func TestMain(m *testing.M) {
	code := m.Run()
	if shared.cluster != nil {
		if err := shared.cluster.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}
