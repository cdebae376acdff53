package ops

import (
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// entry is a name with its findings, worst first, or else an unchecked value.
// It is cheap: only those that are shown are put into words.
type entry struct {
	subject   inventory.Subject
	findings  []rules.Finding
	unchecked *inventory.Unchecked
	// listed is false if the findings are about something that is not in the
	// inventory, such as a broken file.
	listed bool
	// exists is set for a declared topic that is among the existing topics.
	exists bool
}

// entriesOf puts names with findings first, then the unchecked, then the rest.
func entriesOf(result *engine.Result) []entry {
	inv := result.Inventory
	entries := make([]entry, 0, len(inv.Names)-result.Summary.Existing+len(inv.Unchecked))
	index := make(map[inventory.Subject]int, len(result.Findings))
	for _, found := range result.Findings {
		if found.Rule.OnePerRun {
			continue
		}
		i, seen := index[found.Subject]
		if !seen {
			i = len(entries)
			index[found.Subject] = i
			entries = append(entries, entry{subject: found.Subject})
		}
		entries[i].findings = append(entries[i].findings, found)
	}
	for i := range inv.Unchecked {
		entries = append(entries, entry{unchecked: &inv.Unchecked[i]})
	}
	for i := range inv.Names {
		name := &inv.Names[i]
		if at, seen := index[name.Subject()]; seen {
			entries[at].listed = true
		} else if name.Role != inventory.Existing {
			entries = append(entries, entry{subject: name.Subject(), listed: true})
		}
	}
	markExisting(entries, inv)
	return entries
}

func (e entry) passes(filter string) bool {
	switch filter {
	case "unchecked":
		return e.unchecked != nil
	case "existing":
		return e.exists
	case "fine":
		return e.listed && !e.exists && rules.VerdictOf(e.findings) == rules.Fine
	}
	return slices.ContainsFunc(e.findings, func(found rules.Finding) bool { return found.Severity.String() == filter })
}

// verdict returns a tone and a phrase. If findings may be hidden, no name is
// called fine.
func (e entry) verdict(someHidden bool) (tone, phrase string) {
	verdict := rules.VerdictOf(e.findings)
	switch {
	case verdict == rules.Fine && !e.listed:
		return "note", "note"
	case verdict == rules.Fine && e.exists:
		return "note", "already exists"
	case verdict == rules.Fine && someHidden:
		return "fine", "nothing reported"
	case verdict == rules.Fine:
		return "fine", verdict.Phrase()
	}
	worst := e.findings[0].Severity
	// "Legal" is said only of a topic, and not beside an error.
	if verdict == rules.Risky && worst == rules.Error {
		return "error", "has an error"
	} else if verdict == rules.Risky && (!e.listed || e.subject.Name.Kind != inventory.Topic) {
		return "warning", "has a warning"
	}
	return worst.String(), verdict.Phrase()
}

// hidesFindings reports whether the user's choices hid a finding, or switched off
// a rule that finds errors.
func hidesFindings(result *engine.Result) bool {
	for id, severity := range result.Options.Config.Severities {
		if rule := rules.ByID(id); severity == rules.Off && rule != nil && rule.Severity == rules.Error {
			return true
		}
	}
	return result.Summary.Suppressed+result.Summary.Baselined > 0
}
