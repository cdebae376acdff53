package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// inputs is the flags that say what to read and how to judge it.
type inputs struct {
	names, existing, exclude []string
	with                     []string
	column                   string
	kafkaVersion             string
	preset, config, baseline string
	noBaseline, strict       bool

	project   *project.Project
	usedStdin bool
}

func (in *inputs) options() (engine.Options, error) {
	var options engine.Options
	options.Source.Column, options.Strict = in.column, in.strict
	var err error
	options.KafkaVersion, err = release.Parse(in.kafkaVersion)
	if err != nil {
		return options, usagef("--kafka-version: %w", err)
	}
	in.project, err = project.Open(in.config)
	if err != nil {
		return options, err
	}
	options.Config = in.project.Config
	if in.preset != "" {
		options.Config, err = options.Config.WithPreset(in.preset)
		if err != nil {
			return options, usagef("--convention: %w", err)
		}
	}
	if !in.noBaseline {
		options.Baseline, err = in.project.Baseline(in.baseline)
	}
	return options, err
}

// orDefault returns the paths to read: the working directory, if there is no path and no name.
func (in *inputs) orDefault(paths []string) []string {
	if len(paths) == 0 && len(in.names) == 0 {
		return []string{"."}
	}
	return paths
}

// resolve returns all that the arguments and flags name, and how to judge it.
func (in *inputs) resolve(paths []string) ([]read.Input, engine.Options, error) {
	options, err := in.options()
	if err != nil {
		return nil, options, err
	}
	// Files come before folders, so that a search does not find them again.
	paths = slices.Clone(in.orDefault(paths))
	slices.SortStableFunc(paths, func(a, b string) int { return folderRank(a) - folderRank(b) })
	options.WholeProject = len(in.exclude) == 0 && in.project.IsAmong(paths)
	if len(in.with) > 0 {
		options.With, options.Notices, err = project.ReadOthers(in.with, paths)
		if err != nil {
			return nil, options, fmt.Errorf("--with: %w", err)
		}
	}
	search := project.Without(in.project.Search(in.exclude), in.with)
	var all []read.Input
	for i, path := range slices.Concat(in.existing, paths) {
		existing := i < len(in.existing)
		found, err := in.open(path, search, existing)
		if errors.Is(err, fs.ErrNotExist) && !existing && looksLikeAName(path) {
			err = fmt.Errorf("%w\nTo check it as a topic name, write: -n %s", err, glyph.ShellQuote(path))
		}
		if err != nil {
			return nil, options, err
		}
		all = append(all, found...)
	}
	if len(in.names) > 0 {
		all = append(all, read.Input{Path: read.NamesPath, Names: in.names})
	}
	showProgress(all)
	return all, options, nil
}

func folderRank(path string) int {
	if project.IsFolder(path) {
		return 1
	}
	return 0
}

// open returns stdin, a file, or the files of a folder.
func (in *inputs) open(path string, search *walk.Search, existing bool) ([]read.Input, error) {
	if path == "-" {
		if in.usedStdin {
			return nil, usagef(`"-" is given twice, and stdin can be read only once`)
		}
		in.usedStdin = true
		if isTerminal(os.Stdin) {
			notice("reading from the terminal; end with Ctrl-D")
		}
		return []read.Input{{Path: "<stdin>", Content: os.Stdin, Virtual: true, Existing: existing}}, nil
	}
	found, err := project.Inputs(path, search, slices.Contains(in.existing, path))
	for i := range found {
		found[i].Existing = existing
	}
	return found, err
}

var fileExtensions = []string{".txt", ".topics", ".csv", ".tsv", ".json", ".yaml", ".yml", ".properties", ".tf"}

func looksLikeAName(path string) bool {
	return !slices.Contains(fileExtensions, strings.ToLower(filepath.Ext(path))) &&
		!strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "./") && !strings.HasSuffix(path, "/")
}
