package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/release"
	"github.com/topicvet/topicvet/internal/source"
	"github.com/topicvet/topicvet/internal/source/decode"
)

// inputs is the flags that say what to read and how to judge it.
type inputs struct {
	names, existing []string
	column          string
	kafkaVersion    string

	usedStdin bool
}

func (in *inputs) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&in.names, "name", "n", nil, "a topic `NAME`, taken exactly as given (repeatable)")
	flags.StringVar(&in.column, "column", "", "`HEADING` or number of a spreadsheet's column of names")
	in.registerContext(command)
}

// registerContext adds the flags that say what names are judged against.
func (in *inputs) registerContext(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&in.existing, "existing", nil, "`FILE` of the topics that the cluster already has (repeatable)")
	flags.StringVar(&in.kafkaVersion, "kafka-version", "", "the cluster's version, `X.Y` (default: all known)")
}

func (in *inputs) options() (engine.Options, error) {
	var options engine.Options
	options.Source.Column = in.column
	var err error
	if options.KafkaVersion, err = release.Parse(in.kafkaVersion); err != nil {
		return options, usagef("--kafka-version: %w", err)
	}
	return options, nil
}

// resolve returns all that the arguments and flags name, and how to judge it.
func (in *inputs) resolve(paths []string) ([]source.Input, engine.Options, error) {
	options, err := in.options()
	if err != nil {
		return nil, options, err
	}
	if len(paths) == 0 && len(in.names) == 0 {
		paths = []string{"."}
	}
	var all []source.Input
	for i, path := range slices.Concat(paths, in.existing) {
		input, err := in.open(path)
		if errors.Is(err, fs.ErrNotExist) && i < len(paths) && looksLikeAName(path) {
			err = fmt.Errorf("%w\nTo check it as a topic name, write: -n %s", err, shellQuote(path))
		}
		if err != nil {
			return nil, options, err
		}
		input.Existing = i >= len(paths)
		all = append(all, input)
	}
	if len(in.names) > 0 {
		all = append(all, source.Input{Path: "<name>", Names: in.names})
	}
	return all, options, nil
}

func (in *inputs) open(path string) (source.Input, error) {
	if path == "-" {
		if in.usedStdin {
			return source.Input{}, usagef(`"-" is given twice, and stdin can be read only once`)
		}
		in.usedStdin = true
		if isTerminal(os.Stdin) {
			notice("reading from the terminal; end with Ctrl-D")
		}
		return source.Input{Path: "<stdin>", Content: os.Stdin, Virtual: true}, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return source.Input{}, fmt.Errorf("cannot read %s: %w", glyph.Visible(path), decode.Cause(err))
	}
	return source.Input{Path: filepath.ToSlash(filepath.Clean(path)), Content: file}, nil
}

var fileExtensions = []string{".txt", ".topics", ".csv", ".tsv", ".json", ".yaml", ".yml", ".properties", ".tf"}

func looksLikeAName(path string) bool {
	return !slices.Contains(fileExtensions, strings.ToLower(filepath.Ext(path))) &&
		!strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "./") && !strings.HasSuffix(path, "/")
}

func shellQuote(text string) string {
	if text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || strings.ContainsRune(" !\"#$&'()*;<>?[\\]^`", r) }) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
