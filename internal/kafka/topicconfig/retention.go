package topicconfig

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const forever = "forever"

// ParseRetention returns the value of retention.ms that text stands for.
func ParseRetention(text string) (int64, error) {
	if text == forever {
		return -1, nil
	}
	suffix := strings.TrimLeft(text, "0123456789")
	for _, unit := range TimeUnits {
		if suffix != unit.Suffix || suffix == text {
			continue
		}
		count, err := strconv.ParseInt(strings.TrimSuffix(text, suffix), 10, 64)
		if err != nil || count > math.MaxInt64/unit.Milliseconds {
			return 0, errors.New(`"retention" is longer than Kafka can count: write "forever"`)
		}
		return count * unit.Milliseconds, nil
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
	for _, unit := range TimeUnits {
		if milliseconds%unit.Milliseconds == 0 {
			return strconv.FormatInt(milliseconds/unit.Milliseconds, 10) + unit.Suffix
		}
	}
	return ""
}
