package project

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/project/gitref"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// CheckSince checks what paths contain now, and keeps what is new since the branch left ref.
// exclude and others are the patterns and the other repositories that the search of now has left out.
func (p *Project) CheckSince(
	ref string, paths, exclude, others []string, now []read.Input, options engine.Options,
) (*engine.Result, error) {
	tree, err := gitref.Open(firstFolder(paths), ref)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	var result *engine.Result
	before, err := tree.Inputs(paths, p.earlierSearch(tree, exclude, others), now)
	if err == nil {
		options.EarlierBaseline = earlierBaseline(tree, options.Baseline)
		result, err = engine.CheckSince(shareExisting(before, now), now, options)
	} else {
		err = fmt.Errorf("--since: %w", err)
	}
	failure := tree.Close()
	if failure != nil {
		return nil, fmt.Errorf("--since: %w", failure)
	}
	return result, err
}

// earlierBaseline returns what the baseline's file contained. One that was missing or broken hid nothing.
func earlierBaseline(tree *gitref.Tree, now config.Baseline) config.Baseline {
	for _, entry := range now {
		place, err := tree.PlaceOf(entry.At.File.Path)
		if err != nil {
			return now // It is outside the repository, so the change does not touch it.
		}
		file, err := decode.Open(tree, place.Entry, place.Path, read.MaxListBytes)
		if err != nil {
			return nil
		}
		earlier, _ := config.ParseBaseline(file)
		return earlier
	}
	return nil
}

// firstFolder says where to look for the repository: at the first path, unless
// the working directory is the top of one that holds it.
func firstFolder(paths []string) string {
	if len(paths) == 0 {
		return "."
	}
	if _, err := os.Lstat(".git"); err == nil && filepath.IsLocal(paths[0]) {
		return "."
	}
	if IsFolder(paths[0]) {
		return paths[0]
	}
	return filepath.Dir(paths[0])
}

// shareExisting gives before what the cluster has now, which no commit changes.
func shareExisting(before, now []read.Input) []read.Input {
	var shared []read.Input
	listings := map[string]bool{}
	for i := range now {
		if now[i].Existing {
			now[i] = rereadable(now[i])
			shared, listings[now[i].Path] = append(shared, now[i]), true
		}
	}
	// As on disk, a search does not find a listing again.
	return append(shared, slices.DeleteFunc(before, func(input read.Input) bool { return input.Found && listings[input.Path] })...)
}

// rereadable keeps an input's content, as a pipe gives it only once.
func rereadable(input read.Input) read.Input {
	reader, open := input.Content, input.Open
	if reader == nil && open == nil {
		return input
	}
	content := sync.OnceValues(func() ([]byte, error) {
		if reader == nil {
			opened, err := open()
			if err != nil {
				return nil, err
			}
			defer func() { _ = opened.Close() }()
			reader = opened
		}
		return io.ReadAll(io.LimitReader(reader, read.MaxListBytes+1))
	})
	input.Content, input.Open = nil, func() (io.ReadCloser, error) {
		data, err := content()
		return io.NopCloser(bytes.NewReader(data)), err
	}
	return input
}
