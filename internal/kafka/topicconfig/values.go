package topicconfig

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// check judges a trimmed value. The Problem has no Reason if the value is good.
func (d definition) check(key, value string, version release.Version) Problem {
	var wanted, suggestion, help string
	switch d.kind {
	case integer:
		wanted = d.wantedInteger(value, version)
		if wanted != "" {
			suggestion, help = meantInteger(key, value)
			if d.wantedInteger(suggestion, version) != "" {
				suggestion, help = "", ""
			}
		}
	case boolean:
		if !isBoolean(value) {
			wanted, suggestion = "true or false", meantBoolean(value)
		}
	case ratio:
		// NaN passes, as it does the broker's comparisons.
		if number, ok := parseDouble(value); !ok || number < 0 || number > 1 {
			wanted = "a number from 0 to 1"
		}
	case choice:
		if !slices.Contains(d.choices, value) {
			wanted, suggestion = prose.Or(d.choices), meantChoice(value, d.choices)
		}
	case choiceList:
		if slices.ContainsFunc(entries(value), func(entry string) bool { return !slices.Contains(d.choices, entry) }) {
			wanted, suggestion = prose.Or(d.choices)+", or both separated by a comma", meantChoices(value, d.choices)
		}
	case replicaList:
		if !isReplicaList(value) {
			wanted = `"*" or a list of partition:broker pairs`
		}
	case formatVersion:
		if messageFormat(value) == "" {
			wanted = "a Kafka release, as in 2.8 or 3.0-IV1"
		}
	}
	if wanted == "" {
		return Problem{}
	}
	if help == "" && suggestion != "" {
		help = fmt.Sprintf("Write %q.", suggestion)
	}
	return Problem{Key: key, Reason: mustBe(key, wanted, value), Suggestion: suggestion, Help: help}
}

func mustBe(key, wanted, value string) string {
	return fmt.Sprintf("%s must be %s, not %s", key, wanted, glyph.Quote(value))
}

// wantedInteger says what the value should be, or returns "" if it is good.
func (d definition) wantedInteger(value string, version release.Version) string {
	if d.raised.Stated() && !version.Before(d.raised) {
		d.min = d.raisedMin
	}
	number, err := strconv.ParseInt(value, 10, 64)
	overflows := errors.Is(err, strconv.ErrRange)
	switch {
	case err != nil && !overflows:
		return "a whole number in plain digits"
	case d.orDefault && number == -1:
		return ""
	case number < d.min || overflows && number < 0:
		return fmt.Sprintf("at least %d", d.min)
	case number > d.max || overflows:
		return fmt.Sprintf("at most %d", d.max)
	}
	return ""
}

func entries(list string) []string {
	if list == "" {
		return nil
	}
	parts := strings.Split(list, ",")
	for i, part := range parts {
		parts[i] = inventory.Trim(part)
	}
	return parts
}

func isBoolean(value string) bool {
	return inventory.IsTrue(value) || strings.EqualFold(value, "false")
}

func parseInteger(value string) (int64, bool) {
	number, err := strconv.ParseInt(inventory.Trim(value), 10, 64)
	return number, err == nil
}

// parseDouble reads as Java does, except for Infinity, which no setting accepts.
func parseDouble(value string) (float64, bool) {
	if value == "NaN" || value == "+NaN" || value == "-NaN" {
		return math.NaN(), true
	}
	if last := len(value) - 1; last > 0 && strings.IndexByte("fFdD", value[last]) >= 0 {
		value = value[:last]
	}
	number, err := strconv.ParseFloat(value, 64)
	return number, err == nil && !strings.ContainsAny(value, "_nN")
}

var replicaPair = lazy.Regexp(`^(\d+:\d+)?$`)

func isReplicaList(value string) bool {
	pairs := entries(value)
	return strings.Join(pairs, "") == "*" ||
		!slices.ContainsFunc(pairs, func(pair string) bool { return !replicaPair().MatchString(pair) })
}

// messageFormat returns the full name of a message format version, or "".
// A release, whatever its patch number, means its last revision.
func messageFormat(value string) string {
	parts, significant := strings.Split(value, "."), 2
	if parts[0] == "0" {
		significant = 3
	}
	value = strings.Join(parts[:min(len(parts), significant)], ".")
	base, revision, hasRevision := strings.Cut(value, "-IV")
	revisions, known := formatRevisions()[base]
	switch {
	case known && revisions == 0 && !hasRevision:
		return base
	case known && !hasRevision:
		return fmt.Sprintf("%s-IV%d", base, revisions-1)
	case len(revision) == 1 && int(revision[0]-'0') < revisions:
		return value
	}
	return ""
}
