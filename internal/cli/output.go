package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("write %s", prose.Or(c.allowed))
	}
	c.value = value
	return nil
}

func (c *choice) register(command *cobra.Command, name, initial, usage string, allowed ...string) {
	c.value, c.allowed = initial, allowed
	command.Flags().Var(c, name, usage+": "+prose.Or(allowed))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// output is the flags that say how results are written.
type output struct {
	format, color, failOn choice
	all                   bool
}

// register adds --format and --color. The first format is the default.
func (o *output) register(command *cobra.Command, formats ...string) {
	o.format.register(command, "format", formats[0], "output format", formats...)
	o.color.register(command, "color", "auto", "when to use colour", "auto", "always", "never")
}

// registerFindings adds the flags of a command that reports findings.
func (o *output) registerFindings(command *cobra.Command, formats ...string) {
	o.register(command, formats...)
	o.failOn.register(command, "fail-on", "error", "lowest severity that gives exit status 1", "error", "warning", "note")
	command.Flags().BoolVar(&o.all, "all", false, "show every finding, not five of each rule")
}

func (o *output) isJSON() bool { return o.format.value == "json" }

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// style is how to write to stdout or stderr.
func (o *output) style(to *os.File) report.Style {
	style := report.Style{All: o.all, Color: o.color.value == "always"}
	if o.color.value == "auto" {
		style.Color = isTerminal(to) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return style
}

// stderr is the only way to standard error, so that no text becomes a command in the log of a CI job.
var stderr = glyph.GuardLog(afterProgress{colorable.NewColorableStderr()})

// exactFormats are read by programs, and so reach stdout unchanged. The format github guards its own lines.
var exactFormats = []string{"json", "sarif", "gitlab", "github", "csv", "yaml", "regex"}

// print writes a command's results to stdout.
func (o *output) print(write func(*report.Printer)) error {
	endProgress()
	stdout := colorable.NewColorableStdout()
	if !slices.Contains(exactFormats, o.format.value) {
		stdout = glyph.GuardLog(stdout)
	}
	printer := report.NewPrinter(stdout, o.style(os.Stdout))
	printer.ToolVersion = Version
	write(printer)
	err := printer.Flush()
	for _, text := range printer.Notices {
		notice("%s", text)
	}
	return unwritten(err)
}

// printText writes the help, or data that must stay exact.
func printText(text string) error {
	endProgress()
	_, err := os.Stdout.WriteString(text)
	return unwritten(err)
}

func unwritten(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// conclude writes a result, and turns its findings into an exit status.
func (o *output) conclude(result *engine.Result, write func(*report.Printer)) error {
	for _, text := range result.Notices {
		notice("%s", text)
	}
	if err := o.print(write); err != nil {
		return err
	}
	threshold, err := rules.ParseSeverity(o.failOn.value)
	if err == nil && result.Fails(threshold) {
		return exitFindings
	}
	return err
}

// notice tells the user something that is no result.
func notice(format string, args ...any) {
	fmt.Fprintln(stderr, "topicvet: "+glyph.Visible(fmt.Sprintf(format, args...)))
}
