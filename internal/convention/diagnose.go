package convention

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// Diagnosis says how a name differs from the convention that it is nearest to.
type Diagnosis struct {
	Nearest *Convention
	// Problem is a clause about the name, as in `its version is missing`.
	Problem string
	Marks   []inventory.Range
	// Suggestion, if there is one, follows the convention and is a legal name.
	Suggestion string
}

// Diagnose explains a name that follows none of one or more conventions.
func Diagnose(conventions []*Convention, name string) Diagnosis {
	nearest, pieces := nearestOf(conventions, name)
	d := Diagnosis{Nearest: nearest, Problem: "it does not fit the template"}
	var problems []string
	var corrected strings.Builder
	unfixable := false
	for _, p := range pieces {
		corrected.WriteString(p.fix)
		unfixable = unfixable || p.unfixable
		if p.verdict == fits {
			continue
		}
		if p.verdict == surplus && p.End-p.Start > 1 {
			p.Range = trimmed(name, p.Range)
		}
		if problem := p.problem(name); !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
		// What is absent is marked on the character where it belongs.
		mark := inventory.Range{Start: min(p.Start, len(name)-1), End: min(max(p.End, p.Start+1), len(name))}
		if last := len(d.Marks) - 1; last >= 0 && mark.Start < d.Marks[last].End {
			d.Marks[last].End = max(d.Marks[last].End, mark.End)
		} else {
			d.Marks = append(d.Marks, mark)
		}
	}
	if len(problems) > 0 {
		d.Problem = strings.Join(prose.Few(problems, 3), "; ")
	}
	if fixed := corrected.String(); !unfixable && nearest.Matches(fixed) && topic.Validate(fixed) == nil {
		d.Suggestion = fixed
	}
	return d
}

func trimmed(name string, r inventory.Range) inventory.Range {
	if isSeparator(name[r.Start]) {
		r.Start++
	} else if isSeparator(name[r.End-1]) {
		r.End--
	}
	return r
}

// nearestOf chooses by the cost of the faults, less a credit for each literal
// or word of a vocabulary that the name has, as those show which convention was intended.
func nearestOf(conventions []*Convention, name string) (nearest *Convention, best []piece) {
	nearest = conventions[0]
	if name == "" || len(name) > topic.MaxLength {
		return nearest, nil
	}
	lowest := 0
	for _, c := range conventions {
		pieces, cost := c.align(name, false)
		for _, p := range pieces {
			if p.field != nil && len(p.field.Vocabulary) > 0 && p.verdict != missing && !p.unfixable {
				cost -= costTypo + 1
			}
		}
		if best == nil || cost < lowest {
			nearest, best, lowest = c, pieces, cost
		}
	}
	return nearest, best
}

func (p piece) problem(name string) string {
	text := glyph.Quote(name[p.Start:p.End])
	switch {
	case p.verdict == surplus:
		return text + " is an extra field"
	case p.verdict == straySeparator:
		return "it has an extra " + text
	case p.verdict == wrongSeparator && p.Start == p.End:
		return fmt.Sprintf("a %q is missing", p.fix)
	case p.verdict == wrongSeparator:
		return fmt.Sprintf("it has %s where %q belongs", text, p.fix)
	case p.field.Name == "" && p.verdict == missing:
		return fmt.Sprintf("the word %q is missing", p.field.Example)
	case p.field.Name == "":
		return fmt.Sprintf("it has %s where %q belongs", text, p.field.Example)
	case p.verdict == missing:
		return "its " + p.field.Name + " is missing"
	}
	return fmt.Sprintf("its %s %s must be %s", p.field.Name, text, p.field.Form)
}

// FieldAt returns the field that contains a range of a name, in the convention
// that the name follows or is nearest to. It returns nil if no single field does.
func FieldAt(conventions []*Convention, name string, r inventory.Range) *Field {
	var pieces []piece
	if i := slices.IndexFunc(conventions, func(c *Convention) bool { return c.Matches(name) }); i >= 0 {
		pieces, _ = conventions[i].align(name, true)
	} else if len(conventions) > 0 {
		_, pieces = nearestOf(conventions, name)
	}
	for _, p := range pieces {
		if p.field != nil && !p.unfixable && p.Start <= r.Start && r.End <= p.End {
			return p.field
		}
	}
	return nil
}
