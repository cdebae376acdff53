package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const notCompared = "Not compared with a cluster (see -b or --existing)."

// checked returns a result's summary for a verdict, whose files are those that
// the checked names came from, and not the listings that they were compared with.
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

// Verdict returns the headline and the details as the command line words them.
func Verdict(s engine.Summary) (verdict string, details []string) {
	return Headline(s) + ".", Details(s, notCompared)
}

// resultVerdict is Verdict for a check or an audit, whose names come from the cluster and not from files.
func resultVerdict(result *engine.Result) (verdict string, details []string) {
	s := checked(result)
	if result.Options.Live == nil {
		return Verdict(s)
	}
	s.Compared = false
	verdict = cmp.Or(Tally(s), "No problems") + " in the " + scopeOf(s) + " seen on the cluster."
	s.Names = max(s.Names, 1) // An empty cluster needs no advice on extractors.
	return verdict, slices.DeleteFunc(Details(s, ""), func(detail string) bool { return detail == "" })
}

// Headline puts a summary into one sentence, without a full stop.
func Headline(s engine.Summary) string {
	scope := scopeOf(s)
	if s.Files > 0 {
		scope += " from " + prose.Count(s.Files, "file")
	}
	switch tally := Tally(s); {
	case tally != "" && s.Names+s.Derived == 0:
		return tally + ", and no names found"
	case tally != "":
		return tally + " in " + scope
	case s.Names+s.Derived == 0:
		return "No names found, so nothing was checked"
	case s.Old > 0:
		return "No new problems in " + scope
	}
	return "No problems in " + scope
}

// scopeOf counts distinct names, as one topic may be mentioned in many files.
func scopeOf(s engine.Summary) string {
	switch {
	case s.Topics > 0 && s.Groups > 0:
		return prose.Count(s.Topics, "topic") + " and " + prose.Count(s.Groups, "group")
	case s.Topics > 0:
		return prose.Count(s.Topics, "topic")
	case s.Groups > 0:
		return prose.Count(s.Groups, "group")
	case s.Names > 0:
		return prose.Count(s.Names, "pattern")
	case s.Derived > 0:
		return prose.Count(s.Derived, "derived name")
	}
	return "0 names"
}

// Details returns sentences that say what the headline does not cover. The caller
// gives the sentence for names that were not compared with a cluster, as it says how to do that.
func Details(s engine.Summary, ifNotCompared string) []string {
	var details []string
	add := func(count int, format, noun string) {
		if count > 0 {
			details = append(details, fmt.Sprintf(format, prose.Count(count, noun)))
		}
	}
	if s.Names > 0 {
		add(s.Derived, "Also checked %s that tools will derive.", "name")
	}
	add(s.Unread, "Did not read %s.", "file")
	add(s.Unchecked-s.Unread, "Left %s unchecked.", "value")
	add(s.Suppressed, "Suppressed %s.", "finding")
	add(s.Baselined, "The baseline hides %s.", "finding")
	add(s.Old, "--since hides %s.", "old finding")
	add(s.Trimmed, "Trimmed the space around %s.", "name")
	switch {
	case s.Compared:
		details = append(details, fmt.Sprintf("Compared with %s on the cluster.", prose.Count(s.Existing, "name")))
	case s.Errors == 0 && s.Names > 0:
		details = append(details, ifNotCompared)
	}
	if s.Names+s.Derived+s.Unchecked-s.Unread == 0 && Tally(s) == "" {
		details = append(details, "For names in a format of your own, add extractors to the config.")
	}
	return details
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
	few.Sort(counts, func(a, b ruleCount) int {
		return cmp.Or(cmp.Compare(b.findings, a.findings), strings.Compare(a.rule, b.rule))
	})
	return counts
}
