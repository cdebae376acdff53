package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/mirror"
)

func mirrorVerifyCommand() *cobra.Command {
	var in inputs
	var out output
	var route mirroring.Route
	command := &cobra.Command{
		Use:   "verify CLASS",
		Short: "Test a replication policy against the laws that prevent replication loops",
		Long: `Try a policy on sample names, and give a counter-example for each law that it breaks.

CLASS has a template under replication-policies in the config, or is "default" or
"identity". A template can also be given in its place.

The laws are these. inverse: a copy's name gives back its source and its earlier
name. nesting: so does a copy of a copy, at each step. distinct: a copy's name
differs from the local topic's, and from that of another cluster's copy. no-return:
a copy is not sent back to its source. internal: checkpoints and offset syncs count
as internal, and copies of your topics do not. heartbeats: heartbeats and their
copies are recognised. legal: a broker accepts the names.`,
		Example: `  topicvet mirror verify com.example.SuffixPolicy
  topicvet mirror verify '{topic}.from-{source}' --alias us-east --alias us-west
  topicvet mirror verify default --separator - --alias us-east`,
		Args: arguments(1, 1, "a policy's class, or a template"),
		RunE: func(_ *cobra.Command, args []string) error {
			options, err := in.options()
			if err != nil {
				return err
			}
			aliases := mirror.SampleAliases(slices.Concat(route.Aliases, options.Config.ClusterNames())...)
			route.Settings.Behaviour = mirroring.BehaviourOf(options.Version())
			policy, err := mirroring.PolicyFor(args[0], aliases[0], route.Settings, options.Config.ReplicationPolicies)
			if strings.Contains(args[0], "{") {
				policy, err = mirror.NewTemplate(args[0], route.Settings)
			}
			if errors.Is(err, mirroring.ErrUnknownPolicy) {
				return unknownPolicy(args[0])
			} else if err != nil {
				return err
			}
			violations, misreadings := mirror.Verify(policy, aliases...), mirror.Misreadings(policy, aliases...)
			err = out.print(func(p *report.Printer) { p.Laws(out.format.value, aliases, violations, misreadings) })
			if err == nil && len(violations) > 0 {
				return exitFindings
			}
			return err
		},
	}
	registerNaming(command, &route)
	in.register(command, withConfig|withVersion)
	reword(command, "kafka-version", mirrorVersion)
	out.register(command, "text", "json")
	return command
}
