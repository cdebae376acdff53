package topicconfig

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Retention values with a meaning of their own.
const (
	unlimited   = -1
	sameAsTotal = -2
)

const defaultRetentionMs = 7 * 24 * 60 * 60 * 1000

// comparison compares settings that are each good on their own.
type comparison struct {
	settings map[string]string
	refused  func(key string) bool
	problems []Problem
}

// amount is a numeric setting, or Kafka's default for it.
type amount struct {
	key    string
	value  int64
	stated bool
}

func (a amount) String() string {
	if !a.stated {
		return fmt.Sprintf("%s (%d by default)", a.key, a.value)
	}
	return fmt.Sprintf("%s (%d)", a.key, a.value)
}

func conflicts(settings map[string]string, refused func(key string) bool) []Problem {
	c := comparison{settings: settings, refused: refused}
	if least, most := c.amount("min.compaction.lag.ms", 0), c.amount("max.compaction.lag.ms", 0); most.stated && least.value > most.value {
		c.refuse(least, "must not exceed", most, "Lower the first or raise the second.")
	}
	if !inventory.IsTrue(settings["remote.storage.enable"]) {
		return c.problems
	}
	if !refused("cleanup.policy") && slices.Contains(entries(settings["cleanup.policy"]), "compact") {
		c.problems = append(c.problems, Problem{
			Key:    "cleanup.policy",
			Reason: "cleanup.policy must not include compact while remote.storage.enable is true",
			Help:   "Tiered storage does not support compacted topics. Turn off compaction or tiered storage.",
		})
	}
	c.tiers("ms", defaultRetentionMs)
	c.tiers("bytes", unlimited)
	return c.problems
}

func (c *comparison) amount(key string, fallback int64) amount {
	if value, ok := parseInteger(c.settings[key]); ok {
		return amount{key, value, true}
	}
	return amount{key, fallback, false}
}

// tiers compares what is kept on the broker's disk with what is kept in all.
func (c *comparison) tiers(unit string, defaultTotal int64) {
	total, local := c.amount("retention."+unit, defaultTotal), c.amount("local.retention."+unit, sameAsTotal)
	const help = "With tiered storage, local retention is a part of the total. Write -2 to make the two the same."
	switch {
	case local.value == sameAsTotal:
		local = total
	case total.value > unlimited && local.value == unlimited:
		c.refuse(local, "must not be unlimited when there is a limit in", total, help)
	case total.value > unlimited && local.value > total.value:
		c.refuse(local, "must not exceed", total, help)
	case inventory.IsTrue(c.settings["remote.log.copy.disable"]) && local.value != total.value:
		c.refuse(local, "must be -2 or equal", total, "With remote.log.copy.disable, nothing more is copied to remote storage.")
	}
	if lag := c.amount("remote.copy.lag."+unit, 0); local.value > unlimited && lag.value > local.value {
		c.refuse(lag, "must not exceed", local, "A log segment must be copied before it is deleted from the broker's disk.")
	}
}

func (c *comparison) refuse(subject amount, relation string, other amount, help string) {
	if !c.refused(subject.key) && !c.refused(other.key) {
		c.problems = append(c.problems, Problem{
			Key: subject.key, Reason: fmt.Sprint(subject, " ", relation, " ", other), Help: help, OnDefaults: !other.stated,
		})
	}
}
