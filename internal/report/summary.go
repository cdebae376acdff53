package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// HowToCompare is the part of a verdict that only the command line can act on.
const HowToCompare = " (see -b or --existing)"

const notCompared = "Not compared with a cluster" + HowToCompare + "."

// checked returns a result's summary for a verdict, whose files are those that
// the checked names came from, and not the listings that they were held against.
func checked(result *engine.Result) engine.Summary {
	s, listings := result.Summary, map[*inventory.File]bool{}
	for i := 0; s.Existing > 0 && i < len(result.Inventory.Names); i++ {
		if n := &result.Inventory.Names[i]; n.Role == inventory.Existing && !n.File.Virtual {
			listings[n.File] = true
		}
	}
	s.Files -= len(listings)
	return s
}

// Verdict puts a summary into one sentence, and others that say what the
// verdict does not cover.
func Verdict(s engine.Summary) (verdict string, details []string) {
	scope, alsoDerived := prose.Count(s.Names, "name"), s.Derived
	if s.Names == 0 && s.Derived > 0 {
		scope, alsoDerived = prose.Count(s.Derived, "derived name"), 0
	}
	if s.Files > 0 {
		scope += " from " + prose.Count(s.Files, "file")
	}
	switch tally := Tally(s); {
	case tally != "":
		verdict = fmt.Sprintf("%s in %s.", tally, scope)
	case s.Names+s.Derived == 0:
		verdict = "No names found, so nothing was checked."
	case s.Old > 0:
		verdict = fmt.Sprintf("No new problems in %s.", scope)
	default:
		verdict = fmt.Sprintf("No problems in %s.", scope)
	}
	add := func(count int, format, noun string) {
		if count > 0 {
			details = append(details, fmt.Sprintf(format, prose.Count(count, noun)))
		}
	}
	add(alsoDerived, "Also checked %s that tools will derive.", "name")
	add(s.Unchecked, "Left %s unchecked.", "value")
	add(s.Suppressed, "Suppressed %s.", "finding")
	add(s.Baselined, "The baseline hides %s.", "finding")
	add(s.Old, "--since hides %s.", "old finding")
	add(s.Trimmed, "Trimmed the space around %s.", "name")
	switch {
	case s.Compared:
		details = append(details, fmt.Sprintf("Compared with %s on the cluster.", prose.Count(s.Existing, "name")))
	case s.Errors == 0 && s.Names > 0:
		details = append(details, notCompared)
	}
	return verdict, details
}

// Tally counts findings by severity, as in "2 errors and 1 note", or is empty.
func Tally(s engine.Summary) string {
	var parts []string
	for i, count := range []int{s.Errors, s.Warnings, s.Notes} {
		if count > 0 {
			parts = append(parts, prose.Count(count, []string{"error", "warning", "note"}[i]))
		}
	}
	return prose.And(parts)
}

type ruleCount struct {
	rule     string
	findings int
}

// byRule returns the counts, largest first.
func byRule(s engine.Summary) []ruleCount {
	var counts []ruleCount
	for rule, findings := range s.ByRule {
		counts = append(counts, ruleCount{rule, findings})
	}
	slices.SortFunc(counts, func(a, b ruleCount) int {
		return cmp.Or(cmp.Compare(b.findings, a.findings), strings.Compare(a.rule, b.rule))
	})
	return counts
}
