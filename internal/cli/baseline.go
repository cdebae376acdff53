package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func baselineCommand() *cobra.Command {
	var in inputs
	var out output
	var live auditing
	var prune bool
	command := &cobra.Command{
		Use:   "baseline [PATH...]",
		Short: "Accept the current findings, so that only new ones fail",
		Long: `Write the current findings to ` + config.BaselineName + `, beside the config. Later checks
count and hide them. Entries for files that are not read are kept.

An entry is removed if its file is deleted, or was read and no longer has the
finding. Entries for broken files, for stdin and for rules that are off are kept.
So is an entry that may depend on a second file, unless the whole project is read.
An entry that was made from stdin or -n hides its finding in any file.

The file is JSON, with "version": 1 and a sorted list of "findings", one on each
line. Each has a "file", a "name" and a "rule". "detail" tells two findings of one
rule apart, and "spans-files" marks a finding that depends on a second file. "file"
is empty for a note about the whole run, and is "<stdin>" for a name from stdin.

Two runs in one folder take turns, and keep each other's changes. On a network
file system, runs on different machines may not see each other's lock.

With -b or --cluster, the findings are those of audit. They are kept under the
cluster's id, apart from the entries of files and of other clusters.`,
		Example: "  topicvet baseline\n  topicvet baseline --prune\n  topicvet baseline -b HOST:9092",
		RunE: func(command *cobra.Command, paths []string) error {
			if prune && in.noBaseline {
				return usagef("--prune with --no-baseline would empty the baseline")
			}
			connects, err := live.wanted(command)
			if err != nil {
				return err
			}
			// The file is read here and not with the inputs, so that a later change to it can be noticed.
			path, afresh := in.baseline, in.noBaseline
			in.noBaseline = true
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			file, err := openBaseline(cmp.Or(path, in.project.Path(config.BaselineName)), afresh)
			if err != nil {
				return err
			}
			if prune && path != "" && !file.found.Exists {
				return fmt.Errorf("cannot read %s: there is no such file to prune", path)
			}
			if connects {
				found, err := live.audit(command.Context(), in.project, sources, options)
				if err != nil {
					return err
				}
				return writeBaseline(file, found.UpdateBaseline(file.old, prune), found.Notices, &out)
			}
			options.Baseline = file.old
			result, err := engine.Check(sources, options)
			if err != nil {
				return err
			}
			update := engine.Update{Prune: prune, Exists: func(file string) bool {
				_, err := os.Lstat(in.project.Path(file))
				return !errors.Is(err, fs.ErrNotExist)
			}}
			return writeBaseline(file, result.NewBaseline(update), result.Notices, &out)
		},
	}
	in.register(command, toRead|toJudge|withExisting|withConvention|withStrict)
	reword(command, "no-baseline", "write a new baseline, and keep none of the old entries")
	reword(command, "strict", "also accept the findings that only check --strict reports")
	live.register(command)
	live.acceptEnvironment(command)
	command.Flags().BoolVar(&prune, "prune", false, "only remove the entries whose findings are gone")
	out.register(command, "text", "json")
	return command
}

func writeBaseline(file *baselineFile, updated config.Baseline, notices []string, out *output) error {
	for _, text := range notices {
		notice("%s", text)
	}
	written, err := file.replace(updated)
	if err != nil {
		return err
	}
	path := file.found.Path
	added := 0
	for key := range updated {
		if _, known := file.old[key]; !known {
			added++
		}
	}
	removed := len(file.old) + added - len(updated)
	return out.print(func(p *report.Printer) {
		if out.isJSON() {
			p.Document(report.Field{Key: "path", Value: path}, report.Field{Key: "entries", Value: len(written)},
				report.Field{Key: "added", Value: added}, report.Field{Key: "removed", Value: removed})
		} else {
			p.Line("%s has %s: %s added, %s removed.", path, prose.Count(len(written), "entry"), prose.Number(added), prose.Number(removed))
		}
	})
}
