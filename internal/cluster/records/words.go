package records

import (
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/text/prose"
)

const unreported = "not reported by the cluster"

type unit struct {
	size int64
	name string
}

// duration writes milliseconds exactly, in the largest unit that can.
func duration(milliseconds int64) string {
	for _, u := range []unit{{86_400_000, "day"}, {3_600_000, "hour"}, {60_000, "minute"}, {1000, "second"}} {
		if milliseconds > 0 && milliseconds%u.size == 0 {
			return prose.Count(milliseconds/u.size, u.name)
		}
	}
	return prose.Number(milliseconds) + " ms"
}

func size(bytes int64) string {
	for _, u := range []unit{{1 << 40, " TiB"}, {1 << 30, " GiB"}, {1 << 20, " MiB"}, {1 << 10, " KiB"}} {
		if bytes > 0 && bytes%u.size == 0 {
			return prose.Number(bytes/u.size) + u.name
		}
	}
	return prose.Count(bytes, "byte")
}

func number(settings map[string]string, key string) (int64, bool) {
	value, err := strconv.ParseInt(settings[key], 10, 64)
	return value, err == nil
}

// retention says when records are deleted, given a topic's effective settings.
func retention(settings map[string]string) string {
	policy, hasPolicy := settings["cleanup.policy"]
	age, hasAge := number(settings, "retention.ms")
	bytes, hasBytes := number(settings, "retention.bytes")
	switch {
	case hasPolicy && !strings.Contains(policy, "delete"):
		return "records are not deleted for their age or size"
	case !hasPolicy || !hasAge || !hasBytes:
		return unreported
	case age >= 0 && bytes >= 0:
		return "records are deleted after " + duration(age) + ", or sooner once a partition reaches " + size(bytes)
	case age >= 0:
		return "records are deleted after " + duration(age)
	case bytes >= 0:
		return "the oldest records are deleted once a partition reaches " + size(bytes)
	}
	return "records are not deleted for their age or size"
}

func compaction(settings map[string]string) string {
	if policy, ok := settings["cleanup.policy"]; !ok {
		return unreported
	} else if !strings.Contains(policy, "compact") {
		return "off"
	}
	text := "a key's older records are removed"
	if lag, _ := number(settings, "min.compaction.lag.ms"); lag > 0 {
		text += " once they are " + duration(lag) + " old"
	}
	if stay, ok := number(settings, "delete.retention.ms"); ok {
		text += "; tombstones stay for " + duration(stay)
	}
	return text
}
