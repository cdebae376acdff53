package topicconfig

import (
	"strconv"
	"strings"
)

// Risk is a way in which a change loses data or moves keys.
type Risk struct {
	Kind   RiskKind `json:"kind"`
	Reason string   `json:"reason"`
}

// RiskKind is what a user must allow by name.
type RiskKind string

// The kinds of risk.
const (
	ShorterRetention    RiskKind = "shorter-retention"
	CleanupPolicyChange RiskKind = "cleanup-policy-change"
	MorePartitions      RiskKind = "more-partitions"
)

// CleanupPolicy is the key that says whether records are deleted or compacted.
const CleanupPolicy = "cleanup.policy"

// retentionLimits are the settings under which less is kept as they fall.
var retentionLimits = map[string]struct {
	loss string
	// compacted is set if the limit bears only on a compacted topic.
	compacted bool
}{
	"retention.ms":          {loss: "older records are deleted"},
	"retention.bytes":       {loss: "records past the size are deleted"},
	"delete.retention.ms":   {"tombstones are deleted sooner", true},
	"min.compaction.lag.ms": {"replaced records are deleted sooner", true},
}

// RiskDefaults are Kafka's own defaults for the settings that can be a risk.
var RiskDefaults = map[string]string{
	CleanupPolicy: "delete", "retention.ms": "604800000", "retention.bytes": "-1",
	"delete.retention.ms": "86400000", "min.compaction.lag.ms": "0", "remote.storage.enable": "false",
}

// PartitionRisk returns the risk of a new number of partitions, or nil.
func PartitionRisk(from, to int) *Risk {
	if to <= from {
		return nil
	}
	return &Risk{MorePartitions, "keys move to other partitions, so a key's records can be read out of order"}
}

// SettingRisk returns the risk of a new value, or nil. A nil value is a default that is not known.
func SettingRisk(key string, from, to *string, mayBeCompacted bool) *Risk {
	limit, isLimit := retentionLimits[key]
	isLimit = isLimit && (mayBeCompacted || !limit.compacted)
	known := from != nil && to != nil
	switch {
	case known && Equal(key, *from, *to):
	case key == CleanupPolicy && known:
		return &Risk{CleanupPolicyChange, "the new policy can delete records that the old one kept"}
	case key == CleanupPolicy:
		return &Risk{CleanupPolicyChange, "the broker does not show its default policy, which may be different"}
	case key == "remote.storage.enable" && from != nil && Equal(key, *from, "true"):
		return &Risk{ShorterRetention, "the records in remote storage are deleted"}
	case isLimit && !known:
		return &Risk{ShorterRetention, "the broker does not show its default " + key + ", so less may be kept"}
	case isLimit && !keepsAsMuch(*from, *to):
		return &Risk{ShorterRetention, key + " falls, so " + limit.loss}
	}
	return nil
}

// keepsAsMuch takes a negative limit for none, and is false if in doubt.
func keepsAsMuch(from, to string) bool {
	before, errBefore := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
	after, errAfter := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
	return errBefore == nil && errAfter == nil && (after < 0 || before >= 0 && after >= before)
}
