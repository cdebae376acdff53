package topicconfig

import (
	"fmt"
	"math"
	"strconv"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// The keys of problems with the counts.
const (
	Partitions = "partitions"
	Replicas   = "replicas"
)

// MaxRecords is the most metadata records that one request may write: one for
// each topic, partition and setting.
const MaxRecords = 10_000

// ParseCount reads a count of partitions or replicas. The broker is sent a
// number and never the text, so "3.0" and "1_000" are as good as plain digits.
func ParseCount(text string) (int, bool) {
	number, err := strconv.ParseFloat(inventory.Trim(text), 64)
	if err != nil {
		var whole int64
		whole, err = strconv.ParseInt(inventory.Trim(text), 0, 64)
		number = float64(whole)
	}
	if err != nil || number != math.Trunc(number) {
		return 0, false
	}
	return int(max(min(number, math.MaxInt32), math.MinInt32)), true
}

// CheckCounts judges the partitions and replicas of a topic that is created with
// a number of settings. An empty count is not stated.
func CheckCounts(partitions, replicas string, settings int) []Problem {
	var problems []Problem
	check := func(key, text string, limit int, why string) {
		switch count, ok := ParseCount(text); {
		case text == "" || count == -1:
		case !ok || count < 1:
			problems = append(problems, Problem{
				Key: key, Reason: mustBe(key, "a whole number above 0", text), Help: "Write -1 for the broker's default.",
			})
		case count > limit:
			problems = append(problems, Problem{Key: key, Reason: mustBe(key, "at most "+strconv.Itoa(limit), text), Help: why})
		}
	}
	check(Partitions, partitions, max(MaxRecords-1-settings, 0), fmt.Sprintf(
		"One request may write %s records: one for the topic, and one for each partition and setting. "+
			"Create the topic with fewer partitions, then add more.", prose.Number(MaxRecords)))
	check(Replicas, replicas, math.MaxInt16, "Each replica needs a broker of its own.")
	return problems
}
