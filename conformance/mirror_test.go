//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// mirrorTuning suits single brokers and a short test. None of it changes a name.
const mirrorTuning = `
replication.factor = 1
checkpoints.topic.replication.factor = 1
heartbeats.topic.replication.factor = 1
offset-syncs.topic.replication.factor = 1
offset.storage.replication.factor = 1
status.storage.replication.factor = 1
config.storage.replication.factor = 1
offset.storage.partitions = 1
status.storage.partitions = 1
refresh.topics.interval.seconds = 1
sync.topic.acls.enabled = false
plugin.discovery = service_load
`

// mirrorQuiet is how long the topics must stay as predicted: several of MirrorMaker's refreshes.
const mirrorQuiet = 5 * time.Second

func TestMirrorMakerCreatesThePredictedTopics(t *testing.T) {
	options := kafka.Options{Properties: map[string]string{"auto.create.topics.enable": "false", "offsets.topic.num.partitions": "1"}}
	clusters := [2]*kafka.Cluster{kafka.MustStart(t, options), kafka.MustStart(t, options)}
	// Each case has aliases of its own, so that none waits for the group of the one before.
	for _, c := range []struct {
		title, flows string
		aliases      [2]string
		topics       [2][]string
	}{
		{
			title: "active-active", aliases: [2]string{"A", "B"}, flows: "A->B.enabled = true\nB->A.enabled = true",
			topics: [2][]string{{"orders", "audit.internal", "stock.replica", "pay.ments", strings.Repeat("x", 248)}, {"orders", "A.pay_ments"}},
		},
		{
			title: "one-way identity", aliases: [2]string{"old", "new"},
			flows: "old->new.enabled = true\nold->new.topics = orders.*, new.stock\nold->new.offset-syncs.topic.location = target\n" +
				"replication.policy.class = org.apache.kafka.connect.mirror.IdentityReplicationPolicy",
			topics: [2][]string{{"orders", "orders-heartbeats", "device.heartbeats", "new.stock", "payments"}, {"local"}},
		},
		{
			title: "an alias that is a segment", aliases: [2]string{"us", "eu"}, flows: "us->eu.enabled = true",
			topics: [2][]string{{"sales.eu.orders.v1", "sales.us.orders.v1", "sales.EU.orders.v2", "sales.orders.eu"}, {"local"}},
		},
	} {
		t.Run(c.title, func(t *testing.T) {
			properties := filepath.Join(t.TempDir(), "mm2.properties")
			text := fmt.Sprintf("clusters = %s, %s\n%s%s", c.aliases[0], c.aliases[1], c.flows, mirrorTuning)
			plan := []string{"mirror", "plan", properties, "--format", "json", "--kafka-version", kafka.MirrorVersion()}
			admins := map[string]*kadm.Client{}
			for i, alias := range c.aliases {
				admins[alias] = clusters[i].MustAdmin(t)
				startOver(t, admins[alias], c.topics[i])
				text += alias + ".bootstrap.servers = " + clusters[i].Bootstrap() + "\n"
				plan = append(plan, "--topics", alias+"=kafka://"+clusters[i].Bootstrap())
			}
			writeFile(t, properties, text)
			predicted := predictedTopics(t, plan)
			t.Log(predicted)
			runMirrorMaker(t, properties)
			var since time.Time
			eventually(t, func() error {
				actual := map[string][]string{}
				for alias, admin := range admins {
					actual[alias] = ordinaryTopics(t, admin)
				}
				if diff := cmp.Diff(predicted, actual); diff != "" {
					since = time.Time{}
					return fmt.Errorf("predicted against actual:\n%s", diff)
				}
				if since.IsZero() {
					since = time.Now()
				}
				if time.Since(since) < mirrorQuiet {
					return fmt.Errorf("as predicted for only %v", time.Since(since))
				}
				return nil
			})
		})
	}
}

// ordinaryTopics leaves out the broker's own.
func ordinaryTopics(t *testing.T, admin *kadm.Client) []string {
	t.Helper()
	topics, err := admin.ListTopics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return topics.Names()
}

// startOver leaves a cluster with the given topics alone.
func startOver(t *testing.T, admin *kadm.Client, names []string) {
	t.Helper()
	becomes := func(want []string) {
		eventually(t, func() error {
			if got := ordinaryTopics(t, admin); !slices.Equal(got, want) {
				return fmt.Errorf("the cluster has %q, want %q", got, want)
			}
			return nil
		})
	}
	if _, err := admin.DeleteTopics(t.Context(), ordinaryTopics(t, admin)...); err != nil {
		t.Fatal(err)
	}
	becomes(nil)
	if _, err := admin.CreateTopics(t.Context(), 1, 1, nil, names...); err != nil {
		t.Fatal(err)
	}
	becomes(slices.Sorted(slices.Values(names)))
}

func predictedTopics(t *testing.T, args []string) map[string][]string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), kafka.MustBinary(t), args...)
	command.Stderr = &stderr
	out, _ := command.Output() // Findings are expected.
	var plan struct {
		Clusters map[string][]struct{ Name string }
	}
	if err := json.Unmarshal(out, &plan); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	predicted := map[string][]string{}
	for alias, topics := range plan.Clusters {
		for _, topic := range topics {
			if !strings.HasPrefix(topic.Name, "__") {
				predicted[alias] = append(predicted[alias], topic.Name)
			}
		}
		slices.Sort(predicted[alias])
	}
	return predicted
}

// runMirrorMaker keeps one running until the test ends.
func runMirrorMaker(t *testing.T, properties string) {
	t.Helper()
	command, err := kafka.MirrorMaker(t.Context(), properties)
	if err != nil {
		t.Fatal(err)
	}
	keepRunning(t, command)
}
