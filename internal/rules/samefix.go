package rules

import (
	"cmp"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// maxFoldedNames bounds the work of describing findings that may never be shown.
// Names after this many keep all of their findings.
const maxFoldedNames = 2_000

// FoldSameFix keeps one finding of those that suggest the same name for the same mention: the
// most severe. It takes sorted findings, and returns the kept ones in order, and the others.
func FoldSameFix(findings []Finding) (kept, folded []Finding) {
	isFolded := map[int]bool{}
	for _, indexes := range findingsByName(findings) {
		few.Sort(indexes, func(a, b int) int {
			return cmp.Or(cmp.Compare(findings[b].Severity, findings[a].Severity),
				cmp.Compare(VerdictOf(findings[b:b+1]), VerdictOf(findings[a:a+1])))
		})
		firstWith := map[string]int{}
		alsoFixed := map[int][]string{}
		for _, i := range indexes {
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
