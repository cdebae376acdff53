// Package topicvet tells you what a Kafka topic name will do before the topic
// exists: whether the broker accepts it, what it collides with, and whether you
// will regret it.
//
// [Check] reads its inputs as one namespace and returns what the topicvet
// command reports. It uses no network and no file but those that it is given,
// and is safe for concurrent use. For Kafka's own calculations on one name, see
// package [github.com/topicvet/topicvet/topic].
package topicvet

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

// Input is something to check. Make one with [Names], [File] or [Folder]. An Input can
// be used in any number of checks.
type Input struct {
	source  read.Input
	content []byte
	folder  fs.FS
}

// Names is topic names, taken exactly as given. Their locations have the path
// "<name>", and a line for each.
func Names(names ...string) Input {
	return Input{source: read.Input{Path: read.NamesPath, Names: names}}
}

// File is a file's content, in any format and encoding that the command reads.
// The path is for locations, and its extension is a hint at the format.
func File(path string, content []byte) Input {
	return Input{source: read.Input{Path: path}, content: append([]byte{}, content...)}
}

// Folder is a tree of files, searched as the command searches a folder, except
// that links are not followed. Locations have paths within it.
func Folder(tree fs.FS) Input { return Input{folder: tree} }

// sharedTree makes any fs.FS comparable, because readers group files by tree.
type sharedTree struct{ fs.FS }

func (in Input) sources(search *walk.Search) ([]read.Input, error) {
	if in.folder == nil {
		if in.content != nil {
			in.source.Content = bytes.NewReader(in.content)
		}
		return []read.Input{in.source}, nil
	}
	found, err := search.Folder(format.Place{Tree: &sharedTree{in.folder}, Entry: ".", Path: "."})
	for i := range found {
		found[i].Existing = in.source.Existing
	}
	return found, err
}

// Existing marks an input as what the cluster already has. Its names are
// reported only as the other half of a problem.
func (in Input) Existing() Input {
	in.source.Existing = true
	return in
}

// Options are the choices of one check. The zero value is the default.
type Options struct {
	// KafkaVersion is the cluster's version, such as "4.1". If it is empty, an
	// error is what is wrong on every version from 3.9.
	KafkaVersion string
	// Config is the content of a .topicvet.yaml, and Baseline that of a baseline.
	// Their paths are taken to start where the inputs' paths do. Neither is
	// looked for in a [Folder].
	Config, Baseline []byte
	// ConfigFiles has the files that Config extends, by their paths from the config's
	// folder. If it is nil, they are looked for in each [Folder] and [File].
	ConfigFiles fs.FS
	// Convention names a preset, which replaces the config's conventions.
	Convention string
	// Column is the heading or number of a spreadsheet's column of names. It is
	// needed only when the headings do not show which column that is.
	Column string
	// Exclude leaves paths out of a [Folder]. The patterns are as in .gitignore.
	Exclude []string
	// Strict reports every topic that is used and not declared.
	Strict bool
}

// Check judges the names in inputs. What is wrong with a name is a [Finding];
// the error is for options or inputs that cannot be read.
func Check(options Options, inputs ...Input) (*Report, error) {
	settings, err := engine.NewOptions(engine.Choices{
		KafkaVersion: options.KafkaVersion, Convention: options.Convention, Config: options.Config, Baseline: options.Baseline,
		OpenExtended: func(path string) (*inventory.File, error) { return openExtended(path, options.ConfigFiles, inputs) },
	})
	if err != nil {
		return nil, err
	}
	settings.Source.Column = options.Column
	settings.Strict = options.Strict
	var sources []read.Input
	for _, in := range inputs {
		if in.content != nil && settings.Config.Extends(in.source.Path) {
			continue
		}
		excluded := walk.Excluding(slices.Concat(settings.Config.Exclude, options.Exclude))
		search := &walk.Search{Excluded: func(path string, isFolder bool) bool {
			return excluded(path, isFolder) || settings.Config.Extends(path)
		}}
		search.Wanted = read.WantedBy(settings.Config.Extractors)
		found, err := in.sources(search)
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	result, err := engine.Check(sources, settings)
	if err != nil {
		return nil, err
	}
	return newReport(result), nil
}

func openExtended(path string, files fs.FS, inputs []Input) (*inventory.File, error) {
	if !fs.ValidPath(path) {
		return nil, errors.New("it is outside the config's folder, and the library reads only the files that it is given")
	}
	if files != nil {
		return decode.Open(files, path, path, read.MaxListBytes)
	}
	for _, in := range inputs {
		if in.content != nil && in.source.Path == path {
			return decode.Read(path, bytes.NewReader(in.content), read.MaxListBytes)
		}
		if in.folder != nil {
			if info, err := fs.Lstat(in.folder, path); err == nil && info.Mode().IsRegular() {
				return decode.Open(in.folder, path, path, read.MaxListBytes)
			}
		}
	}
	return nil, errors.New("no input has that file, and Options.ConfigFiles is not set")
}
