package manifest

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const (
	forever = "forever"
	minute  = 60_000
)

// retentionUnits are in milliseconds, longest first. Weeks come last, so that
// they are read and never written: people know Kafka's default as 7 days.
var retentionUnits = []struct {
	suffix string
	size   int64
}{{"d", 24 * 60 * minute}, {"h", 60 * minute}, {"m", minute}, {"s", 1000}, {"ms", 1}, {"w", 7 * 24 * 60 * minute}}

// parseRetention returns the value of retention.ms that text stands for.
func parseRetention(text string) (int64, error) {
	if text == forever {
		return -1, nil
	}
	suffix := strings.TrimLeft(text, "0123456789")
	for _, unit := range retentionUnits {
		if suffix != unit.suffix || suffix == text {
			continue
		}
		count, err := strconv.ParseInt(strings.TrimSuffix(text, suffix), 10, 64)
		if err != nil || count > math.MaxInt64/unit.size {
			return 0, errors.New(`"retention" is longer than Kafka can count: write "forever"`)
		}
		return count * unit.size, nil
	}
	return 0, errors.New(`"retention" must be "forever", or a whole number and one of ms, s, m, h, d and w, as in 7d`)
}

// FormatRetention returns the text that parses to exactly a value of
// retention.ms, or "" if there is none.
func FormatRetention(value string) string {
	milliseconds, err := strconv.ParseInt(value, 10, 64)
	if value == "-1" {
		return forever
	} else if err != nil || milliseconds <= 0 || strconv.FormatInt(milliseconds, 10) != value {
		return ""
	}
	for _, unit := range retentionUnits {
		if milliseconds%unit.size == 0 {
			return strconv.FormatInt(milliseconds/unit.size, 10) + unit.suffix
		}
	}
	return ""
}
