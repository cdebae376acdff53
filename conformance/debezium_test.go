//go:build conformance && linux

package conformance

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/conformance/kafka"
)

func TestDebeziumCreatesThePredictedTopicsAndGroups(t *testing.T) {
	const sources = 3 // The Debezium connectors of the archive.
	cluster := kafka.MustStart(t, kafka.Options{Properties: map[string]string{"offsets.topic.num.partitions": "1"}})
	database := startPostgres(t)
	rest := freeAddr(t)
	placeholders := strings.NewReplacer("@BOOTSTRAP@", cluster.Bootstrap(), "@REST@", rest, "@PORT@", database.port)
	folder := unpackProject(t, "testdata/debezium.txtar", placeholders)
	worker, err := kafka.ConnectWorker(t.Context(), filepath.Join(folder, "worker.properties"))
	if err != nil {
		t.Fatal(err)
	}
	keepRunning(t, worker)
	// A topic that a sink reads counts only if a source is predicted to write it.
	predicted := predictNames(t, folder, func(n listedName) bool { return n.Kind == "group" || n.Access != "read" })
	t.Log(predicted)

	printed(t, database.psql(t), string(contentOf(t, filepath.Join(folder, "tables.sql"))))
	connectors, _ := filepath.Glob(filepath.Join(folder, "*.json")) // The pattern is valid.
	for _, file := range connectors {
		patiently(t, func() error { return createConnector(t.Context(), rest, contentOf(t, file)) })
	}
	database.await(t, "SELECT count(*) FROM pg_stat_replication WHERE state = 'streaming'", strconv.Itoa(sources))
	printed(t, database.psql(t), string(contentOf(t, filepath.Join(folder, "rows.sql"))))
	awaitLastRows(t, cluster, sources)
	requireNewNames(t, cluster.MustAdmin(t), toolNames{}, predicted)
}

// createConnector succeeds once the worker has the connector, so it can be repeated.
func createConnector(ctx context.Context, rest string, connector []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+rest+"/connectors", bytes.NewReader(connector))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body) // The status decides.
	if response.StatusCode != http.StatusCreated && !bytes.Contains(answer, []byte("already exists")) {
		return fmt.Errorf("%s: %s", response.Status, answer)
	}
	return nil
}

// awaitLastRows reads every topic, predicted or not, until each source has written its last row.
// A source writes in order, so by then the topics of all its other rows exist.
func awaitLastRows(t *testing.T, cluster *kafka.Cluster, sources int) {
	t.Helper()
	client := cluster.MustClient(t, kgo.ConsumeRegex(), kgo.ConsumeTopics(".*"), kgo.MetadataMaxAge(time.Second))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	finished := map[string]bool{}
	for len(finished) < sources {
		if ctx.Err() != nil {
			t.Fatalf("want the last rows of %d sources, but they are only in %v", sources, finished)
		}
		for _, record := range client.PollFetches(ctx).Records() {
			if bytes.Contains(record.Value, []byte("the last row")) {
				finished[record.Topic] = true
			}
		}
	}
}

// patiently is eventually for a step that waits for a program to start.
func patiently(t *testing.T, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(500 * time.Millisecond)
	}
}

func freeAddr(t *testing.T) string {
	t.Helper()
	addr, err := kafka.FreeAddr()
	if err != nil {
		t.Fatal(err)
	}
	return addr
}
