// Package topicconfig knows what the broker refuses in a topic's settings,
// partitions and replicas, on each Kafka version.
package topicconfig

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/few"
)

// Problem is one reason for the broker to refuse a topic.
type Problem struct {
	// Key is the setting at fault, or Partitions or Replicas.
	Key string
	// InKey is set when the key is at fault, and not its value.
	InKey bool
	// Reason is a clause that names the key, and Help is sentences or empty.
	Reason, Help string
	// Suggestion is the key or the value to write instead, if one is obvious.
	Suggestion string
	// Versions are those that refuse it, when no version was stated and others accept it.
	Versions []release.Version
	// OnDefaults is set when it depends on a setting that the topic leaves to the
	// broker, and applies if the broker keeps Kafka's default.
	OnDefaults bool
}

// Certain reports whether every broker in question refuses the topic.
func (p Problem) Certain() bool { return p.Versions == nil && !p.OnDefaults }

// Check returns at most one problem for each setting, in order of key. With no
// version stated it tries every known one. It does not check vendors' keys.
// If a topic asks for tiered storage, it assumes that the broker has it turned on.
func Check(settings map[string]string, version release.Version) []Problem {
	candidates := version.Candidates()
	byKey := map[string]Problem{}
	for _, candidate := range candidates {
		for _, problem := range checkOn(settings, candidate) {
			earlier := byKey[problem.Key]
			problem.Versions = append(slices.Clip(earlier.Versions), candidate)
			problem.OnDefaults = problem.OnDefaults || earlier.OnDefaults
			byKey[problem.Key] = problem
		}
	}
	var problems []Problem
	for _, problem := range byKey {
		if len(problem.Versions) == len(candidates) {
			problem.Versions = nil
		}
		if _, known := definitions()[problem.Key]; !known {
			problem.Suggestion, problem.Help = meantKey(problem.Key, version.Judged())
		}
		problems = append(problems, problem)
	}
	few.Sort(problems, func(a, b Problem) int { return strings.Compare(a.Key, b.Key) })
	return problems
}

func checkOn(settings map[string]string, version release.Version) []Problem {
	var problems []Problem
	for key, value := range settings {
		switch d, known := definitions()[key]; {
		case known && d.existsOn(version):
			if problem := d.check(key, inventory.Trim(value), version); problem.Reason != "" {
				problems = append(problems, problem)
			}
		case !isVendorKey(key):
			problems = append(problems, d.missing(key))
		}
	}
	refused := func(key string) bool {
		return slices.ContainsFunc(problems, func(p Problem) bool { return p.Key == key })
	}
	return append(problems, conflicts(settings, refused)...)
}

// Equal reports whether two spellings of a key's value mean the same to the broker.
func Equal(key, a, b string) bool {
	a, b = inventory.Trim(a), inventory.Trim(b)
	d, known := definitions()[key]
	if a == b || !known {
		return a == b
	}
	switch d.kind {
	case integer:
		x, okX := parseInteger(a)
		y, okY := parseInteger(b)
		return okX && okY && x == y
	case ratio:
		x, okX := parseDouble(a)
		y, okY := parseDouble(b)
		return okX && okY && x == y
	case boolean:
		return isBoolean(a) && strings.EqualFold(a, b)
	case choiceList, replicaList:
		set := func(list string) []string { return slices.Compact(slices.Sorted(slices.Values(entries(list)))) }
		return slices.Equal(set(a), set(b))
	case formatVersion:
		return messageFormat(a) != "" && messageFormat(a) == messageFormat(b)
	default:
		return false
	}
}
