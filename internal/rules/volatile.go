package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

var volatileWord = Rule{
	ID:            "volatile-word",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "The name contains a word that is likely to become outdated.",
	What: "Reports a declared name that contains a word from volatile-words in the config, in any case and with any " +
		"separators. If a convention is set, it also adds a note when a whole dot-separated part is an application's name. " +
		"That is only a note, because some naming guides ask for the service's name. There is no note in a field that has " +
		"a list of values or is named for a service, such as {service}, {app} or {system}.",
	Why:  "Teams, owners, products and applications get new names, but a topic cannot be renamed.",
	Fix:  "Name the topic after the data that it contains.",
	Bad:  "-- .topicvet.yaml --\nversion: 1\nvolatile-words: [team-blue]\n-- topics.txt --\nteam-blue.invoices.v1",
	Want: `warning at topics.txt:1:1 on "team-blue"`,
	Good: "-- .topicvet.yaml --\nversion: 1\nvolatile-words: [team-blue]\n-- topics.txt --\nbilling.invoices.v1",
	CheckAll: func(r *Reporter) {
		v := volatile{applications: r.applications()}
		for _, word := range r.VolatileWords {
			if letters := strings.Join(spelling.Words(word), ""); letters != "" {
				v.words[letters[0]] = append(v.words[letters[0]], letters)
			}
		}
		if len(r.VolatileWords) > 0 || len(v.applications) > 0 {
			r.eachChosen(v.check)
		}
	},
}

type volatile struct {
	// words are in lower case with no separators, by their first letter.
	words        [256][]string
	applications map[string]inventory.Subject
}

// applications returns the repository's applications by name, if a convention is in force.
func (r *Reporter) applications() map[string]inventory.Subject {
	if len(r.Conventions) == 0 {
		return nil
	}
	found := map[string]inventory.Subject{}
	for _, value := range slices.Backward(r.Applications) {
		found[strings.ToLower(value.Text)] = inventory.TextSubject(value)
	}
	for _, id := range slices.Backward(r.groups) {
		if id.Is(inventory.ApplicationID) {
			found[strings.ToLower(id.Text)] = id.Subject()
		}
	}
	return found
}

func (v *volatile) check(n *inventory.Name, conventions []*convention.Convention, r *Reporter) {
	isService := func(at inventory.Range) bool {
		field := convention.FieldAt(conventions, n.Text, at)
		return field != nil && (field.NamesAService() || len(field.Vocabulary) > 0)
	}
	if len(r.VolatileWords) > 0 {
		for start := range len(n.Text) {
			at := inventory.Range{Start: start, End: v.wordEnd(n.Text, start)}
			if at.End > 0 && (v.applications[n.Text[at.Start:at.End]].Value == nil || !isService(at)) {
				reportVolatile(n, at, inventory.Subject{}, r)
				return
			}
		}
	}
	if len(conventions) == 0 || len(v.applications) == 0 {
		return
	}
	start := 0
	for segment := range strings.SplitSeq(strings.ToLower(n.Text), ".") {
		at := inventory.Range{Start: start, End: start + len(segment)}
		if application := v.applications[segment]; application.Value != nil && segment != "" && !isService(at) {
			reportVolatile(n, at, application, r)
			return
		}
		start = at.End + 1
	}
}

// wordEnd returns the end of a volatile word that starts at start, or 0. Case
// and separators do not count, but the word must not be part of a longer one.
func (v *volatile) wordEnd(name string, start int) int {
	for _, word := range v.words[folded[name[start]]] {
		if !isWordEdge(name, start) {
			return 0
		}
		end := start
		for ; end < len(name) && word != ""; end++ {
			if folded[name[end]] == word[0] {
				word = word[1:]
			} else if !spelling.IsSeparator(rune(name[end])) {
				break
			}
		}
		if word == "" && isWordEdge(name, end) {
			return end
		}
	}
	return 0
}

func isWordEdge(name string, i int) bool {
	return i == 0 || i == len(name) || spelling.IsSeparator(rune(name[i-1])) || spelling.IsSeparator(rune(name[i])) ||
		traitsOf[name[i]]&^traitsOf[name[i-1]]&hasUpper != 0
}

func reportVolatile(n *inventory.Name, at inventory.Range, application inventory.Subject, r *Reporter) {
	finding := Finding{Subject: n.Subject(), Describe: func() Description {
		d := Description{
			Message: fmt.Sprintf("%s contains %q, which the config lists as volatile", glyph.Quote(n.Text), n.Text[at.Start:at.End]),
			Help:    "A topic cannot be renamed when the word becomes outdated. Name it after its data.",
			Marks:   []inventory.Range{at},
		}
		if application.Value != nil {
			d.Message = fmt.Sprintf("%s contains %q, which is the name of an application", glyph.Quote(n.Text), n.Text[at.Start:at.End])
			d.Help = "The topic may outlive the application. If both are named after the data, no change is needed."
			d.Related = []inventory.Subject{application}
		}
		return d
	}}
	if application.Value != nil {
		finding.Severity = Note
	}
	r.Add(finding)
}
