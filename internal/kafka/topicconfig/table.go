package topicconfig

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/kafka/release"
)

type kind uint8

const (
	integer kind = iota
	boolean
	ratio
	choice
	choiceList
	replicaList
	formatVersion
)

// definition is what the broker accepts for one key.
type definition struct {
	kind     kind
	min, max int64
	choices  []string
	// orDefault lets -1 through, though it is out of range.
	orDefault bool
	// added is the first version with the key, and removed the first without it.
	added, removed release.Version
	// raisedMin replaces min from the version raised.
	raised    release.Version
	raisedMin int64
}

func between(low, high int64) definition { return definition{min: low, max: high} }
func int32From(low int64) definition     { return between(low, math.MaxInt32) }
func int64From(low int64) definition     { return between(low, math.MaxInt64) }

func (d definition) from(version release.Version) definition {
	d.added = version
	return d
}

func (d definition) before(version release.Version) definition {
	d.removed = version
	return d
}

func (d definition) existsOn(version release.Version) bool {
	return !version.Before(d.added) && (!d.removed.Stated() || version.Before(d.removed))
}

var definitions = sync.OnceValue(func() map[string]definition {
	flag := definition{kind: boolean}
	return map[string]definition{
		"cleanup.policy":                          {kind: choiceList, choices: []string{"compact", "delete"}},
		"compression.gzip.level":                  {min: 1, max: 9, orDefault: true},
		"compression.lz4.level":                   between(1, 17),
		"compression.type":                        {kind: choice, choices: []string{"producer", "uncompressed", "gzip", "lz4", "snappy", "zstd"}},
		"compression.zstd.level":                  between(-131072, 22),
		"delete.retention.ms":                     int64From(0),
		"errors.deadletterqueue.group.enable":     flag.from(release.V(4, 4)),
		"file.delete.delay.ms":                    int64From(0),
		"flush.messages":                          int64From(1),
		"flush.ms":                                int64From(0),
		"follower.replication.throttled.replicas": {kind: replicaList},
		"index.interval.bytes":                    int32From(0),
		"internal.segment.bytes":                  int32From(math.MinInt32).from(release.V(4, 1)),
		"leader.replication.throttled.replicas":   {kind: replicaList},
		"local.retention.bytes":                   int64From(-2),
		"local.retention.ms":                      int64From(-2),
		"max.compaction.lag.ms":                   int64From(1),
		"max.message.bytes":                       int32From(0),
		"message.downconversion.enable":           flag.before(release.V(4, 0)),
		"message.format.version":                  definition{kind: formatVersion}.before(release.V(4, 0)),
		"message.timestamp.after.max.ms":          int64From(0),
		"message.timestamp.before.max.ms":         int64From(0),
		"message.timestamp.difference.max.ms":     int64From(0).before(release.V(4, 0)),
		"message.timestamp.type":                  {kind: choice, choices: []string{"CreateTime", "LogAppendTime"}},
		"min.cleanable.dirty.ratio":               {kind: ratio},
		"min.compaction.lag.ms":                   int64From(0),
		"min.insync.replicas":                     int32From(1),
		"preallocate":                             flag,
		"remote.copy.lag.bytes":                   int64From(-1).from(release.V(4, 4)),
		"remote.copy.lag.ms":                      int64From(-1).from(release.V(4, 4)),
		"remote.log.copy.disable":                 flag,
		"remote.log.delete.on.disable":            flag,
		"remote.storage.enable":                   flag,
		"retention.bytes":                         int64From(math.MinInt64),
		"retention.ms":                            int64From(-1),
		"segment.bytes":                           {min: 14, max: math.MaxInt32, raised: release.V(4, 1), raisedMin: 1 << 20},
		"segment.index.bytes":                     int32From(4),
		"segment.jitter.ms":                       int64From(0),
		"segment.ms":                              int64From(1),
		"unclean.leader.election.enable":          flag,
	}
})

// formatRevisions counts each release's "-IV" revisions of the message format.
var formatRevisions = sync.OnceValue(func() map[string]int {
	return map[string]int{
		"0.8.0": 0, "0.8.1": 0, "0.8.2": 0, "0.9.0": 0, "0.10.0": 2, "0.10.1": 3, "0.10.2": 1, "0.11.0": 3,
		"1.0": 1, "1.1": 1, "2.0": 2, "2.1": 3, "2.2": 2, "2.3": 2, "2.4": 2, "2.5": 1, "2.6": 1, "2.7": 3, "2.8": 2,
		"3.0": 2, "3.1": 1, "3.2": 1, "3.3": 4, "3.4": 1, "3.5": 3, "3.6": 3, "3.7": 5, "3.8": 1, "3.9": 1, "4.0": 2,
	}
})

// vendorPrefixes start the keys that other brokers add to Kafka's.
var vendorPrefixes = []string{
	"confluent.", "redpanda.", "warpstream.", "automq.", "remote.log.msk.", "diskless.", "inkless.",
	// Redpanda's, without its name.
	"retention.local.target.", "initial.retention.local.target.", "write.caching", "flush.bytes",
}

func isVendorKey(key string) bool {
	for _, prefix := range vendorPrefixes {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// Keys returns, sorted, the settings that any known version has.
func Keys() []string { return slices.Sorted(maps.Keys(definitions())) }
