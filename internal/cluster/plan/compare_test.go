package plan

import (
	"fmt"
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
)

func TestNoPhantomDifferences(t *testing.T) {
	r := newRig(t)
	r.have(`name: a, partitions: 3, config: {cleanup.policy: "compact,delete", preallocate: "true", min.cleanable.dirty.ratio: "0.25", retention.ms: 86400000}`)
	for _, declared := range []string{
		`name: a`,
		`name: a, partitions: -1, replicas: -1`,
		`name: a, partitions: "3.0", replicas: 3, retention: 24h`,
		`name: a, config: {cleanup.policy: [delete, compact], preallocate: "TRUE", min.cleanable.dirty.ratio: "0.250", retention.ms: " +86400000"}`,
		`name: a, config: {compression.type: producer, retention.bytes: -1}`,
	} {
		if p := r.plan(Options{}, declared); len(p.Changes) > 0 {
			t.Errorf("%s: %+v", declared, p.Changes[0])
		}
	}
}

func TestRisks(t *testing.T) {
	r := newRig(t, kfake.BrokerConfigs(map[string]string{"log.cleanup.policy": "delete"}))
	const compact = "cleanup.policy: compact"
	for i, c := range []struct {
		before, after string
		want          RiskKind
	}{
		{"retention.ms: 2000", "retention.ms: 1000", ShorterRetention},
		{"retention.ms: 1000", "retention.ms: 2000", ""},
		{"retention.ms: -1", "retention.ms: 9000000000000", ShorterRetention},
		{"retention.ms: 1000", "retention.ms: -1", ""},
		{"", "retention.ms: 604799999", ShorterRetention},
		{"", "retention.ms: 604800001", ""},
		{"retention.ms: 604800001", "", ShorterRetention},
		{"retention.ms: -1", "", ShorterRetention},
		{"retention.ms: 604800000", "", ""},
		{"retention.ms: 1000", "", ""},
		{"", "retention.bytes: 9000000000000", ShorterRetention},
		{"retention.bytes: -5", "retention.bytes: 0", ShorterRetention},
		{"retention.bytes: 10", "retention.bytes: 9", ShorterRetention},
		{"retention.bytes: 10", "", ""},
		{"", compact, CleanupPolicyChange},
		{compact, "cleanup.policy: [compact, delete]", CleanupPolicyChange},
		{compact, "", CleanupPolicyChange},
		{"cleanup.policy: delete", "", ""},
		{compact, compact + ", delete.retention.ms: 5", ShorterRetention},
		{compact + ", min.compaction.lag.ms: 9", compact + ", min.compaction.lag.ms: 8", ShorterRetention},
		{"", "delete.retention.ms: 5", ""},
		{"", "compression.type: zstd", ""},
	} {
		declare := func(config string) string { return fmt.Sprintf("name: t%d, config: {%s}", i, config) }
		r.have(declare(c.before))
		change := r.plan(Options{Prune: true}, declare(c.after)).Changes[0]
		if change.Problem != "" || c.want == "" && len(change.Risks) > 0 || c.want != "" && (len(change.Risks) != 1 || !change.Has(c.want)) {
			t.Errorf("{%s} to {%s}: risks %v, problem %q, want %q", c.before, c.after, change.Risks, change.Problem, c.want)
		}
	}
}

func TestLeavingRemoteStorageIsARisk(t *testing.T) {
	c := &Change{Before: &State{}, Settings: []Setting{{Key: "remote.storage.enable", From: new("true")}}}
	if c.findRisks(&cluster.Topic{}); !c.Has(ShorterRetention) {
		t.Errorf("risks %v", c.Risks)
	}
}

func TestDefaultThatCannotBeReadIsARisk(t *testing.T) {
	r := newRig(t)
	r.have("name: a, retention: 1s")
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.DescribeConfigs), Resource: "0", Err: kerr.ClusterAuthorizationFailed, Count: -1})
	if c := r.plan(Options{Prune: true}, "name: a").Changes[0]; !c.Has(ShorterRetention) {
		t.Errorf("risks %v", c.Risks)
	}
}

func TestDefaultRetention(t *testing.T) {
	for want, broker := range map[string]map[string]string{
		"5":       {"log.retention.ms": "5", "log.retention.minutes": "1", "log.retention.hours": "1"},
		"60000":   {"log.retention.minutes": "1", "log.retention.hours": "1"},
		"3600000": {"log.retention.hours": "1"},
		"-1":      {"log.retention.hours": "-1"},
	} {
		if got := defaultRetention(broker); got == nil || *got != want {
			t.Errorf("%v does not give %s", broker, want)
		}
	}
}

func TestPruningLeavesThrottles(t *testing.T) {
	r := newRig(t)
	r.have(`name: a, config: {leader.replication.throttled.replicas: "*", compression.type: zstd}`)
	r.apply(r.plan(Options{Prune: true}, "name: a"))
	if got := r.plan(Options{}, "name: a").Undeclared; !slices.Equal(got, []Override{{"a", throttles[0], "*"}}) {
		t.Errorf("overrides %v", got)
	}
}

func TestWhatIsNeverSent(t *testing.T) {
	r := newRig(t)
	r.have("name: old.v1, partitions: 2", "name: wide, replicas: 3")
	since := r.count()
	p := r.apply(r.plan(Options{},
		"name: a.b", "name: a_b", "name: old_v1", "name: __consumer.offsets", "name: __transaction_state", "name: a/b",
		"name: none, partitions: 0", `name: blank, partitions: ""`, "name: wraps, replicas: 65537", "name: old.v1, partitions: 1, retention: 30d", "name: wide, replicas: 2"))
	if n := len(p.Where(func(c *Change) bool { return c.Outcome == NotDone })); n != 11 {
		t.Errorf("%d of 11 are not done", n)
	}
	if sent := since(); sent["CreateTopics"]+sent["IncrementalAlterConfigs"]+sent["CreatePartitions"] > 0 {
		t.Errorf("sent %v", sent)
	}
}
