package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// topology is the flags of mirror plan.
type topology struct {
	inputs
	topics, required, commandConfigs []string
	compare                          string
	remote                           connection
}

func mirrorPlanCommand() *cobra.Command {
	var in topology
	var out output
	command := &cobra.Command{
		Use:   "plan CONFIG... [--topics ALIAS=FILE]...",
		Short: "Show each topic's name on each cluster, or why it is skipped",
		Long: `Simulate a MirrorMaker 2 topology until it makes no more copies.

CONFIG is an mm2.properties, a Strimzi KafkaMirrorMaker2, the JSON of connectors,
or a folder. Add your applications' configs to see which would miss a copy.

The FILE of --topics is a listing, or a file that declares topics. A listed topic
that has the name of a predicted copy counts as that copy.

Clusters that share a bootstrap server are one cluster. Placeholders do not count
as shared, and between different folders neither do localhost and hosts without
a dot. Files that define the same resource or connector are alternatives, and are
not compared with each other. A stopped or paused connector copies nothing.`,
		Example: `  topicvet mirror plan mm2.properties --topics us=us.txt --topics eu=eu.txt
  topicvet mirror plan mm2.properties --topics us=kafka://HOST:9092 --require-copy us:eu
  topicvet mirror plan mm2.properties --topics us=us.txt --kafka-version 3.9 --compare-version 4.0
  topicvet mirror plan mirrors/ --format mermaid`,
		Args: arguments(1, -1, "one or more MirrorMaker configs"),
		RunE: func(command *cobra.Command, paths []string) error {
			plan, err := in.plan(command.Context(), paths)
			if err != nil {
				return err
			}
			if tally := report.Tally(plan.Summary); out.format.value == "mermaid" && tally != "" {
				notice("%s; run without --format to see why", tally)
			}
			return out.conclude(plan.Result, func(p *report.Printer) { p.MirrorPlan(out.format.value, plan) })
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&in.topics, "topics", nil, "a cluster's topics, as `ALIAS=FILE` or ALIAS=kafka://HOST:PORT (repeatable)")
	flags.StringArrayVar(&in.required, "require-copy", nil, "make it an error if a topic of A has no copy on B, as `A:B` (repeatable)")
	flags.StringVar(&in.compare, "compare-version", "", "list what changes between --kafka-version and `X.Y`")
	flags.StringArrayVar(&in.commandConfigs, "command-config", nil, "a Java client.properties for kafka://, as `[ALIAS=]FILE` (repeatable)")
	flags.DurationVar(&in.remote.timeout, "timeout", cluster.DefaultTimeout, "the longest `TIME` to wait for each answer from a cluster")
	in.register(command, withExclude|withColumn|toJudge|withStrict)
	reword(command, "kafka-version", mirrorVersion)
	out.registerFindings(command, "text", "json", "mermaid")
	reword(command, "all", "show every finding, topic and copy")
	return command
}

func (in *topology) plan(ctx context.Context, paths []string) (*engine.MirrorPlan, error) {
	var request engine.MirrorRequest
	var err error
	request.Compare, err = release.Parse(in.compare)
	if err != nil {
		return nil, usagef("--compare-version: %w", err)
	}
	for _, pair := range in.required {
		required, err := mirroring.ParseRequirement(pair)
		if err != nil {
			return nil, usagef("--require-copy: %w", err)
		}
		request.Required = append(request.Required, required)
	}
	logins, err := in.logins()
	if err != nil {
		return nil, err
	}
	sources, options, err := in.resolve(paths)
	if err != nil {
		return nil, err
	}
	for _, pair := range in.topics {
		alias, place, _ := strings.Cut(pair, "=")
		if alias == "" || place == "" {
			return nil, usagef("--topics takes ALIAS=FILE or ALIAS=kafka://HOST:PORT, and not %s", glyph.Quote(pair))
		}
		var found []read.Input
		if address, isLive := strings.CutPrefix(place, "kafka://"); isLive {
			request.Live = append(request.Live, alias)
			found, err = in.listLive(ctx, alias, address, cmp.Or(logins[alias], logins[""]))
		} else {
			// A search of its own, as one file may stand for two clusters.
			found, err = in.open(place, in.project.Search(in.exclude), true)
			if _, _, notAddress := net.SplitHostPort(place); errors.Is(err, fs.ErrNotExist) && notAddress == nil {
				err = fmt.Errorf("%w\nFor a live cluster, write: --topics %s", err, glyph.ShellQuote(alias+"=kafka://"+place))
			}
		}
		if err != nil {
			return nil, err
		}
		for _, input := range found {
			sources = append(withoutFound(sources, input.Path), engine.TopicsOf(alias, input))
		}
	}
	return engine.Mirror(sources, request, options)
}

// logins returns the files of --command-config by alias, with "" for all others.
// One that would go unused is an error.
func (in *topology) logins() (map[string]string, error) {
	logins := map[string]string{}
	for _, entry := range in.commandConfigs {
		alias, path, hasAlias := strings.Cut(entry, "=")
		if !hasAlias {
			alias, path = "", entry
		}
		isUsed := slices.ContainsFunc(in.topics, func(pair string) bool {
			own, place, _ := strings.Cut(pair, "=")
			return (alias == "" || own == alias) && strings.HasPrefix(place, "kafka://")
		})
		switch {
		case path == "":
			return nil, usagef("--command-config %s lacks its FILE", glyph.Quote(entry))
		case !isUsed:
			return nil, usagef("--command-config %s needs --topics %s=kafka://HOST:PORT", glyph.Quote(entry), glyph.Visible(cmp.Or(alias, "ALIAS")))
		case logins[alias] != "":
			return nil, usagef("--command-config is given twice for one cluster; write ALIAS=FILE once for each")
		}
		logins[alias] = path
	}
	return logins, nil
}

// withoutFound drops a file that a search came across, since it has been given a meaning.
func withoutFound(sources []read.Input, path string) []read.Input {
	return slices.DeleteFunc(sources, func(input read.Input) bool { return input.Found && !input.Existing && input.Path == path })
}

func (in *topology) listLive(ctx context.Context, alias, address, commandConfig string) ([]read.Input, error) {
	remote := in.remote
	remote.CommandConfig = cmp.Or(commandConfig, in.project.CommandConfigOf(in.project.Config.ClusterNamed(alias)))
	remote.Bootstrap = strings.TrimSuffix(address, "/")
	if remote.Bootstrap == "" {
		return nil, usagef("--topics %s=kafka:// lacks its HOST:PORT", alias)
	}
	client, err := remote.dial(ctx, in.project)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	input, err := liveInput(ctx, client, inventory.Cluster{})
	return []read.Input{input}, err
}
