package rules

import "slices"

// Verdict sums up the findings on one name.
type Verdict uint8

// The verdicts, from best to worst.
const (
	Fine Verdict = iota
	Risky
	Unconventional
	Refused
)

func (v Verdict) String() string { return [...]string{"fine", "risky", "unconventional", "refused"}[v] }

// Phrase is the verdict in words.
func (v Verdict) Phrase() string {
	return [...]string{"fine", "legal, but risky", "against the convention", "refused by the broker"}[v]
}

// VerdictOf returns the worst verdict that findings amount to. Notes do not count.
func VerdictOf(findings []Finding) Verdict {
	worst := Fine
	for _, finding := range findings {
		switch {
		case slices.Contains(brokerRules, finding.Rule), finding.Rule == &reservedName && finding.Subject.Text == metadataLog:
			return Refused
		case finding.Rule == &conventionRule && finding.Severity > Note:
			worst = Unconventional
		case finding.Severity > Note:
			worst = max(worst, Risky)
		}
	}
	return worst
}
