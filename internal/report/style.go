package report

import (
	"github.com/fatih/color"

	"github.com/topicvet/topicvet/internal/rules"
)

// Style is how text for people is written.
type Style struct {
	Color bool
	// All shows every finding, however many one rule has.
	All bool
}

func (s Style) paint(text string, attributes ...color.Attribute) string {
	if !s.Color {
		return text
	}
	ink := color.New(attributes...)
	ink.EnableColor()
	return ink.Sprint(text)
}

// Strong is for headings and messages.
func (s Style) Strong(text string) string { return s.paint(text, color.Bold) }

// Good is for what to write instead, and for a clean result.
func (s Style) Good(text string) string { return s.paint(text, color.FgGreen) }

// Frame is for gutters and labels.
func (s Style) Frame(text string) string { return s.paint(text, color.FgBlue) }

// Severity paints text in the colour of a severity.
func (s Style) Severity(severity rules.Severity, text string) string {
	hues := [...]color.Attribute{rules.Note: color.FgCyan, rules.Warning: color.FgYellow, rules.Error: color.FgRed}
	return s.paint(text, hues[severity], color.Bold)
}
