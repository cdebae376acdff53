package topicvet

import (
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
)

// Report is the result of a check. As JSON, it is what
// "topicvet check --format json" prints.
type Report struct {
	// Version is the version of the JSON format.
	Version int `json:"version"`
	// Findings are sorted by severity, errors first, and then by place.
	Findings  []Finding   `json:"findings"`
	Unchecked []Unchecked `json:"unchecked"`
	Summary   Summary     `json:"summary"`
	// Notices are about the check itself, such as that an unknown Kafka version was given.
	Notices []string `json:"notices"`
}

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one thing that is wrong with one name.
type Finding struct {
	// Rule is an id such as "metric-collision".
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Name is the name at fault, exactly as it was read: escape it before
	// showing it.
	Name string `json:"name"`
	// Message says what is wrong, and Help what follows or what to do. Their
	// wording may change between releases.
	Message string `json:"message"`
	Help    string `json:"help"`
	// Suggestion is the whole name to use instead, if there is an obvious one.
	Suggestion string `json:"suggestion,omitempty"`
	// Edit is the change to the input that gives Suggestion. It is nil if no
	// change at the name's place does that.
	Edit *Edit `json:"edit,omitempty"`
	// Location is the first character at fault, or else the whole name.
	Location Location `json:"location"`
	// Related is the other half of a pair, or a few of a larger set.
	Related []Related `json:"related"`
	// Chain says how a tool makes the name, from the last step back to the first.
	// It is empty for a name that somebody wrote.
	Chain []string `json:"chain,omitempty"`
	// Uses are the other places that use the name's text, such as the calls that are given a constant.
	Uses []Location `json:"uses,omitempty"`
}

// Edit is a change to one line of an input.
type Edit struct {
	// Location is the text to replace. For a name that is built from parts, it is one part.
	Location Location `json:"location"`
	// Replacement is the new text, with the quotes and escapes that the input needs.
	Replacement string `json:"replacement"`
	// Safe means that the edit cannot leave records or offsets behind: the broker refuses
	// the old topic name, and the name is written out in full. Review any other edit.
	Safe bool `json:"safe"`
}

// Location is a place in an input. Lines and columns count from 1, columns in
// code points, and EndColumn is the column after the last.
type Location struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"end_column"`
}

// Related is another name that a finding is about.
type Related struct {
	Name     string   `json:"name"`
	Location Location `json:"location"`
}

// Unchecked is a name that cannot be worked out, such as "${TOPIC}", or the path
// of a file that was not read. It has neither passed nor failed.
type Unchecked struct {
	Text     string   `json:"text"`
	Reason   string   `json:"reason"`
	Location Location `json:"location"`
}

// Summary counts what was checked and found.
type Summary struct {
	Files int `json:"files"`
	// Names counts the mentions of names that the inputs declare or use.
	Names int `json:"names"`
	// Topics and Groups count the distinct ones among them.
	Topics   int `json:"topics"`
	Groups   int `json:"groups"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Existing counts the names that the cluster has, and Derived those that
	// tools will make.
	Existing  int `json:"existing"`
	Derived   int `json:"derived"`
	Unchecked int `json:"unchecked"`
	// Unread counts the whole files and folders among Unchecked.
	Unread int `json:"unread"`
	// Trimmed counts listed names that had space around them.
	Trimmed int `json:"trimmed"`
	// Suppressed counts the findings that a comment or the config silences, and
	// Baselined those that the baseline hides.
	Suppressed int `json:"suppressed"`
	Baselined  int `json:"baselined"`
	// Old counts the findings that the command's --since hides.
	Old int `json:"old"`
	// Compared is whether any input said what the cluster has.
	Compared bool `json:"compared_with_cluster"`
	// ByRule counts the findings of each rule.
	ByRule map[string]int `json:"by_rule"`
}

func newReport(result *engine.Result) *Report {
	r := &Report{
		Version:   1,
		Findings:  make([]Finding, len(result.Findings)),
		Unchecked: make([]Unchecked, len(result.Inventory.Unchecked)),
		Summary:   Summary(result.Summary),
		Notices:   append([]string{}, result.Notices...),
	}
	for i := range result.Findings {
		f := report.FindingOf(&result.Findings[i])
		related := make([]Related, len(f.Related))
		for j, other := range f.Related {
			related[j] = Related{other.Name, Location(other.Location)}
		}
		r.Findings[i] = Finding{
			Rule: f.Rule, Severity: Severity(f.Severity), Name: f.Name, Message: f.Message, Help: f.Help,
			Suggestion: f.Suggestion, Location: Location(f.Location), Related: related, Chain: f.Chain,
		}
		for _, use := range f.Uses {
			r.Findings[i].Uses = append(r.Findings[i].Uses, Location(use))
		}
		if f.Edit != nil {
			r.Findings[i].Edit = &Edit{Location(f.Edit.Location), f.Edit.Replacement, f.Edit.Safe}
		}
	}
	for i, entry := range result.Inventory.Unchecked {
		r.Unchecked[i] = Unchecked{entry.Text, entry.Reason, Location(entry.Location())}
	}
	return r
}
