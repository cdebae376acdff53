package plan

import (
	"context"
	"math"
	"strconv"

	"github.com/topicvet/topicvet/internal/cluster"
)

// brokerDefaults are what a topic falls back on, read when they are first needed.
type brokerDefaults struct {
	client   *cluster.Client
	asked    bool
	settings map[string]string
}

// brokerKeys are the broker's names for the settings that bear a risk, but for
// retention.ms, which has three.
var brokerKeys = map[string]string{
	cleanupPolicy:           "log.cleanup.policy",
	"retention.bytes":       "log.retention.bytes",
	"delete.retention.ms":   "log.cleaner.delete.retention.ms",
	"min.compaction.lag.ms": "log.cleaner.min.compaction.lag.ms",
}

func (d *brokerDefaults) fill(ctx context.Context, settings []Setting) {
	for i := range settings {
		s := &settings[i]
		if s.To != nil || s.Key != retentionMs && brokerKeys[s.Key] == "" {
			continue
		}
		if !d.asked {
			// A default that cannot be read stays unknown, which counts as a risk.
			_, d.settings, _ = d.client.Brokers(ctx)
			d.asked = true
		}
		if s.Key == retentionMs {
			s.Default = defaultRetention(d.settings)
		} else {
			s.Default = lookUp(d.settings, brokerKeys[s.Key])
		}
	}
}

// defaultRetention goes by the finest unit that the broker has a value for.
func defaultRetention(broker map[string]string) *string {
	for _, unit := range []struct {
		key  string
		size int64
	}{{"log.retention.ms", 1}, {"log.retention.minutes", 60_000}, {"log.retention.hours", 3_600_000}} {
		text, has := broker[unit.key]
		if !has {
			continue
		}
		count, err := strconv.ParseInt(text, 10, 64)
		if err != nil || count > math.MaxInt64/unit.size {
			return nil
		}
		return new(strconv.FormatInt(max(max(count, -1)*unit.size, -1), 10))
	}
	return nil
}
