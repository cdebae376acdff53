package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/config"
	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/lazy"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/source"
	"github.com/topicvet/topicvet/internal/spelling"
)

const directive = "topicvet:ignore"

var comment = lazy.Regexp(`(^[ \t]*|[ \t])(?:#+|//)[ \t]*` + directive + `(?:[ \t]+|$)([\w,-]*)(.*)`)

// A suppression is one rule of one comment.
type suppression struct {
	rule            inventory.Value
	hasReason, used bool
}

type suppressed struct {
	file *inventory.File
	line int
	rule string
}

// findSuppressions returns each comment's rules, and adds them to byLine under
// the line that they silence.
func findSuppressions(file *inventory.File, byLine map[suppressed][]*suppression) (all []*suppression) {
	if !strings.Contains(file.Text, directive) {
		return nil
	}
	whole, trailing := source.Comments(file)
	var waiting []*suppression
	offset, number := 0, 0
	for line := range strings.Lines(file.Text) {
		number++
		alone := strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") || strings.HasPrefix(strings.TrimLeft(line, " \t"), "//")
		if strings.Contains(line, directive) && (alone && whole || trailing) {
			if at := comment().FindStringSubmatchIndex(strings.TrimSuffix(line, "\n")); at != nil && !inQuotes(line, at[0]) {
				named := file.Value(offset+at[4], offset+at[5])
				ids := named.Split(",")
				if ids == nil {
					ids = []inventory.Value{named}
				}
				for _, id := range ids {
					s := &suppression{rule: id, hasReason: strings.Trim(line[at[6]:at[7]], " \t:-") != ""}
					all, waiting = append(all, s), append(waiting, s)
				}
			}
		}
		if !alone {
			for _, s := range waiting {
				if key := (suppressed{file, number, s.rule.Text}); s.hasReason {
					byLine[key] = append(byLine[key], s)
				}
			}
			waiting = nil
		}
		offset += len(line)
	}
	return all
}

// inQuotes reports whether an offset is inside a double-quoted string.
func inQuotes(line string, offset int) bool {
	return strings.Count(strings.ReplaceAll(line[:offset], `\"`, ""), `"`)%2 == 1 && strings.Contains(line[offset:], `"`)
}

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
	ignoreUsed := make([]bool, len(ignores))
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) (silenced bool) {
		for i := range ignores {
			if ignores[i].Rule.Text == finding.Rule.ID && r.concerns(&ignores[i], finding.Name) {
				silenced, ignoreUsed[i] = true, true
			}
		}
		if commented[finding.Name.File] {
			for _, span := range []inventory.Span{finding.Name.Span, finding.Describe().Place(finding.Name)} {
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
	for i := range ignores {
		ignore := &ignores[i]
		concerned := func(n inventory.Name) bool {
			return !n.File.Virtual && n.Role != inventory.Existing && r.concerns(ignore, &n)
		}
		if !ignoreUsed[i] && r.couldFire(ignore.Rule.Text) && !spansFiles(ignore.Rule.Text) && ignore.Name.IsSet() &&
			slices.ContainsFunc(r.Inventory.Names, concerned) {
			r.raiseUnused(ignore.Rule, fmt.Sprintf("%s has no %s finding to ignore", glyph.Quote(ignore.Name.Text), ignore.Rule.Text), "Remove the entry.")
		}
	}
}

func (r *Result) raiseUnused(rule inventory.Value, message, help string) {
	r.raise(rules.UnusedSuppression.Raise(rule, rules.Description{Message: message, Help: help}))
}

// raise adds one of the engine's own findings, unless the config ignores it.
func (r *Result) raise(finding rules.Finding) {
	if slices.ContainsFunc(r.Options.Config.Ignores, func(ignore config.Ignore) bool {
		return ignore.Rule.Text == finding.Rule.ID && r.concerns(&ignore, finding.Name)
	}) {
		r.Summary.Suppressed++
		return
	}
	r.Findings = append(r.Findings, finding)
}

func (r *Result) concerns(ignore *config.Ignore, n *inventory.Name) bool {
	return (!ignore.Name.IsSet() || ignore.Name.Text == n.Text) && (ignore.Paths == nil || r.Options.Config.Covers(ignore.Paths, n.File.Path))
}

func (r *Result) whyUnused(s *suppression) string {
	switch id := s.rule.Text; {
	case id == "":
		return "the suppression names no rule"
	case rules.ByID(id) == nil:
		return "there is no rule " + glyph.Quote(id) + spelling.DidYouMean(id, rules.IDs())
	case !s.hasReason:
		return "the suppression of " + id + " gives no reason, so it does not count"
	case !s.used && r.couldFire(id) && !spansFiles(id):
		return "there is no " + id + " finding here to suppress"
	}
	return ""
}
