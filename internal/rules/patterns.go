package rules

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func sinkOfPattern(expr string) string {
	return "-- sink.properties --\nname=archive\nconnector.class=FileStreamSink\ntopics.regex=" + expr + "\n"
}

var patternInvalid = Rule{
	ID:       "pattern-invalid",
	Severity: Error,
	Summary:  "The pattern of a subscription or a router is not a valid regex.",
	What:     "Reports a pattern that the regex engine of its client or connector refuses.",
	Why:      "The consumer or connector fails when it starts.",
	Fix:      "Correct the pattern. Kafka expects a regular expression, not a glob: write .* instead of *.",
	Bad:      sinkOfPattern("*-scans"),
	Want:     `error at sink.properties:3:14 on "*"`,
	Good:     sinkOfPattern(".*-scans"),
	CheckAll: func(r *Reporter) {
		regexes := inventory.Subjects(slices.Collect(r.subscriptions())...)
		for _, connector := range r.Connectors {
			for _, regex := range connect.RouterRegexes(connector) {
				regexes = append(regexes, inventory.TextSubject(regex))
			}
		}
		for _, n := range regexes {
			dialect := pattern.Java
			if n.Name != nil {
				dialect = pattern.DialectOf(n.Name.Flags)
			}
			_, err := pattern.Compile(n.Text, dialect)
			refusal, ok := errors.AsType[*pattern.SyntaxError](err)
			if !ok {
				continue
			}
			r.Add(Finding{Subject: n, Describe: func() Description {
				d := Description{
					Message: fmt.Sprintf("%s refuses the pattern %s: %s", dialect.Title(), glyph.Quote(n.Text), refusal.Reason),
					Help:    "The consumer or connector that uses it fails when it starts.",
					Marks:   []inventory.Range{refusal.Mark(n.Text)},
				}
				if meant := pattern.Meant(n.Text, dialect); meant != nil {
					d.Help += " Note that " + meant.Reason + "."
					d.Suggestion = meant.String()
				}
				return d
			}})
		}
	},
}

var patternUnmatched = Rule{
	ID:            "pattern-unmatched",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "A subscription's pattern selects no topic.",
	What: "Reports a pattern that matches no known topic, but only if its cluster has declared or existing topics. A used " +
		"or derived topic counts as a match. A pattern that is too slow to check gets a note.",
	Why:      "The consumer starts, reads nothing and reports no error.",
	Fix:      "Correct the pattern, or declare the topic. Kafka matches the regular expression against the whole name.",
	Bad:      sinkOfPattern("scans-*") + "-- topics.txt --\nscans-north",
	Want:     `warning at sink.properties:3:14 on "scans-*"`,
	Good:     sinkOfPattern("scans-.*") + "-- topics.txt --\nscans-north",
	CheckAll: checkUnmatched,
}

func (s *analysis) subscriptions() iter.Seq[*inventory.Name] {
	return func(yield func(*inventory.Name) bool) {
		for i := range s.Names {
			if n := &s.Names[i]; n.Kind == inventory.Pattern && !yield(n) {
				return
			}
		}
	}
}

func checkUnmatched(r *Reporter) {
	type question struct {
		expr    string
		dialect pattern.Dialect
		cluster inventory.Cluster
	}
	answers := map[question]*Finding{}
	type whereabouts struct {
		cluster          inventory.Cluster
		environment      inventory.Environment
		environmentOwner string
	}
	hasTopics := map[whereabouts]bool{}
	for n := range r.subscriptions() {
		where := whereabouts{cluster: n.Cluster(), environment: n.Environment()}
		if n.Facts != nil {
			where.environmentOwner = n.Facts.EnvironmentOwner
		}
		if _, asked := hasTopics[where]; !asked {
			hasTopics[where] = r.knowsTopicsOf(n)
		}
		if !hasTopics[where] {
			continue
		}
		q := question{n.Text, pattern.DialectOf(n.Flags), where.cluster}
		finding, asked := answers[q]
		if !asked {
			finding = r.unmatched(n, q.dialect)
			answers[q] = finding
		}
		if finding != nil {
			finding.Subject = n.Subject()
			r.Add(*finding)
		}
	}
}

// unmatched returns the finding for a pattern that selects nothing, or nil.
func (s *analysis) unmatched(n *inventory.Name, dialect pattern.Dialect) *Finding {
	compiled, err := pattern.Compile(n.Text, dialect)
	if err != nil {
		return nil
	}
	switch match, err := s.firstMatch(n, compiled); {
	case err != nil:
		return &Finding{Severity: Note, Describe: func() Description {
			return Description{
				Message: fmt.Sprintf("the pattern %s is not checked: %v", glyph.Quote(n.Text), err),
				Help:    "It may also be slow in the consumer. Look for nested repetition, as in (a+)+.",
			}
		}}
	case match != nil:
		return nil
	}
	return &Finding{Describe: func() Description { return s.describeUnmatched(n, compiled) }}
}

func (s *analysis) knowsTopicsOf(subscription *inventory.Name) bool {
	for i := 0; i < len(s.Names) && s.Names[i].Role <= inventory.Declared; i++ {
		if n := &s.Names[i]; n.Kind == inventory.Topic && n.MayShareCluster(subscription) {
			return true
		}
	}
	return false
}

func (s *analysis) firstMatch(subscription *inventory.Name, p *pattern.Pattern) (*inventory.Name, error) {
	for i := range s.nameIndex.Candidates(p) {
		if n := &s.Names[i]; n.Kind == inventory.Topic && n.MayShareCluster(subscription) {
			if matches, err := p.Matches(n.Text); matches || err != nil {
				return n, err
			}
		}
	}
	return nil, nil
}

func (s *analysis) describeUnmatched(n *inventory.Name, compiled *pattern.Pattern) Description {
	d := Description{
		Message: "the pattern " + glyph.Quote(n.Text) + " selects none of the known topics",
		Help:    "A consumer that subscribes with it reads nothing, and reports no error.",
	}
	for _, reading := range compiled.Readings() {
		if near, err := s.firstMatch(n, reading.Pattern); near != nil && err == nil {
			d.Help += fmt.Sprintf(" It does not match %s: %s.", glyph.Quote(near.Text), reading.Reason)
			d.Suggestion, d.Related = reading.String(), inventory.Subjects(near)
			return d
		}
	}
	if meant := pattern.Meant(n.Text, pattern.DialectOf(n.Flags)); meant != nil {
		d.Help += " Note that " + meant.Reason + "."
		d.Suggestion = meant.String()
	}
	return d
}
