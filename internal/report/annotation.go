package report

import (
	"iter"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// uncheckedID is used in place of a rule's id, for a value that was not checked.
const uncheckedID = "unchecked"

// An annotation is a finding or an unchecked value as a CI system shows it:
// sentences at a place, with no snippet. All its text is safe to show.
type annotation struct {
	key      config.Key
	severity rules.Severity
	at       inventory.Span
	message  string
	// remarks follow the message, a line each.
	remarks []string
	related []inventory.Subject
}

func findingAnnotations(result *engine.Result) iter.Seq[annotation] {
	return func(yield func(annotation) bool) {
		for i := range result.Findings {
			finding := &result.Findings[i]
			d := finding.Describe()
			a := annotation{
				key: result.Options.Config.KeyOf(finding), severity: finding.Severity,
				at: d.Place(finding.Subject), message: glyph.Visible(d.Message), related: d.Related,
			}
			for _, other := range d.Related {
				a.remarks = append(a.remarks, "See "+glyph.Quote(other.Text)+" at "+glyph.Visible(other.Where()))
			}
			if len(d.Uses) > 0 {
				a.remarks = append(a.remarks, "Used at "+strings.Join(usePlaces(d.Uses), ", "))
			}
			if d.Help != "" {
				a.remarks = append(a.remarks, glyph.Visible(d.Help))
			}
			if d.Suggestion != "" {
				a.remarks = append(a.remarks, "Try: "+SuggestionOf(finding, d).line(func(text string) string { return text }))
			}
			if !yield(a) {
				return
			}
		}
	}
}

// uncheckedAnnotations are errors in a strict run, so that the user sees why it failed.
func uncheckedAnnotations(result *engine.Result) iter.Seq[annotation] {
	severity := rules.Note
	if result.Options.Strict {
		severity = rules.Error
	}
	return func(yield func(annotation) bool) {
		for _, entry := range result.Inventory.Unchecked {
			key := config.Key{File: entry.File.Path, Name: entry.Text, Rule: uncheckedID}
			if !entry.File.Virtual {
				key.File = result.Options.Config.Relative(key.File)
			}
			message := glyph.Quote(entry.Text) + " was not checked: " + glyph.Visible(entry.Reason)
			if !yield(annotation{key: key, severity: severity, at: entry.Span, message: message}) {
				return
			}
		}
	}
}

// annotations are the findings, and then the unchecked values.
func annotations(result *engine.Result) iter.Seq[annotation] {
	return func(yield func(annotation) bool) {
		for _, some := range []iter.Seq[annotation]{findingAnnotations(result), uncheckedAnnotations(result)} {
			for a := range some {
				if !yield(a) {
					return
				}
			}
		}
	}
}

func (a annotation) lines() []string { return append([]string{a.message}, a.remarks...) }

// cleanLocation drops "./" and the like, which CI systems do not resolve.
func cleanLocation(span inventory.Span) inventory.Location {
	location := span.Location()
	if !span.File.Virtual {
		location.Path = path.Clean(location.Path)
	}
	return location
}

// isAbsolute knows Windows' drive letters, whatever system this is.
func isAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" }

// streamOver converts the items of a sequence to JSON values one at a time.
func streamOver[T, J any](items iter.Seq[T], convert func(T) J) Stream {
	return func(yield func(any) bool) {
		for item := range items {
			if !yield(convert(item)) {
				return
			}
		}
	}
}
