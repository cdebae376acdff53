package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// Selection is what a subscription takes from a list of names.
type Selection struct {
	Matches []string
	// Hidden are the internal topics that match, and that a consumer leaves out.
	Hidden     []string
	NearMisses []NearMiss
	// Meant is set if the pattern has a common mistake that no near miss shows.
	Meant *Reading
	// Notes are sentences on where other dialects, or other builds, disagree.
	Notes []string
}

// NearMiss is the names that a pattern misses for one reason.
type NearMiss struct {
	Names  []string `json:"names"`
	Reason string   `json:"reason"`
	// Suggestion is a pattern that matches them.
	Suggestion string `json:"suggestion"`
}

// Topics returns the topics of an inventory, sorted, each once.
func Topics(inv *inventory.Inventory) []string {
	names := make([]string, 0, len(inv.Names))
	for i := range inv.Names {
		if n := &inv.Names[i]; n.Kind == inventory.Topic {
			names = append(names, n.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Select applies the pattern as a subscription. Only Java's consumer hides
// internal topics, and includeInternal stops it. The error wraps ErrTooSlow.
func (p *Pattern) Select(names []string, includeInternal bool) (*Selection, error) {
	s := &Selection{}
	matched := make([]bool, len(names))
	var missed []string
	for i, name := range names {
		var err error
		matched[i], err = p.Matches(name)
		if err != nil {
			return nil, fmt.Errorf("%w: gave up at %s", err, glyph.Quote(name))
		}
		switch hidden := p.dialect == Java && !includeInternal && topic.IsInternal(name); {
		case matched[i] && hidden:
			s.Hidden = append(s.Hidden, name)
		case matched[i]:
			s.Matches = append(s.Matches, name)
		case !hidden:
			missed = append(missed, name)
		}
	}
	s.NearMisses = p.nearMisses(missed)
	s.Meant = p.unshownMistake(s)
	if caveat := buildCaveat(p.expr); p.dialect == Librdkafka && caveat != "" {
		s.Notes = append(s.Notes, caveat)
	}
	for _, other := range Dialects() {
		// Without a "^" nobody gives librdkafka the pattern as a regex.
		if other == p.dialect || (other == Librdkafka || p.dialect == Librdkafka) && !isLibrdkafkaRegex(p.expr) {
			continue
		}
		if note := p.disagreement(other, names, matched); note != "" {
			s.Notes = append(s.Notes, note)
		}
	}
	return s, nil
}

func (p *Pattern) nearMisses(missed []string) []NearMiss {
	var all []NearMiss
	for _, reading := range p.Readings() {
		miss := NearMiss{Reason: reading.Reason, Suggestion: reading.expr}
		var err error
		missed = slices.DeleteFunc(missed, func(name string) (near bool) {
			if err == nil { // A hint is not worth a second wait.
				near, err = reading.Matches(name)
			}
			if near {
				miss.Names = append(miss.Names, name)
			}
			return near
		})
		if miss.Names != nil {
			all = append(all, miss)
		}
	}
	return all
}

// unshownMistake returns what was meant if the pattern selects nothing, or if it is a glob that selects too much.
func (p *Pattern) unshownMistake(s *Selection) *Reading {
	meant := Meant(p.expr, p.dialect)
	if meant == nil || slices.ContainsFunc(s.NearMisses, func(miss NearMiss) bool { return miss.Suggestion == meant.expr }) {
		return nil
	}
	isUnwanted := func(name string) bool {
		matches, err := meant.Matches(name)
		return err == nil && !matches
	}
	// A "?" in a pattern that selects something is more likely a regex's.
	if len(s.Matches) == 0 || meant.linear != nil && !strings.Contains(p.expr, "?") && slices.ContainsFunc(s.Matches, isUnwanted) {
		return meant
	}
	return nil
}

// disagreement says how another dialect's answers differ, or returns "".
func (p *Pattern) disagreement(dialect Dialect, names []string, matched []bool) string {
	other, err := Compile(p.expr, dialect)
	if _, ok := errors.AsType[*SyntaxError](err); ok {
		return fmt.Sprintf("%s refuses this pattern: %v", dialect.Title(), err)
	}
	var more, fewer []string
	for i := 0; i < len(names) && err == nil; i++ {
		var matches bool
		matches, err = other.Matches(names[i])
		if matches && !matched[i] {
			more = append(more, names[i])
		} else if !matches && matched[i] {
			fewer = append(fewer, names[i])
		}
	}
	switch {
	case err != nil:
		return fmt.Sprintf("not compared with %s: %v", dialect.Title(), err)
	case more != nil && fewer != nil:
		return fmt.Sprintf("%s also matches %s, but not %s", dialect.Title(), Sample(more), Sample(fewer))
	case more != nil:
		return fmt.Sprintf("%s also matches %s", dialect.Title(), Sample(more))
	case fewer != nil:
		return fmt.Sprintf("%s does not match %s", dialect.Title(), Sample(fewer))
	}
	return ""
}

// Sample lists the first few of some names, for use in a sentence.
func Sample(names []string) string {
	shown := prose.Shown(3)
	var items []string
	for _, name := range names[:min(len(names), shown)] {
		items = append(items, glyph.Quote(name))
	}
	if len(names) > shown {
		items = append(items, prose.Number(len(names)-shown)+" more")
	}
	return prose.And(items)
}
