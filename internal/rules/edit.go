package rules

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/topic"
)

// Edit is a change to one line of a file that turns a name into the suggested one.
type Edit struct {
	Span inventory.Span
	// Replacement goes in place of Span. It has the escapes that the file needs.
	Replacement string
	// OldName and NewName are the whole name before and after the edit.
	OldName, NewName string
	// Safe means that the edit cannot leave records or offsets behind, and renames
	// no working topic. That is so only for a topic name that the broker refuses,
	// and that is written out in full. All other edits need a person's review: the old
	// name may be in use, a new pattern may select other topics, and a part of a name
	// may also be a part of other names.
	Safe bool
}

// Edit returns the edit that gives the suggestion of d, which must be the
// finding's description. It returns nil if no change at the finding's place does that.
func (f *Finding) Edit(d Description) *Edit {
	name := f.Subject
	if d.Suggestion == "" || d.At.File != nil || d.Withheld || !isEditable(name) {
		return nil
	}
	edit := &Edit{Span: name.Span, OldName: name.Text, NewName: d.Suggestion}
	if name.IsWrittenOut() {
		edit.Replacement = asWholeValue(d.Suggestion, name.Span)
		edit.Safe = isRefusedTopic(name)
		return edit
	}
	edit.Replacement = replacementOfPart(name.Value, d.Suggestion)
	if edit.Replacement == "" {
		return nil
	}
	return edit
}

func isEditable(name inventory.Subject) bool {
	isMadeElsewhere := name.HasRole(inventory.Derived) || name.HasRole(inventory.Existing) || name.Cause() != nil
	// A name is cut where a secret starts, so an edit would join the secret to the new name.
	endsAtSecret := inventory.HoldsSecret(name.Text + " ")
	return !isMadeElsewhere && !endsAtSecret && !name.File.Abridged && !strings.Contains(name.Raw(), "\n")
}

func isRefusedTopic(subject inventory.Subject) bool {
	name := subject.Name
	return name != nil && name.Kind == inventory.Topic && name.Evidence == inventory.Certain && topic.Validate(name.Text) != nil
}
