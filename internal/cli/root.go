// Package cli is the command line: flags and printing, with one file for each
// command. The work is done in the packages below it.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// exitStatus is an error that has already been explained.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	exitFindings exitStatus = 1
	exitFailure  exitStatus = 2
)

// Main runs the command line of this process, and returns its exit status.
func Main() int {
	tuneCollector()
	root := Root()
	root.SetErr(stderr)
	// Cobra's own help says nothing when it cannot be written.
	var helpErr error
	help := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		var text strings.Builder
		command.SetOut(&text)
		help(command, args)
		helpErr = printText(text.String())
	})
	command, err := root.ExecuteC()
	endProgress()
	err = cmp.Or(err, helpErr)
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	prefix := "topicvet: "
	for line := range strings.SplitSeq(strings.TrimSpace(err.Error()), "\n") {
		fmt.Fprintln(stderr, prefix+glyph.Visible(strings.ReplaceAll(line, "\t", "  ")))
		prefix = ""
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	}
	return int(exitFailure)
}

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Root returns the whole tree of commands.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:   "topicvet",
		Short: "Tell what a Kafka topic name will do before the topic exists",
		Long: `topicvet tells you what a Kafka topic name will do before the topic exists.

Exit status: 0 nothing at or above --fail-on, 1 findings, 2 the command failed,
3 changes pending (plan --exit-code).`,
		Example: `  topicvet check .
  topicvet check -n orders.v1 -n orders_v1
  kafka-topics.sh --bootstrap-server HOST:9092 --list --exclude-internal | topicvet check -
  topicvet explain rule metric-collision`,
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("topicvet {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentPreRunE = refuseEmptyFlags
	cobra.EnableCommandSorting = false
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	section("Check names:", checkCommand(), listCommand(), graphCommand(), explainCommand(), rulesCommand())
	section("Follow a convention:", initCommand(), newCommand(), baselineCommand(), conventionCommand(), schemaCommand())
	section("See how other tools use a name:", streamsCommand(), matchCommand(), mirrorCommand())
	section("Work on a cluster:", auditCommand(), exportCommand(), planCommand(), applyCommand())
	section("Try a topic out:", sandboxCommand(), describeCommand(), produceCommand(), consumeCommand())
	return root
}

// group returns a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			var names []string
			for _, child := range command.Commands() {
				names = append(names, child.Name())
			}
			if len(args) == 0 {
				return usagef("%s needs one of: %s", use, strings.Join(names, ", "))
			}
			return usagef("%s has no command %s; it has: %s", use, glyph.Quote(args[0]), strings.Join(names, ", "))
		},
	}
	parent.AddCommand(commands...)
	return parent
}

// arguments checks how many arguments a command is given, and says what it wants.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usagef("%s takes %s", strings.TrimPrefix(command.CommandPath(), "topicvet "), wanted)
		}
		return nil
	}
}
