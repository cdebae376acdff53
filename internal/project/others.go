package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/published"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/support/parallel"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// ReadOthers returns the names of other repositories. A path is a list that one has published, a folder
// of such lists, or a checkout. A checkout is read by its own config, and without the paths in own.
func ReadOthers(paths, own []string) (names []inventory.Name, notices []string, err error) {
	var lists []listFile
	var parts [][]inventory.Name
	for _, path := range paths {
		if !IsFolder(path) {
			lists = append(lists, listFile{path: path, required: true})
			continue
		}
		found, isOnlyLists, err := listsIn(path)
		if err != nil {
			return nil, nil, err
		}
		lists = append(lists, found...)
		if isOnlyLists {
			continue
		}
		part, notice, err := readCheckout(path, own)
		if err != nil {
			return nil, nil, err
		}
		parts = append(parts, part)
		if notice != "" {
			notices = append(notices, notice)
		}
	}
	parallel.Each(len(lists), func(i int) { lists[i].read() })
	ownName := checkoutName(own)
	for _, list := range lists {
		switch {
		case list.failure != nil:
			return nil, nil, list.failure
		case len(list.names) > 0 && list.names[0].File.Repository == ownName:
			// It still has the declarations and writes that a change removes, and would hide their removal.
			notices = append(notices, fmt.Sprintf("--with leaves out %s, as it is the list of this repository.", list.path))
		default:
			parts = append(parts, list.names)
		}
	}
	names = slices.Concat(parts...)
	if len(names) == 0 {
		notices = append(notices, "--with found no names.")
	}
	return names, notices, nil
}

type listFile struct {
	path string
	// required is false for JSON that may be anything else.
	required bool
	names    []inventory.Name
	failure  error
}

func (l *listFile) read() {
	file, err := ReadFile(l.path)
	switch {
	case err != nil && l.required:
		l.failure = err
	case err == nil && (l.required || published.Resembles(file.Text)):
		l.names, err = published.Read(file)
		if err != nil {
			l.failure = fmt.Errorf("cannot read %s: %w", l.path, err)
		}
	}
}

// listsIn returns the JSON files at the top of a folder. If it has nothing else, and one is a list, all must be.
func listsIn(folder string) (lists []listFile, isOnlyLists bool, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, false, fmt.Errorf("cannot read %s: %w", folder, decode.Cause(err))
	}
	isOnlyJSON := true
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), strings.HasSuffix(name, ".md"):
		case strings.HasSuffix(name, ".json") && entry.Type().IsRegular():
			lists = append(lists, listFile{path: filepath.Join(folder, name)})
		default:
			isOnlyJSON = false
		}
	}
	isOnlyLists = isOnlyJSON && slices.ContainsFunc(lists, func(list listFile) bool {
		file, err := ReadFile(list.path)
		return err == nil && published.Resembles(file.Text)
	})
	for i := range lists {
		lists[i].required = isOnlyLists
	}
	return lists, isOnlyLists, nil
}

func readCheckout(folder string, own []string) (names []inventory.Name, notice string, err error) {
	other := &Project{Folder: folder, Config: &config.Config{}}
	if found := FindConfig(absolute(folder)); found != "" && filepath.Dir(found) == "." {
		other, err = Open(filepath.Join(folder, found))
		if err != nil {
			return nil, "", err
		}
	}
	inputs, err := Inputs(folder, Without(other.Search(nil), own), false)
	if err != nil {
		return nil, "", err
	}
	inv, err := engine.Load(inputs, engine.Options{Config: other.Config})
	if err != nil {
		return nil, "", err
	}
	if count := len(inv.Unchecked) + len(inv.Unreadable); count > 0 {
		notice = fmt.Sprintf("%s could not be worked out in %s, so it may use more topics.", prose.Count(count, "value"), folder)
	}
	return asForeign(inv.Names, filepath.ToSlash(filepath.Clean(folder))), notice, nil
}

// asForeign gives a checkout's names what its published list would say of them.
// Its environments mean nothing here, and its tests use no real cluster.
func asForeign(names []inventory.Name, folder string) []inventory.Name {
	names = slices.DeleteFunc(names, func(n inventory.Name) bool {
		return inventory.IsTestPath(strings.TrimPrefix(n.File.Path, folder+"/"))
	})
	repository := RepositoryName([]string{folder})
	for i := range names {
		n := &names[i]
		n.File.Repository = repository
		if n.Facts != nil {
			facts := *n.Facts
			facts.Cluster = inventory.Cluster{Scheme: facts.Cluster.Scheme, ID: facts.Cluster.ID}
			n.Facts = &facts
		}
	}
	return names
}

// RepositoryName returns the name of the first path if it is a folder, and otherwise that of the working directory.
func RepositoryName(paths []string) string {
	if len(paths) > 0 && IsFolder(paths[0]) {
		return filepath.Base(absolute(paths[0]))
	}
	return filepath.Base(absolute("."))
}

// checkoutName returns the folder name of the Git checkout that contains the first path, or "".
func checkoutName(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	for folder := absolute(paths[0]); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return filepath.Base(folder)
		}
	}
	return ""
}

// Without makes a search leave out some files and folders.
func Without(search *walk.Search, paths []string) *walk.Search {
	if len(paths) == 0 {
		return search
	}
	working, left := absolute("."), map[string]bool{}
	for _, path := range paths {
		left[absolute(path)] = true
	}
	excluded := search.Excluded
	search.Excluded = func(path string, isFolder bool) bool {
		return left[filepath.Join(working, path)] || left[filepath.FromSlash(path)] || excluded(path, isFolder)
	}
	return search
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // Without a working directory, the project could not have been opened.
	return cmp.Or(whole, path)
}
