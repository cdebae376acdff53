// Package project finds and opens the user's files on disk: the config, the baseline,
// the inputs, and their earlier state in Git.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// A Project is the folder that contains the user's config and baseline.
type Project struct {
	// Folder is a path from the working directory.
	Folder string
	Config *config.Config
}

// Open reads the config at path, or else the nearest one from the
// working directory up. With none, the project is the working directory.
func Open(path string) (*Project, error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	if path == "" {
		path = FindConfig(working)
	}
	p := &Project{Folder: ".", Config: &config.Config{}}
	if path != "" {
		file, err := ReadFile(path)
		if err != nil {
			return nil, err
		}
		p.Config, err = config.Load(file, readExtended)
		if err != nil {
			return nil, err
		}
		p.Folder = filepath.Dir(path)
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(working, path)
	}
	root := absolute(p.Folder)
	p.Config.Rebase = func(path string) string {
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

// readExtended refuses a pipe or a device, for which a run could wait forever.
func readExtended(path string) (*inventory.File, error) {
	if err := atomicfile.CheckRegular(path); err != nil {
		return nil, err
	}
	return decode.Open(os.DirFS(filepath.Dir(path)), filepath.Base(path), path, read.MaxListBytes)
}

// FindConfig returns the path from a folder to the nearest config in it or above it, or "".
func FindConfig(working string) string {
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

// Path returns where a path from the project's folder is.
func (p *Project) Path(relative string) string {
	if filepath.IsAbs(relative) {
		return relative
	}
	return filepath.Join(p.Folder, relative)
}

// Baseline reads the baseline at path, or else the project's own if it has one.
func (p *Project) Baseline(path string) (config.Baseline, error) {
	asked := path != ""
	if !asked {
		path = p.Path(config.BaselineName)
	}
	file, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && !asked {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return config.ParseBaseline(file)
}

// ReadFile reads a text file that the user has named, which may be a pipe. A
// file that is found by its name may not, as nobody would be writing to it.
func ReadFile(path string) (*inventory.File, error) {
	if name := filepath.Base(path); name == config.BaselineName || slices.Contains(config.FileNames, name) {
		if err := atomicfile.CheckRegular(path); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
	}
	opened, err := os.Open(path)
	if err == nil {
		defer opened.Close()
		var file *inventory.File
		file, err = decode.Read(filepath.ToSlash(path), opened, read.MaxListBytes)
		if err == nil {
			return file, nil
		}
	}
	return nil, fmt.Errorf("cannot read %s: %w", path, decode.Cause(err))
}

// CommandConfigOf returns the path of a cluster's client properties, or "". The cluster may be nil.
func (p *Project) CommandConfigOf(named *config.Cluster) string {
	if named == nil || named.CommandConfig == "" {
		return ""
	}
	return p.Path(named.CommandConfig)
}

// IsAmong reports whether one of the paths is the project's folder.
func (p *Project) IsAmong(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return p.Config.Relative(filepath.Clean(path)) == "." })
}
