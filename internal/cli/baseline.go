package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/atomicfile"
	"github.com/topicvet/topicvet/internal/config"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/prose"
	"github.com/topicvet/topicvet/internal/report"
)

func baselineCommand() *cobra.Command {
	var in inputs
	var out output
	var prune bool
	command := &cobra.Command{
		Use:   "baseline [PATH...]",
		Short: "Accept today's findings, so that only new ones fail",
		Long: `Write today's findings to ` + config.BaselineName + `, beside the config. Later checks
count and hide them. Entries for files that are not read are kept.`,
		Example: "  topicvet baseline\n  topicvet baseline --prune",
		RunE: func(_ *cobra.Command, paths []string) error {
			if prune && in.noBaseline {
				return usagef("--prune with --no-baseline would empty the baseline")
			}
			path := in.baseline
			if _, err := os.Stat(path); path != "" && !prune && errors.Is(err, fs.ErrNotExist) {
				in.baseline, in.noBaseline = "", true
			}
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			result, err := engine.Check(sources, options)
			if err != nil {
				return err
			}
			for _, text := range result.Notices {
				notice("%s", text)
			}
			update := engine.Update{Prune: prune, Whole: readsWholeProject(&in, paths), Exists: func(file string) bool {
				_, err := os.Lstat(in.project.path(file))
				return !errors.Is(err, fs.ErrNotExist)
			}}
			return writeBaseline(cmp.Or(path, in.project.path(config.BaselineName)), result, update, &out)
		},
	}
	in.register(command)
	in.registerStrict(command)
	command.Flags().BoolVar(&prune, "prune", false, "only remove the entries whose findings are gone")
	out.register(command, "text", "json")
	return command
}

func readsWholeProject(in *inputs, paths []string) bool {
	if len(paths) == 0 && len(in.names) == 0 {
		paths = []string{"."}
	}
	return len(in.exclude) == 0 && slices.ContainsFunc(paths, func(path string) bool {
		return in.project.config.Relative(filepath.Clean(path)) == "."
	})
}

func writeBaseline(path string, result *engine.Result, update engine.Update, out *output) error {
	updated := result.NewBaseline(update)
	if err := atomicfile.Write(path, updated.Bytes()); err != nil {
		return err
	}
	added := 0
	for key := range updated {
		if _, old := result.Options.Baseline[key]; !old {
			added++
		}
	}
	removed := len(result.Options.Baseline) + added - len(updated)
	return out.print(func(p *report.Printer) {
		if out.isJSON() {
			p.Document(report.Field{Key: "path", Value: path}, report.Field{Key: "entries", Value: len(updated)},
				report.Field{Key: "added", Value: added}, report.Field{Key: "removed", Value: removed})
		} else {
			p.Line("%s has %s: %s added, %s removed.", path, prose.Count(len(updated), "entry"), prose.Number(added), prose.Number(removed))
		}
	})
}
