package walk

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/topicvet/topicvet/internal/read/format"
)

// maxIndexBytes is enough for about two million files.
const maxIndexBytes = 256 << 20

// trackedUnder returns a test for what the repository at a folder tracks. The index is read when the test is first used.
func trackedUnder(top format.Place) func(entry string) bool {
	if commit, ok := top.Tree.(interface{ Tracks(entry string) bool }); ok {
		return commit.Tracks
	}
	tracked := sync.OnceValue(func() map[string]bool {
		entries := map[string]bool{}
		for _, file := range indexOf(top) {
			for entry := path.Join(top.Entry, file.Name); !entries[entry]; entry = path.Dir(entry) {
				entries[entry] = true
			}
		}
		return entries
	})
	return func(entry string) bool { return tracked()[entry] }
}

// CheckedOut returns the files and the symbolic links that Git has put in the repository at a folder.
func CheckedOut(top format.Place) (files, links []string) {
	for _, file := range indexOf(top) {
		switch {
		case file.SkipWorktree || file.Mode == filemode.Submodule:
		case file.Mode == filemode.Symlink:
			links = append(links, file.Name)
		default:
			files = append(files, file.Name)
		}
	}
	return files, links
}

// indexOf returns nothing if there is no index.
func indexOf(top format.Place) []*index.Entry {
	file, err := openIndex(top)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxIndexBytes))
	if err != nil {
		return nil
	}
	var decoded index.Index
	_ = index.NewDecoder(bytes.NewReader(data)).Decode(&decoded) // The entries come before any extension that is not known.
	return decoded.Entries
}

// openIndex also finds the index of a submodule or of a linked work tree, whose .git is a file that says where it is.
func openIndex(top format.Place) (fs.File, error) {
	pointer, err := top.Join(".git").Open()
	if err != nil {
		return top.Tree.Open(path.Join(top.Entry, ".git/index"))
	}
	folder := strings.TrimSpace(strings.TrimPrefix(pointer.Text, "gitdir:"))
	disk, isDisk := top.Tree.(Disk)
	if !isDisk {
		return top.Tree.Open(path.Join(top.Entry, folder, "index"))
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(disk.Path(top.Entry), folder)
	}
	folder, err = realPath(folder)
	if err != nil {
		return nil, err
	}
	return Disk{folder}.Open("index")
}
