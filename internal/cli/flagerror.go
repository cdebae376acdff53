package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/topicvet/topicvet/internal/text/spelling"
)

// synonyms are other tools' flags, each with topicvet's for the same thing, best first.
var synonyms = map[string][]string{
	"broker-list":     {"bootstrap-server"},
	"brokers":         {"bootstrap-server"},
	"consumer.config": {"command-config"},
	"producer.config": {"command-config"},
	"auto-approve":    {"yes"},
	"max-messages":    {"max"},
	"output":          {"out", "format"},
	"o":               {"format"},
	"json":            {"format"},
	"topic":           {"name"},
}

// explainFlagError adds to an unknown flag what was probably meant.
func explainFlagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if advice := insteadOf(command, unknown.GetSpecifiedName()); advice != "" {
			return usagef("%w; %s", err, advice)
		}
	}
	return usageError{err}
}

func insteadOf(command *cobra.Command, name string) string {
	has := func(flag string) bool { return command.Flags().Lookup(flag) != nil }
	live := name == "b" || name == "bootstrap-server" || name == "cluster"
	switch {
	case name == "dry-run" && has("plan"):
		return "topicvet plan shows the changes, and makes none"
	case name == "from-beginning" && has("from"):
		return "that is the default of --from"
	case name == "topic" && strings.HasSuffix(command.Use, " TOPIC"):
		return "write: topicvet " + command.Use
	case live && has("topics"):
		return "write: --topics ALIAS=kafka://HOST:PORT"
	case live && has("existing"):
		return "save the cluster's topics with topicvet export, and give that file"
	}
	for _, flag := range synonyms[name] {
		if has(flag) {
			return "did you mean --" + flag + "?"
		}
	}
	var known []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	if meant := spelling.Nearest(name, known); meant != "" {
		return "did you mean --" + meant + "?"
	}
	return ""
}

// neverEmpty are the flags for which nothing, as from an unset variable, would pass for the default.
var neverEmpty = []string{
	"bootstrap-server", "cluster", "command-config", "config", "baseline", "plan", "out",
	"convention", "kafka-version", "compare-version", "column", "for",
}

func refuseEmptyFlags(command *cobra.Command, _ []string) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(neverEmpty, flag.Name) && strings.TrimSpace(flag.Value.String()) == "" {
			err = usagef("--%s is empty", flag.Name)
		}
	})
	return err
}
