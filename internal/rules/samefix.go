package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// maxFoldedNames bounds the work of describing findings that may never be shown.
// Names after this many keep all of their findings.
const maxFoldedNames = 2_000

// FoldSameFix keeps one finding of those that suggest the same name for the same mention: the
// most severe. It also keeps one for a pair that differs only by case.
// It takes sorted findings, and returns the kept ones in order, and the others.
func FoldSameFix(findings []Finding) (kept, folded []Finding) {
	isFolded := caseCollisionsOfMismatches(findings)
	for _, indexes := range findingsByName(findings) {
		few.Sort(indexes, func(a, b int) int {
			return cmp.Or(cmp.Compare(findings[b].Severity, findings[a].Severity),
				cmp.Compare(VerdictOf(findings[b:b+1]), VerdictOf(findings[a:a+1])))
		})
		firstWith := map[string]int{}
		alsoFixed := map[int][]string{}
		for _, i := range indexes {
			if isFolded[i] {
				continue
			}
			suggestion := findings[i].Describe().Suggestion
			first, isRepeat := firstWith[suggestion]
			if !isRepeat {
				firstWith[suggestion] = i
			} else if suggestion != "" {
				isFolded[i] = true
				alsoFixed[first] = append(alsoFixed[first], findings[i].Rule.ID)
			}
		}
		for i, ids := range alsoFixed {
			findings[i].Describe = alsoFixing(findings[i].Describe, ids)
		}
	}
	if len(isFolded) == 0 {
		return findings, nil
	}
	kept = findings[:0]
	for i, finding := range findings {
		if isFolded[i] {
			folded = append(folded, finding)
		} else {
			kept = append(kept, finding)
		}
	}
	return kept, folded
}

// caseCollisionsOfMismatches returns the indexes of the case collisions whose pair is also reported
// as a topic-mismatch, which says more: who reads and who writes.
func caseCollisionsOfMismatches(findings []Finding) map[int]bool {
	pairOf := func(f *Finding) [2]string {
		related := f.Describe().Related
		if len(related) == 0 {
			return [2]string{f.Subject.Text}
		}
		return [2]string{min(f.Subject.Text, related[0].Text), max(f.Subject.Text, related[0].Text)}
	}
	mismatches := map[string][]*Finding{}
	for i := range findings {
		if f := &findings[i]; f.Rule == &topicMismatch && len(mismatches) < maxFoldedNames {
			key := strings.ToLower(f.Subject.Text)
			mismatches[key] = append(mismatches[key], f)
		}
	}
	repeats := map[int]bool{}
	for i := 0; i < len(findings) && len(mismatches) > 0; i++ {
		collision := &findings[i]
		saysMore := func(mismatch *Finding) bool {
			return mismatch.Severity >= collision.Severity && pairOf(mismatch) == pairOf(collision)
		}
		if collision.Rule == &caseCollision && slices.ContainsFunc(mismatches[strings.ToLower(collision.Subject.Text)], saysMore) {
			repeats[i] = true
		}
	}
	return repeats
}

// findingsByName returns the indexes of the findings of each name that has several.
func findingsByName(findings []Finding) [][]int {
	byName := map[*inventory.Name][]int{}
	for i := range findings {
		if n := findings[i].Subject.Name; n != nil && (len(byName) < maxFoldedNames || byName[n] != nil) {
			byName[n] = append(byName[n], i)
		}
	}
	var several [][]int
	for _, indexes := range byName {
		if len(indexes) > 1 {
			several = append(several, indexes)
		}
	}
	return several
}

func alsoFixing(describe func() Description, ids []string) func() Description {
	return func() Description {
		d := describe()
		d.Help += " The suggested name also fixes " + prose.And(ids) + "."
		return d
	}
}
