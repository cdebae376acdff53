//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/conformance/kafka"
)

type auditDocument struct {
	Counts    map[string]int
	Findings  []struct{ Rule, Name string }
	Unchecked []struct{ Text string }
	Unseen    []string
	Caveats   []string
}

func (d auditDocument) findings() (found []string) {
	for _, finding := range d.Findings {
		found = append(found, finding.Rule+" "+finding.Name)
	}
	return slices.Sorted(slices.Values(found))
}

func auditIn(t *testing.T, folder string, status int, args ...string) (d auditDocument) {
	t.Helper()
	if err := json.Unmarshal(runIn(t, folder, status, append([]string{"audit", "--format", "json"}, args...)...), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// neglectedCluster has twins, an auto-created topic, look-alike groups, and a
// user "reader" who may describe the topic "batch.twin" and nothing else.
func neglectedCluster(t *testing.T) *kafka.Cluster {
	t.Helper()
	cluster := kafka.MustStart(t, kafka.Options{
		Listeners: []kafka.Listener{{Name: "SASL_PLAINTEXT"}},
		Properties: map[string]string{
			"authorizer.class.name":   "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
			"super.users":             "User:ANONYMOUS",
			"sasl.enabled.mechanisms": "PLAIN",
			"listener.name.sasl_plaintext.plain.sasl.jaas.config": `org.apache.kafka.common.security.plain.PlainLoginModule required user_reader="secret";`,
		},
	})
	client := cluster.MustClient(t, kgo.AllowAutoTopicCreation())
	admin := kadm.NewClient(client)
	if _, err := admin.CreateACLs(t.Context(), kadm.NewACLs().Allow("User:reader").AllowHosts("*").Topics("batch.twin").
		ResourcePatternType(kadm.ACLPatternLiteral).Operations(kadm.OpDescribe)); err != nil {
		t.Fatal(err)
	}
	createTopics(t, admin, "batch.twin", "batch_twin")
	if _, err := admin.CreateTopic(t.Context(), 3, 1, map[string]*string{
		"min.insync.replicas": new("2"), "retention.ms": new("+0600000"), "cleanup.policy": new("compact, delete"),
		"min.cleanable.dirty.ratio": new("1e-4"), "preallocate": new("TRUE"), "leader.replication.throttled.replicas": new("*"),
	}, "strict"); err != nil {
		t.Fatal(err)
	}
	if err := client.ProduceSync(t.Context(), &kgo.Record{Topic: "Mistyped"}).FirstErr(); err != nil {
		t.Fatal(err)
	}
	var offsets kadm.Offsets
	offsets.AddOffset("Mistyped", 0, 1, -1)
	for _, group := range []string{"billing", "Billing"} {
		eventually(t, func() error { return admin.CommitAllOffsets(t.Context(), group, offsets) })
	}
	eventually(t, func() error {
		listed, err := cluster.MustAdmin(t).ListTopics(t.Context())
		if err == nil && len(listed) != 4 {
			return fmt.Errorf("the broker lists %q", listed.Names())
		}
		return err
	})
	return cluster
}

func TestAuditOfANeglectedCluster(t *testing.T) {
	cluster, folder := neglectedCluster(t), t.TempDir()
	address := "--bootstrap-server=" + cluster.Bootstrap()

	found := auditIn(t, folder, 1, address)
	want := []string{
		"auto-create auto.create.topics.enable", "group-lookalike billing", "metric-collision batch_twin",
		"topic-durability strict", "uppercase Mistyped",
	}
	if diff := cmp.Diff(want, found.findings()); diff != "" || len(found.Unchecked)+len(found.Caveats) > 0 {
		t.Errorf("unchecked: %v; caveats: %q; findings:\n%s", found.Unchecked, found.Caveats, diff)
	}
	counts := map[string]int{"topics": 5, "groups": 2, "declared": 0, "undeclared": 4, "mirrored": 0, "generated": 0, "system": 1}
	if diff := cmp.Diff(counts, found.Counts); diff != "" {
		t.Errorf("counts:\n%s", diff)
	}
	if text := string(runIn(t, folder, 1, "check", "-n", "__consumer.offsets", "-n", "mistyped", address)); !strings.Contains(text, "case-collision") {
		t.Errorf("check misses the live topic:\n%s", text)
	}

	// The baseline holds at another address, and lets the exported twins pass.
	runIn(t, folder, 0, "baseline", address)
	auditIn(t, folder, 0, "--fail-on=note", strings.Replace(address, "127.0.0.1", "localhost", 1))
	runIn(t, folder, 0, "export", address, "--out", "topics.yaml")
	runIn(t, folder, 0, "check", address, "--fail-on=warning")
	runIn(t, folder, 0, "plan", address, "--exit-code", "--prune-config")

	// What an ACL hides is absent, and what it denies is unchecked.
	const login = `security.protocol=SASL_PLAINTEXT
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="reader" password="secret";`
	properties := filepath.Join(t.TempDir(), "client.properties")
	writeFile(t, properties, login)
	limited := auditIn(t, folder, 0, "--no-baseline", "-b", cluster.Addrs("SASL_PLAINTEXT")[0], "--command-config", properties)
	if limited.Counts["topics"] != 1 || limited.Counts["groups"] != 0 || len(limited.Unchecked) != 3 ||
		len(limited.Unseen) != 3 || len(limited.Caveats) != 2 {
		t.Errorf("the reader's audit is %+v", limited)
	}
}
