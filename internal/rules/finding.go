package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Finding is one thing that is wrong with one subject.
type Finding struct {
	Rule     *Rule
	Subject  inventory.Subject
	Severity Severity
	// Likely marks a finding that rests on a likely name. It is a warning at most.
	Likely bool
	// Detail tells apart findings of one rule on one name, such as by setting.
	Detail string
	// Describe puts the finding into words. It is called only for findings
	// that are shown, which may be five of a million.
	Describe func() Description
}

// Description is a finding in words.
type Description struct {
	// Message says what is wrong, and Help what follows from it or what to do.
	Message, Help string
	// Advice replaces Message where the convention is only a recommendation. Only
	// the rules that compare a name with a convention's template set it.
	Advice string
	// Suggestion is the whole name to use instead, if there is an obvious one.
	// [Finding.Edit] says how to get it.
	Suggestion string
	// MetricName is the metric name that colliding names share.
	MetricName string
	// Marks are the parts of the name at fault. None means all of it.
	Marks []inventory.Range
	// MarksShowDifference is set for a pair, whose marks show where the two differ
	// and not what is wrong. The finding is then placed on all of the name.
	MarksShowDifference bool
	// At is set when the fault is not in the name, but near it.
	At      inventory.Span
	Related []inventory.Subject
	// Uses are the other places that use the name's text, such as the calls that are given a constant.
	Uses []inventory.Span
	// Withheld keeps the file's text out of the output, as it may contain a secret.
	Withheld bool
}

// maxRelated caps Related, as a set of colliding names can be of any size.
const maxRelated = 5

// Place returns where a finding points: at its first mark, if it has one.
func (d Description) Place(name inventory.Subject) inventory.Span {
	switch {
	case d.At.File != nil:
		return d.At
	case len(d.Marks) == 0 || d.MarksShowDifference:
		return name.Span
	}
	span, _ := name.Locator().Locate(d.Marks[0])
	return span
}

// Sort orders findings by severity, errors first, and then by place.
func Sort(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		if a.Severity != b.Severity {
			return cmp.Compare(b.Severity, a.Severity)
		}
		if order := a.Subject.Compare(b.Subject.Span); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Subject.Text, b.Subject.Text), strings.Compare(a.Rule.ID, b.Rule.ID),
			strings.Compare(a.Detail, b.Detail), strings.Compare(a.Subject.Cluster().String(), b.Subject.Cluster().String()))
	})
}

// marksWhere marks the characters of text that are at fault, joining neighbours.
func marksWhere(text string, atFault func(rune) bool) []inventory.Range {
	var marks []inventory.Range
	open := false
	for i, r := range text {
		if open {
			marks[len(marks)-1].End = i
		}
		faulty := atFault(r)
		if faulty && !open {
			marks = append(marks, inventory.Range{Start: i})
		}
		open = faulty
	}
	if open {
		marks[len(marks)-1].End = len(text)
	}
	return marks
}

// marksAgainst marks where text differs from other, which has the same length.
func marksAgainst(text, other string) []inventory.Range {
	var marks []inventory.Range
	for i := range len(text) {
		if text[i] != other[i] {
			marks = append(marks, inventory.Range{Start: i, End: i + 1})
		}
	}
	return marks
}

func mark(start, end int) []inventory.Range { return []inventory.Range{{Start: start, End: end}} }

// SpansFiles reports whether the finding depends on a file other than its subject's. A
// derived name always may, as the tool that makes it can be configured anywhere.
func (f *Finding) SpansFiles() bool {
	if f.Subject.HasRole(inventory.Derived) || f.Subject.Cause() != nil {
		return true
	}
	d := f.Describe()
	isElsewhere := func(other inventory.Subject) bool { return other.File != f.Subject.File }
	return d.At.File != nil && d.At.File != f.Subject.File || slices.ContainsFunc(d.Related, isElsewhere)
}
