package engine

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// listHiddenUnreadable lists a broken file as unchecked if its finding is hidden, as the file is still not read.
func (r *Result) listHiddenUnreadable() {
	inv := r.Inventory
	if len(inv.Unreadable) == 0 {
		return
	}
	mentioned := map[string]bool{}
	for i := range r.Findings {
		if finding := &r.Findings[i]; finding.Rule == &rules.UnreadableFile {
			mentioned[finding.Subject.File.Path] = true
		}
	}
	for i := range inv.Unchecked {
		if entry := &inv.Unchecked[i]; entry.IsFile() {
			mentioned[entry.File.Path] = true
		}
	}
	unread := &inventory.Inventory{}
	for _, broken := range inv.Unreadable {
		if path := broken.At.File.Path; !mentioned[path] {
			mentioned[path] = true
			unread.SkipFile(path, broken.Reason)
		}
	}
	inv.Unchecked = append(inv.Unchecked, unread.Unchecked...)
}

// strictFailure says why a strict run cannot pass whatever its findings are, or returns "".
func (r *Result) strictFailure() string {
	var reason string
	switch {
	case !r.Options.Strict:
		return ""
	case r.Summary.Unread+len(r.Inventory.Unreadable) > 0:
		reason = "some files were not read. Fix them, or leave them out with --exclude"
	case len(r.Inventory.Unchecked) > 0:
		reason = "some values were not checked"
	case r.Summary.Names+r.Summary.Derived == 0:
		reason = "no names were found"
	default:
		return ""
	}
	return fmt.Sprintf("--strict fails because %s.", reason)
}
