package engine

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// suppress drops the findings that a comment or the config silences, and
// reports the suppressions that silence nothing.
func (r *Result) suppress() {
	var comments []*suppression
	byLine, commented := map[suppressed][]*suppression{}, map[*inventory.File]bool{}
	for _, file := range r.Inventory.Files {
		if found := findSuppressions(file, byLine); found != nil {
			comments, commented[file] = append(comments, found...), true
		}
	}
	ignores := r.Options.Config.Ignores
	if len(comments)+len(ignores) == 0 {
		return
	}
	used := map[*config.Ignore]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) (silenced bool) {
		for _, ignore := range r.ignoresOf(finding.Rule.ID, finding.Subject) {
			silenced, used[ignore] = true, true
		}
		if commented[finding.Subject.File] {
			for _, span := range []inventory.Span{finding.Subject.Span, finding.Describe().Place(finding.Subject)} {
				for _, s := range byLine[suppressed{span.File, span.Location().Line, finding.Rule.ID}] {
					silenced, s.used = true, true
				}
			}
		}
		if silenced {
			r.Summary.Suppressed++
		}
		return silenced
	})
	var background map[*inventory.File]bool
	if len(comments) > 0 {
		background = r.backgroundFiles()
	}
	for _, s := range comments {
		if message := r.whyUnused(s); message != "" && !background[s.rule.File] {
			r.raiseUnused(s.rule, message, "A suppression is written: # topicvet:ignore RULE reason")
		}
	}
	r.raiseUnusedIgnores(used)
}

func (r *Result) raiseUnused(rule inventory.Value, message, help string) {
	r.raise(rules.UnusedSuppression.Raise(rule, rules.Description{Message: message, Help: help}))
}

// raise adds one of the engine's own findings, unless the config ignores it.
func (r *Result) raise(finding rules.Finding) {
	if r.Options.Live != nil {
		return // A cluster says nothing about which suppressions the files need.
	}
	if r.ignoresOf(finding.Rule.ID, finding.Subject) != nil {
		r.Summary.Suppressed++
		return
	}
	r.Findings = append(r.Findings, finding)
}

func (r *Result) whyUnused(s *suppression) string {
	switch id := s.rule.Text; {
	case id == "":
		return "the suppression names no rule"
	case rules.ByID(id) == nil:
		return "there is no rule " + glyph.Quote(id) + spelling.DidYouMean(id, rules.IDs())
	case !s.hasReason:
		return "the suppression of " + id + " gives no reason, so it does not count"
	case !s.used && r.couldFire(id) && !comparesFiles(id):
		return "there is no " + id + " finding here to suppress"
	}
	return ""
}
