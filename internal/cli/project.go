package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// A project is the folder that holds the user's config and baseline.
type project struct {
	// folder is a path from the working directory.
	folder string
	config *config.Config
}

// openProject reads the config at path, or else the nearest one from the
// working directory up. With none, the project is the working directory.
func openProject(path string) (*project, error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	if path == "" {
		path = findConfig(working)
	}
	p := &project{folder: ".", config: &config.Config{}}
	if path != "" {
		file, err := readFile(path)
		if err != nil {
			return nil, err
		}
		if p.config, err = config.Parse(file); err != nil {
			return nil, err
		}
		p.folder = filepath.Dir(path)
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(working, path)
	}
	root := absolute(p.folder)
	p.config.Rebase = func(path string) string {
		if root == working && filepath.IsLocal(path) {
			return path
		}
		if relative, err := filepath.Rel(root, absolute(path)); err == nil && path[0] != '<' {
			return filepath.ToSlash(relative)
		}
		return path
	}
	return p, nil
}

func findConfig(working string) string {
	for folder := working; ; folder = filepath.Dir(folder) {
		for _, name := range config.FileNames {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				path, _ := filepath.Rel(working, filepath.Join(folder, name))
				return path
			}
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

// path returns where a path from the project's folder is.
func (p *project) path(relative string) string {
	if filepath.IsAbs(relative) {
		return relative
	}
	return filepath.Join(p.folder, relative)
}

// baseline reads the baseline at path, or else the project's own if it has one.
func (p *project) baseline(path string) (config.Baseline, error) {
	asked := path != ""
	if !asked {
		path = p.path(config.BaselineName)
	}
	file, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) && !asked {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return config.ParseBaseline(file)
}

func readFile(path string) (*inventory.File, error) {
	opened, err := os.Open(path)
	if err == nil {
		defer opened.Close()
		var file *inventory.File
		if file, err = decode.Read(filepath.ToSlash(path), opened, read.MaxListBytes); err == nil {
			return file, nil
		}
	}
	return nil, fmt.Errorf("cannot read %s: %w", path, decode.Cause(err))
}
