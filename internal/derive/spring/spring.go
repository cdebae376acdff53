// Package spring works out the suffixes that Spring for Apache Kafka adds to a listener's
// topics for retries and dead letters. They differ between its versions.
package spring

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/topicvet/topicvet/internal/kafka/release"
)

// DefaultDeadLetterSuffix is that of @RetryableTopic in every version.
const DefaultDeadLetterSuffix = "-dlt"

// MaxAttempts limits the retry topics that are derived from one annotation.
const MaxAttempts = 100

// Retry is what a @RetryableTopic states. A zero field has its default.
type Retry struct {
	Attempts int
	// Delay and MaxDelay are in milliseconds.
	Delay, MaxDelay, Multiplier float64
	IsRandom                    bool
	Suffix                      string
	// ByIndex is SUFFIX_WITH_INDEX_VALUE.
	ByIndex bool
	// SameInterval and FixedDelay are the names of the two strategies, such as SINGLE_TOPIC.
	SameInterval, FixedDelay string
}

const singleTopic = "SINGLE_TOPIC"

// changes are the versions in which a name changed, and the first that has @RetryableTopic.
var changes = []release.Version{release.V(2, 7), release.V(3, 1), release.V(3, 2), release.V(3, 3), release.V(4, 0)}

// agreed returns the answer of a version. If none is stated, every version must give the same one.
func agreed(version release.Version, answer func(release.Version) []string) (suffixes []string, isKnown bool) {
	if version.Stated() {
		return answer(version), true
	}
	suffixes = answer(changes[0])
	return suffixes, !slices.ContainsFunc(changes[1:], func(other release.Version) bool { return !slices.Equal(answer(other), suffixes) })
}

// RecovererSuffix returns what a DeadLetterPublishingRecoverer adds by default, or "" if no version is stated.
func RecovererSuffix(version release.Version) string {
	switch {
	case !version.Stated():
		return ""
	case version.Before(release.V(3, 3)):
		return ".DLT"
	}
	return DefaultDeadLetterSuffix
}

// Suffixes returns those of the retry topics, or else the reason why they are not known.
func (r Retry) Suffixes(version release.Version) (suffixes []string, reason string) {
	if r.Attempts < 0 || r.Attempts > MaxAttempts {
		return nil, "its attempts are not between 1 and the limit of " + strconv.Itoa(MaxAttempts)
	}
	isRandom := false
	suffixes, isKnown := agreed(version, func(v release.Version) []string {
		isRandom = isRandom || r.hasRandomDelays(v) && (!r.ByIndex || r.reusesTopic(v))
		return r.suffixesOn(v)
	})
	switch {
	case isRandom:
		return nil, "its retry topics depend on random delays"
	case !isKnown:
		return nil, "its retry topics depend on " + UnknownVersion
	}
	return suffixes, ""
}

// UnknownVersion completes a reason, as in "its retry topics depend on".
const UnknownVersion = "the version of Spring Kafka, which no build file states"

func (r Retry) reusesTopic(version release.Version) bool {
	return r.SameInterval == singleTopic || r.SameInterval == "" && !version.Before(release.V(3, 2))
}

// hasRandomDelays knows that Spring Retry takes a maximum without a multiplier for a uniform distribution.
func (r Retry) hasRandomDelays(version release.Version) bool {
	if !version.Before(release.V(4, 0)) {
		return r.IsRandom
	}
	if r.Multiplier > 0 {
		return r.IsRandom
	}
	return r.MaxDelay > r.firstDelay()
}

func (r Retry) firstDelay() float64 { return cmp.Or(r.Delay, 1000) }

func (r Retry) delays(version release.Version) []int64 {
	const springRetryLimit, longest = 30000, 1 << 53
	delay, limit := r.firstDelay(), float64(longest)
	switch {
	case !version.Before(release.V(4, 0)):
		limit = cmp.Or(r.MaxDelay, limit)
	case r.MaxDelay > delay:
		limit = r.MaxDelay
	case r.Multiplier > 0:
		limit = springRetryLimit
	}
	delays := make([]int64, cmp.Or(r.Attempts, 3)-1)
	for i := range delays {
		delay = min(delay, limit, longest)
		delays[i] = int64(delay)
		delay = math.Trunc(delay * max(r.Multiplier, 1))
	}
	return delays
}

func (r Retry) suffixesOn(version release.Version) (suffixes []string) {
	delays, reuses, start := r.delays(version), r.reusesTopic(version), cmp.Or(r.Suffix, "-retry")
	isFixed := len(delays) > 1 && slices.Min(delays) == slices.Max(delays)
	if isFixed && (reuses || r.FixedDelay == singleTopic) || len(delays) == 1 && reuses && !version.Before(release.V(3, 1)) {
		return []string{start}
	}
	if reuses {
		delays = slices.Compact(delays)
	}
	for i, delay := range delays {
		suffix := start + "-" + strconv.FormatInt(delay, 10)
		first := slices.Index(delays, delay)
		switch {
		case r.ByIndex || isFixed:
			suffix = start + "-" + strconv.Itoa(i)
		case first < i || slices.Contains(delays[i+1:], delay):
			suffix += "-" + strconv.Itoa(i-first)
		}
		suffixes = append(suffixes, suffix)
	}
	return suffixes
}
