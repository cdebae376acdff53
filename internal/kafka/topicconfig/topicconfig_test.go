package topicconfig_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

func summary(problems []topicconfig.Problem) string {
	var parts []string
	for _, p := range problems {
		part := p.Key
		if p.InKey {
			part += " key"
		}
		if p.Suggestion != "" {
			part += " -> " + p.Suggestion
		}
		if p.Versions != nil {
			part += fmt.Sprint(" ", p.Versions)
		}
		if p.OnDefaults {
			part += " on defaults"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestCheck(t *testing.T) {
	const tiered = "remote.storage.enable=True;"
	for _, test := range []struct{ settings, version, want string }{
		{"retention.ms= +5 ;preallocate=TRUE;cleanup.policy=delete , compact;compression.gzip.level=-1", "", ""},
		{"confluent.placement.constraints={};redpanda.remote.read=true;write.caching=true", "", ""},
		{"retension.ms=1", "", "retension.ms key -> retention.ms"},
		{"log.segment.bytes=1;message.max.bytes=1", "", "log.segment.bytes key -> segment.bytes; message.max.bytes key -> max.message.bytes"},
		{"acks=all", "", "acks key"},
		{"retention.ms=7d", "", "retention.ms -> 604800000"},
		{"retention.ms=8.64e+07", "", "retention.ms -> 86400000"},
		{"retention.ms=forever", "", "retention.ms -> -1"},
		{"retention.ms=", "", "retention.ms"},
		{"retention.bytes=1.5GiB", "", "retention.bytes -> 1610612736"},
		{"retention.bytes=-99999999999999999999", "", "retention.bytes"},
		{"segment.bytes=4GB", "", "segment.bytes"},
		{"compression.type=none;preallocate=yes", "", "compression.type -> uncompressed; preallocate -> true"},
		{"cleanup.policy=[Compact delete]", "", "cleanup.policy -> compact,delete"},
		{"cleanup.policy=compact,", "", "cleanup.policy -> compact"},
		{"min.cleanable.dirty.ratio=.25d;leader.replication.throttled.replicas=*", "", ""},
		{"min.cleanable.dirty.ratio=nan", "", "min.cleanable.dirty.ratio"},
		{"leader.replication.throttled.replicas=*,0:1", "", "leader.replication.throttled.replicas"},
		{"segment.bytes=4096", "4.0", ""},
		{"segment.bytes=4096", "4.1", "segment.bytes"},
		{"segment.bytes=4096", "", "segment.bytes [4.1 4.2 4.3 4.4]"},
		{"segment.bytes=4", "", "segment.bytes"},
		{"message.format.version=0.10.2.1", "3.6", ""},
		{"message.format.version=2.5-IV1", "3.9", "message.format.version"},
		{"message.format.version=new", "", "message.format.version key"},
		{"remote.copy.lag.ms=5", "", "remote.copy.lag.ms key [3.9 4.0 4.1 4.2 4.3]"},
		{"min.compaction.lag.ms=6;max.compaction.lag.ms=5", "", "min.compaction.lag.ms"},
		{"min.compaction.lag.ms=6;max.compaction.lag.ms=0", "", "max.compaction.lag.ms"},
		{"local.retention.ms=6;retention.ms=5", "", ""},
		{tiered + "local.retention.ms=6;retention.ms=5", "", "local.retention.ms"},
		{tiered + "local.retention.ms=-1;retention.ms=-1", "", ""},
		{tiered + "local.retention.ms=-1", "", "local.retention.ms on defaults"},
		{tiered + "local.retention.ms=-1;retention.ms=x", "", "retention.ms"},
		{tiered + "cleanup.policy=delete, compact", "", "cleanup.policy"},
		{tiered + "remote.log.copy.disable=true;local.retention.bytes=4;retention.bytes=5", "", "local.retention.bytes"},
		{tiered + "remote.copy.lag.bytes=6;retention.bytes=5", "4.4", "remote.copy.lag.bytes"},
	} {
		settings := map[string]string{}
		for pair := range strings.SplitSeq(test.settings, ";") {
			key, value, _ := strings.Cut(pair, "=")
			settings[key] = value
		}
		version, err := release.Parse(test.version)
		if got := summary(topicconfig.Check(settings, version)); err != nil || got != test.want {
			t.Errorf("%s on %q: got %q (%v), want %q", test.settings, test.version, got, err, test.want)
		}
	}
}

func TestCheckCounts(t *testing.T) {
	for _, test := range []struct {
		partitions, replicas string
		settings             int
		want                 string
	}{
		{"", "", 0, ""}, {"-1", "-1", 0, ""}, {"1_000", "3.0", 0, ""}, {"9999", "32767", 0, ""}, {"9997", "1", 2, ""},
		{"9998", "1", 2, "partitions"}, {"1e30", "32768", 0, "partitions; replicas"},
		{"0", "-2", 0, "partitions; replicas"}, {"six", "1.5", 0, "partitions; replicas"},
	} {
		if got := summary(topicconfig.CheckCounts(test.partitions, test.replicas, test.settings)); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestEqual(t *testing.T) {
	for _, test := range []struct {
		key, a, b string
		want      bool
	}{
		{"retention.ms", " 010", "+10", true}, {"retention.ms", "1e3", "1000", false}, {"retention.ms", "x", "0", false},
		{"preallocate", "TRUE", "true", true}, {"compression.type", "GZIP", "gzip", false},
		{"cleanup.policy", "delete, compact", "compact,delete", true}, {"cleanup.policy", "compact", "compact,delete", false},
		{"min.cleanable.dirty.ratio", "0.50", "5e-1", true}, {"message.format.version", "2.8.2", "2.8-IV1", true},
		{"confluent.x", "01", "1", false}, {"confluent.x", "a ", "a", true},
	} {
		if got := topicconfig.Equal(test.key, test.a, test.b); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
