package rules

import "github.com/topicvet/topicvet/internal/inventory"

// The engine raises these two, as only it sees what was silenced.

// UnusedSuppression is about a suppression that silences nothing.
var UnusedSuppression = Rule{
	ID:       "unused-suppression",
	Severity: Warning,
	Summary:  "A suppression silences nothing.",
	Why: "Left in place, it would hide a later fault. A suppression is a comment, # topicvet:ignore RULE reason, on " +
		"a name's line or alone above it, or an entry under ignore in the config. One without a reason does not count.",
	Bad:  "# topicvet:ignore uppercase the vendor chose it\norders",
	Good: "# topicvet:ignore uppercase the vendor chose it\nOrders",
}

const baselineExample = `-- .topicvet-baseline.json --
{"version": 1, "findings": [{"file": "topics.txt", "name": "Orders", "rule": "uppercase"}]}
-- topics.txt --
`

// StaleBaseline is about an entry of the baseline whose finding is gone.
var StaleBaseline = Rule{
	ID:       "stale-baseline",
	Severity: Note,
	Summary:  "The baseline holds a finding that is gone.",
	Why:      "Its file was read and is now clean, so the entry would only hide a relapse. topicvet baseline --prune removes it.",
	Bad:      baselineExample + "orders",
	Good:     baselineExample + "Orders",
}

// Raise returns a finding about some text that is no topic or group.
func (rule *Rule) Raise(subject inventory.Value, d Description) Finding {
	return Finding{Rule: rule, Severity: rule.Severity, Subject: inventory.TextSubject(subject), Describe: func() Description { return d }}
}
