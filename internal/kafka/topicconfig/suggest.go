package topicconfig

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// missing describes a key that a version does not have. The zero definition is
// of a key that none has.
func (d definition) missing(key string) Problem {
	problem := Problem{Key: key, InKey: true, Reason: glyph.Quote(key) + " is not a topic setting"}
	switch {
	case d.removed.Stated():
		problem.Reason, problem.Help = fmt.Sprintf("%s was removed in Kafka %s", key, d.removed), "Remove it."
		if key == "message.timestamp.difference.max.ms" {
			problem.Help = "Set message.timestamp.before.max.ms and message.timestamp.after.max.ms instead."
		}
	case d.added.Stated():
		problem.Reason, problem.Help = fmt.Sprintf("%s is new in Kafka %s", key, d.added), "Remove it if the cluster is older."
	}
	return problem
}

// topicKeys gives the topic's key for a broker's, less "log.", where they differ.
var topicKeys = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"cleaner.delete.retention.ms":   "delete.retention.ms",
		"cleaner.max.compaction.lag.ms": "max.compaction.lag.ms",
		"cleaner.min.cleanable.ratio":   "min.cleanable.dirty.ratio",
		"cleaner.min.compaction.lag.ms": "min.compaction.lag.ms",
		"flush.interval.messages":       "flush.messages",
		"flush.interval.ms":             "flush.ms",
		"index.size.max.bytes":          "segment.index.bytes",
		"message.max.bytes":             "max.message.bytes",
		"retention.days":                "retention.ms",
		"retention.hours":               "retention.ms",
		"retention.minutes":             "retention.ms",
		"roll.hours":                    "segment.ms",
		"roll.jitter.hours":             "segment.jitter.ms",
		"roll.jitter.ms":                "segment.jitter.ms",
		"roll.ms":                       "segment.ms",
		"segment.delete.delay.ms":       "file.delete.delay.ms",
	}
})

func meantKey(key string, version release.Version) (suggestion, help string) {
	key = strings.TrimPrefix(key, "log.")
	switch key {
	case "partitions", "num.partitions", "replicas", "replication.factor", "default.replication.factor":
		return "", "Partitions and replicas are not topic settings. Set them next to the topic's name."
	}
	var keys []string
	for known, d := range definitions() {
		if d.existsOn(version) {
			keys = append(keys, known)
		}
	}
	suggestion = topicKeys()[key]
	if suggestion == "" {
		suggestion = spelling.Nearest(key, keys)
	}
	if suggestion == "" {
		return "", "Remove it. A broker setting or a client setting cannot be set on a topic."
	}
	help = fmt.Sprintf("Did you mean %q?", suggestion)
	if unit := key[strings.LastIndex(key, ".")+1:]; unit == "days" || unit == "hours" || unit == "minutes" {
		help += " Its value is in milliseconds."
	}
	return suggestion, help
}

var quantity = lazy.Regexp(`^(-?\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([a-z]*)$`)

// meantInteger works out the plain digits for "7d", "1GiB", "1e3" or "1_000".
func meantInteger(key, value string) (suggestion, help string) {
	text := strings.ReplaceAll(strings.ToLower(value), "_", "")
	if strings.Contains(key, "retention.") && slices.Contains([]string{"forever", "infinite", "unlimited"}, text) {
		return "-1", "Write -1 for no limit."
	}
	parts := quantity().FindStringSubmatch(text)
	if parts == nil {
		return "", ""
	}
	factor, unit := unitOf(key, parts[2])
	suggestion, isWhole := wholeProduct(parts[1], factor)
	if factor == 0 || !isWhole {
		return "", ""
	}
	if unit == "" {
		return suggestion, fmt.Sprintf("Write %s.", suggestion)
	}
	return suggestion, fmt.Sprintf("The broker does not accept units. Write %s, which is %s in %s.", suggestion, value, unit)
}

// unitOf returns how many of the key's own unit a suffix means, or 0.
func unitOf(key, suffix string) (factor int64, unit string) {
	switch {
	case suffix == "" || suffix == "l":
		return 1, ""
	case strings.HasSuffix(key, ".ms"):
		for _, span := range TimeUnits {
			if suffix == span.Suffix || slices.Contains(strings.Fields(span.words), suffix) {
				return span.Milliseconds, "milliseconds"
			}
		}
	case strings.HasSuffix(key, ".bytes"):
		prefix := strings.TrimSuffix(strings.TrimSuffix(suffix, "b"), "i")
		if power := slices.Index([]string{"", "k", "m", "g", "t"}, prefix); power >= 0 {
			return 1 << (10 * power), "bytes (1 KB is 1,024 bytes)"
		}
	}
	return 0, ""
}

func meantBoolean(value string) string {
	switch strings.ToLower(value) {
	case "yes", "on", "1":
		return "true"
	case "no", "off", "0":
		return "false"
	}
	return ""
}

func meantChoice(value string, choices []string) string {
	if strings.EqualFold(value, "none") && slices.Contains(choices, "uncompressed") {
		return "uncompressed"
	}
	return spelling.Nearest(value, choices)
}

func meantChoices(value string, choices []string) string {
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`,;_ []"'`, r) })
	for i, word := range words {
		words[i] = meantChoice(word, choices)
		if words[i] == "" {
			return ""
		}
	}
	return strings.Join(words, ",")
}
