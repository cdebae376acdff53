//go:build conformance && unix

package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// A checkout is a folder of declarations, and the cluster that they are for.
type checkout struct {
	t               *testing.T
	folder, address string
}

func newCheckout(t *testing.T, cluster *kafka.Cluster) checkout {
	return checkout{t, t.TempDir(), cluster.Bootstrap()}
}

func (c checkout) write(name, content string) {
	c.t.Helper()
	writeFile(c.t, filepath.Join(c.folder, name), content)
}

func (c checkout) declare(topics ...string) {
	c.t.Helper()
	c.write("topics.yaml", "topicvet: 1\ntopics:\n  - {"+strings.Join(topics, "}\n  - {")+"}\n")
}

// expect runs a command line, and checks its status and some parts of its output.
func (c checkout) expect(status int, line string, parts ...string) string {
	c.t.Helper()
	out := string(runIn(c.t, c.folder, status, append(strings.Fields(line), "-b", c.address)...))
	for _, part := range parts {
		if !strings.Contains(out, part) {
			c.t.Fatalf("topicvet %s: no %q in:\n%s", line, part, out)
		}
	}
	return out
}

func TestApplyOnOneBroker(t *testing.T) {
	cluster := kafka.MustStart(t, kafka.Options{Properties: map[string]string{"log.retention.minutes": "2880", "num.partitions": "50"}})
	admin := cluster.MustAdmin(t)

	t.Run("an export plans to nothing, and rebuilds the cluster", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare(
			`name: orders, partitions: 3, retention: 30d, config: {cleanup.policy: "delete, compact", preallocate: "FALSE"}`,
			`name: stock, partitions: 2, replicas: 1, config: {min.cleanable.dirty.ratio: "0.250", compression.type: zstd}`)
		c.expect(3, "plan --exit-code", "Plan: 2 to create.")
		c.expect(0, "apply --yes", "2 created.")
		c.expect(0, "plan --exit-code", "No changes: 2 topics")
		exported := c.expect(0, "export", "orders", "stock")

		other := newCheckout(t, cluster)
		other.expect(0, "apply --yes --delete orders --delete stock", "2 deleted.")
		other.write("topics.yaml", exported)
		other.expect(3, "plan --exit-code --out plan.json", "Plan: 2 to create.")
		other.expect(0, "apply --yes --plan plan.json", "2 created.")
		other.expect(0, "plan --exit-code --prune-config", "No changes: 2 topics")
		other.expect(0, "export", exported)
	})

	t.Run("pruning falls back on the broker's own default", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare("name: long, partitions: 1, retention: 3d", "name: short, partitions: 1, retention: 1d, config: {cleanup.policy: delete, retention.bytes: 5}")
		c.expect(0, "apply --yes")
		c.declare("name: short")
		c.expect(0, "apply --yes --prune-config", "-> the default, 172800000 (2d)", "1 updated.")
		c.declare("name: long, partitions: 2")
		c.expect(2, "apply --yes --prune-config --allow-more-partitions", "needs --allow-shorter-retention")
		c.expect(0, "apply --yes --prune-config --allow-more-partitions --allow-shorter-retention", "1 updated.")
		c.expect(0, "plan --exit-code --prune-config")
	})

	t.Run("the broker validates, and nothing is made", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare("name: wide, replicas: 2", "name: tiered, config: {remote.storage.enable: true}", "name: sound")
		c.expect(1, "plan", "INVALID_REPLICATION_FACTOR", "INVALID_CONFIG", "Plan: 1 to create, 2 that cannot be done.")
		assertAbsent(t, admin, "wide", "tiered", "sound")
	})

	t.Run("a batch that the default partitions swell is split", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare(numbered(450, "name: default-%d")...)
		c.expect(0, "plan", "Plan: 450 to create.")
	})

	t.Run("an audit finds what was changed by hand", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare("name: drifted, partitions: 1, retention: 30d",
			`name: steady, partitions: 1, config: {cleanup.policy: "delete, compact"}`)
		c.expect(0, "apply --yes")
		byHand := newCheckout(t, cluster)
		byHand.declare("name: drifted, partitions: 2, retention: 1m", "name: rogue, partitions: 1")
		byHand.expect(0, "apply --yes --allow-more-partitions --allow-shorter-retention")
		c.write("more.yaml", "topicvet: 1\ntopics: [{name: absent}]\n")
		out := c.expect(1, "audit --all --fail-on warning",
			`"drifted" has partitions: 2 on the cluster, but is declared with 1`,
			`"drifted" has retention.ms: 1m on the cluster, but is declared with 30d`,
			`[undeclared-topic]: "rogue"`, `[missing-topic]: "absent"`)
		if strings.Contains(out, `"steady"`) {
			t.Errorf("a topic that is as declared is reported:\n%s", out)
		}
		c.expect(0, "baseline")
		c.expect(0, "audit --fail-on note")
	})

	t.Run("a deletion shows who still uses the topic", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare("name: retired, partitions: 1, retention: forever", "name: unused, partitions: 2")
		c.expect(0, "apply --yes")
		producer := cluster.MustClient(t)
		for _, year := range []int{2022, 2024, 2023} {
			record := &kgo.Record{Topic: "retired", Timestamp: time.Date(year, time.May, 6, 7, 8, 9, 0, time.UTC)}
			if err := producer.ProduceSync(t.Context(), record).FirstErr(); err != nil {
				t.Fatal(err)
			}
		}
		var offsets kadm.Offsets
		offsets.AddOffset("retired", 0, 1, -1)
		eventually(t, func() error { return admin.CommitAllOffsets(t.Context(), "billing", offsets) })
		c.write("topics.yaml", "topicvet: 1\ntopics: []\n")
		c.write("application.properties", "spring.kafka.template.default-topic=retired\n")
		c.expect(0, "describe retired", "billing  2", "Last record: 2024-05-06T07:08:09Z", "application.properties:1")
		c.expect(0, "apply --yes --delete retired --delete unused", "last record: 2024-05-06T07:08:09Z",
			`the group "billing", with a lag of 2`, "still named in: application.properties:1", "the topic is empty", "2 deleted.")
	})

	t.Run("twins are not sent", func(t *testing.T) {
		c := newCheckout(t, cluster)
		c.declare("name: pair.v1, partitions: 1", "name: pair_v1, partitions: 1")
		c.expect(1, "apply --yes", "error[metric-collision]")
		c.write(".topicvet.yaml", "version: 1\nrules: {metric-collision: \"off\"}\n")
		c.expect(1, "apply --yes", `collides with "pair.v1"`, "2 not done.")
		assertAbsent(t, admin, "pair.v1", "pair_v1")
	})
}

func assertAbsent(t *testing.T, admin *kadm.Client, names ...string) {
	t.Helper()
	// A later creation that shows proves that the broker has caught up.
	mustCreateTopic(t, admin, "marker")
	eventually(t, func() error {
		listed, err := admin.ListTopics(t.Context())
		if err == nil && !listed.Has("marker") {
			return fmt.Errorf("no marker among %q", listed.Names())
		}
		for _, name := range names {
			if listed.Has(name) {
				t.Fatalf("%s was created", name)
			}
		}
		return err
	})
}

func numbered(count int, format string) []string {
	topics := make([]string, count)
	for i := range topics {
		topics[i] = fmt.Sprintf(format, i)
	}
	return topics
}

func TestApplyWhileOneOfThreeBrokersStops(t *testing.T) {
	cluster := kafka.MustStart(t, kafka.Options{Brokers: 3})
	admin := cluster.MustAdmin(t)
	const count = 60
	c := newCheckout(t, cluster)
	c.declare(append(numbered(count, "name: old-%d, partitions: 1, replicas: 3"), "name: scratch, partitions: 1, replicas: 3")...)
	c.expect(0, "apply --yes")

	// Creations, settings and partitions go in turn, so there is a middle to stop in.
	c.declare(append(numbered(count, "name: new-%d, partitions: 2, replicas: 3"), numbered(count, "name: old-%d, partitions: 2, replicas: 3, retention: 30d")...)...)
	const line = "apply --yes --allow-more-partitions --delete scratch --timeout 2m"
	var stdout, stderr bytes.Buffer
	apply := exec.CommandContext(t.Context(), kafka.MustBinary(t), append(strings.Fields(line), "-b", c.address)...)
	apply.Dir, apply.Stdout, apply.Stderr = c.folder, &stdout, &stderr
	if err := apply.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !controllerHas(t, admin, "new-0"); {
		if time.Now().After(deadline) {
			t.Fatal("apply creates nothing")
		}
	}
	// Holding the process still puts the broker's end inside the run, however long that takes.
	if err := apply.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	if !controllerHas(t, admin, "scratch") {
		t.Fatal("apply came to its last step before it could be held")
	}
	if err := errors.Join(cluster.StopBroker(t.Context(), 1), apply.Process.Signal(syscall.SIGCONT)); err != nil {
		t.Fatal(err)
	}
	if err := apply.Wait(); err != nil || !strings.Contains(stdout.String(), "60 created, 60 updated, 1 deleted.") {
		t.Fatalf("%v\n%s%s", err, &stdout, &stderr)
	}
	c.expect(0, "plan --exit-code", "No changes: 120 topics")
	eventually(t, func() error {
		listed, err := admin.ListTopics(t.Context())
		for _, topic := range listed {
			if len(topic.Partitions) != 2 || len(topic.Partitions[0].Replicas) != 3 || len(topic.Partitions[1].Replicas) != 3 {
				return fmt.Errorf("%s has partitions %v", topic.Topic, topic.Partitions)
			}
		}
		if err == nil && len(listed) != 2*count {
			return fmt.Errorf("%d topics", len(listed))
		}
		return err
	})

	c.declare("name: old-0, partitions: 1", "name: old-1, replicas: 2", "name: late, partitions: 1, replicas: 3")
	c.expect(1, "apply --yes", "not done old-0: Kafka cannot remove partitions",
		"not done old-1: changing the replication factor", "created late")
}

// controllerHas asks the controller, which knows of a topic before any broker does.
func controllerHas(t *testing.T, admin *kadm.Client, name string) bool {
	t.Helper()
	answers, err := admin.ValidateCreateTopics(t.Context(), 1, 1, nil, name)
	if err != nil {
		t.Fatal(err)
	}
	return errors.Is(answers[name].Err, kerr.TopicAlreadyExists)
}
