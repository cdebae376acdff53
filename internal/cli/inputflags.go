package cli

import (
	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// inputFlags is a choice among the flags of inputs. A command takes only those that it obeys.
type inputFlags uint

const (
	withNames inputFlags = 1 << iota
	withExclude
	withColumn
	withExisting
	withConvention
	withConfig
	withVersion
	withBaseline
	withStrict
	withOthers

	// toRead is for a command that takes paths or names.
	toRead = withNames | withExclude | withColumn
	// toJudge is for a command that applies the rules.
	toJudge = withConfig | withVersion | withBaseline
)

func (in *inputs) register(command *cobra.Command, wanted inputFlags) {
	flags := command.Flags()
	if wanted&withNames != 0 {
		flags.StringArrayVarP(&in.names, "name", "n", nil, "a topic `NAME`, taken exactly as given (repeatable)")
	}
	if wanted&withExclude != 0 {
		flags.StringArrayVar(&in.exclude, "exclude", nil, "leave out paths that match a `PATTERN`, written as in .gitignore (repeatable)")
	}
	if wanted&(withColumn|withExisting) != 0 {
		flags.StringVar(&in.column, "column", "", "`HEADING` or number of a spreadsheet's column of names")
	}
	if wanted&withExisting != 0 {
		flags.StringArrayVar(&in.existing, "existing", nil, "`FILE` of the topics that the cluster already has (repeatable)")
	}
	if wanted&withOthers != 0 {
		flags.StringArrayVar(&in.with, "with", nil,
			"compare with the other repository at `PATH`: a checkout, its list in JSON, or a folder of lists (repeatable)")
	}
	if wanted&withConvention != 0 {
		flags.StringVar(&in.preset, "convention", "", "a `PRESET` in place of the config's conventions: "+prose.Or(convention.Presets()))
		_ = command.RegisterFlagCompletionFunc("convention", cobra.FixedCompletions(convention.Presets(), cobra.ShellCompDirectiveNoFileComp))
	}
	if wanted&withConfig != 0 {
		registerConfig(command, &in.config)
	}
	if wanted&withVersion != 0 {
		flags.StringVar(&in.kafkaVersion, "kafka-version", "", "the cluster's version, `X.Y` (default: all known)")
	}
	in.noBaseline = wanted&withBaseline == 0
	if !in.noBaseline {
		flags.StringVar(&in.baseline, "baseline", "", "the baseline `FILE` (default: "+config.BaselineName+" beside the config)")
		flags.BoolVar(&in.noBaseline, "no-baseline", false, "show the findings that the baseline hides")
	}
	if wanted&withStrict != 0 {
		flags.BoolVar(&in.strict, "strict", false, "fail on anything unchecked, and report every used topic that nothing declares")
	}
}

func registerConfig(command *cobra.Command, path *string) {
	command.Flags().StringVar(path, "config", "", "the config `FILE` (default: the nearest "+config.FileNames[0]+")")
}

const (
	detectedVersion = "the cluster's version, `X.Y` (default: as detected)"
	mirrorVersion   = "MirrorMaker's version, `X.Y` (default: the newest)"
)

// reword gives a shared flag the help that fits one command.
func reword(command *cobra.Command, flag, usage string) { command.Flags().Lookup(flag).Usage = usage }
