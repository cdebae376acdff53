package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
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

const (
	cleanupPolicy = "cleanup.policy"
	retentionMs   = "retention.ms"
	remoteStorage = "remote.storage.enable"
)

// limits are the settings under which less is kept as they fall.
var limits = map[string]struct {
	loss string
	// compacted is set if the limit bears only on a compacted topic.
	compacted bool
}{
	retentionMs:             {loss: "older records are deleted"},
	"retention.bytes":       {loss: "records past the size are deleted"},
	"delete.retention.ms":   {"tombstones are deleted sooner", true},
	"min.compaction.lag.ms": {"replaced records are deleted sooner", true},
}

func (c *Change) findRisks(t *cluster.Topic) {
	add := func(kind RiskKind, reason string) { c.Risks = append(c.Risks, Risk{kind, reason}) }
	if c.Partitions > c.Before.Partitions {
		add(MorePartitions, "keys move to other partitions, so a key's records can be read out of order")
	}
	policy, known := t.Effective[cleanupPolicy]
	compacted := !known || strings.Contains(policy, "compact")
	for _, s := range c.Settings {
		after := s.To
		if after == nil {
			after = s.Default
		}
		limit, isLimit := limits[s.Key]
		isLimit = isLimit && (compacted || !limit.compacted)
		known := s.From != nil && after != nil
		switch {
		case known && topicconfig.Equal(s.Key, *s.From, *after):
		case s.Key == cleanupPolicy && known:
			add(CleanupPolicyChange, "the new policy can delete records that the old one kept")
		case s.Key == cleanupPolicy:
			add(CleanupPolicyChange, "the broker does not show its default policy, which may be different")
		case s.Key == remoteStorage && s.From != nil && topicconfig.Equal(s.Key, *s.From, "true"):
			add(ShorterRetention, "the records in remote storage are deleted")
		case isLimit && !known:
			add(ShorterRetention, "the broker does not show its default "+s.Key+", so less may be kept")
		case isLimit && !keepsAsMuch(*s.From, *after):
			add(ShorterRetention, s.Key+" falls, so "+limit.loss)
		}
	}
}

// keepsAsMuch takes a negative limit for none, and is false if in doubt.
func keepsAsMuch(from, to string) bool {
	before, errBefore := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
	after, errAfter := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
	return errBefore == nil && errAfter == nil && (after < 0 || before >= 0 && after >= before)
}

// Has reports whether the change bears a kind of risk.
func (c *Change) Has(kind RiskKind) bool {
	return slices.ContainsFunc(c.Risks, func(r Risk) bool { return r.Kind == kind })
}
