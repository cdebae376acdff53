package engine

import (
	"errors"
	"maps"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// ErrEditChangesMore means that an edit was not applied, because of what reading it back showed.
var ErrEditChangesMore = errors.New("this edit would change more than this one name, so make the change by hand")

// ApplyEdit returns the text of the edit's file with the edit made. The edit's
// span must be in a file of before. The function reload must load the same inputs
// as gave before, but with a new text for that file. The result is accepted only if
// the edited name has become the new name, and no other name has changed.
func ApplyEdit(before *inventory.Inventory, edit rules.Edit, reload func(text string) (*inventory.Inventory, error)) (string, error) {
	wanted := countNames(before)
	for _, name := range before.Names {
		if name.Role != inventory.Derived && name.Span == edit.Span && name.Text == edit.OldName {
			wanted[edit.OldName]--
			wanted[edit.NewName]++
		}
	}
	maps.DeleteFunc(wanted, func(_ string, count int) bool { return count == 0 })

	old := edit.Span.File.Text
	for _, spelling := range edit.Spellings() {
		text := old[:edit.Span.Start] + spelling + old[edit.Span.End:]
		after, err := reload(text)
		if err == nil && len(after.Unreadable) <= len(before.Unreadable) && maps.Equal(wanted, countNames(after)) {
			return text, nil
		}
	}
	return "", ErrEditChangesMore
}

// countNames counts the mentions of each name. Derived names follow from the others.
func countNames(inv *inventory.Inventory) map[string]int {
	counts := map[string]int{}
	for _, name := range inv.Names {
		if name.Role != inventory.Derived {
			counts[name.Text]++
		}
	}
	return counts
}
