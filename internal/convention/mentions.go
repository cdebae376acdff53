package convention

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// The mentions that a convention can apply to.
const (
	Declared = "declared"
	Written  = "written"
	// Used is every mention.
	Used = "used"
)

// Covers reports whether the convention applies to a mention of a topic.
func (c *Convention) Covers(n *inventory.Name) bool {
	switch {
	case slices.Contains(c.AppliesTo, Used):
		return true
	case n.Role == inventory.Used:
		return n.Access&inventory.Write != 0 && slices.Contains(c.AppliesTo, Written)
	}
	return len(c.AppliesTo) == 0 || slices.Contains(c.AppliesTo, Declared)
}

// Covering returns those of some conventions that apply to a mention.
func Covering(conventions []*Convention, n *inventory.Name) []*Convention {
	isExempt := func(c *Convention) bool { return !c.Covers(n) }
	if !slices.ContainsFunc(conventions, isExempt) {
		return conventions
	}
	return slices.DeleteFunc(slices.Clone(conventions), isExempt)
}
