package rules

import "github.com/topicvet/topicvet/internal/inventory"

// The engine raises these two, as only it sees what was silenced.

// UnusedSuppression is about a suppression that silences nothing.
var UnusedSuppression = Rule{
	ID:       "unused-suppression",
	Severity: Warning,
	Summary:  "A suppression hides no finding.",
	What: "Reports a suppression that matches no finding. A suppression is an entry under ignore in the config, or the " +
		`comment "# topicvet:ignore RULE reason" on a name's line or alone on the line above. A suppression without a ` +
		"reason has no effect. The rule skips the entries of an extended config, which other projects may need. It also skips " +
		"the suppressions of rules that compare files, because the other file may not have been read.",
	Why:  "An unused suppression would hide a new problem later.",
	Fix:  "Remove the suppression, or correct its rule id and reason.",
	Bad:  "# topicvet:ignore uppercase the vendor chose it\norders",
	Want: `warning at topics.txt:1:19 on "uppercase"`,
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
	Summary:  "The baseline contains a finding that no longer occurs.",
	What:     "Reports a baseline entry whose file was read and no longer has that finding.",
	Why:      "The entry would hide the problem if it came back.",
	Fix:      "Run topicvet baseline --prune to remove the entry.",
	Bad:      baselineExample + "orders",
	Want:     `note at .topicvet-baseline.json:1:61 on "Orders"`,
	Good:     baselineExample + "Orders",
}

// Raise returns a finding about some text that is no topic or group.
func (rule *Rule) Raise(subject inventory.Value, d Description) Finding {
	return Finding{Rule: rule, Severity: rule.Severity, Subject: inventory.TextSubject(subject), Describe: func() Description { return d }}
}
