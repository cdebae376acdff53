package gitref

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/support/parallel"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Tree is the files of one commit, as an [fs.FS] that no link can leave.
type Tree struct {
	root         string
	nodes        map[string]*node
	repositories []*repository
	// origins has, for each file that Git sees as moved, where it was.
	origins map[string]string

	mutex   sync.Mutex
	failure error
}

// Open returns the tree at the merge base of ref and HEAD, in the repository
// that holds folder. The caller must close it.
func Open(folder, ref string) (*Tree, error) {
	repo, err := findRepository(folder)
	if err != nil {
		return nil, err
	}
	base, err := repo.mergeBase(ref)
	if err != nil {
		return nil, err
	}
	t := &Tree{root: repo.folder, nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir}}, origins: map[string]string{}}
	t.add(".git/info/exclude", &node{onDisk: true})
	return t, t.mount(".", repo, base)
}

// Close ends the git processes. It reports a file that Git could not give,
// which a reader may have passed over.
func (t *Tree) Close() error {
	for _, repo := range t.repositories {
		repo.close()
	}
	return t.failure
}

// mount adds a commit's files under a folder.
func (t *Tree) mount(folder string, repo *repository, commit string) error {
	t.repositories = append(t.repositories, repo)
	commands := [][]string{
		{"ls-tree", "-r", "-z", commit},
		{"diff-index", "-z", "--name-status", "-M", "--ignore-submodules", commit, "--"},
		{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"},
	}
	outputs, failures := make([][]string, len(commands)), make([]error, len(commands))
	parallel.Each(len(commands), func(i int) { outputs[i], failures[i] = repo.records(commands[i]...) })
	if err := errors.Join(failures...); err != nil {
		return err
	}
	files, changes, ignored := outputs[0], outputs[1], outputs[2]
	for _, record := range files {
		if err := t.addRecord(folder, repo, record); err != nil {
			return err
		}
	}
	t.markChanges(folder, changes)
	// A file such as terraform.tfvars is in no commit, and names depend on it.
	for _, name := range ignored {
		if !strings.HasSuffix(name, "/") {
			t.add(path.Join(folder, name), &node{onDisk: true})
		}
	}
	return nil
}

// addRecord takes "MODE TYPE OBJECT<tab>PATH".
func (t *Tree) addRecord(folder string, repo *repository, record string) error {
	about, name, _ := strings.Cut(record, "\t")
	if !fs.ValidPath(name) {
		return nil
	}
	entry, object := path.Join(folder, name), about[strings.LastIndexByte(about, ' ')+1:]
	switch mode, _, _ := strings.Cut(about, " "); mode {
	case "120000":
		t.add(entry, &node{mode: fs.ModeSymlink, repository: repo, object: object})
	case "160000":
		if submodule := t.Path(entry); isCheckedOut(submodule) {
			if err := t.mount(entry, &repository{folder: submodule, foreign: true}, object); err != nil {
				return fmt.Errorf("cannot read the submodule %s as it was (fetch its history): %w", glyph.Quote(entry), err)
			}
		}
	default:
		t.add(entry, &node{repository: repo, object: object, onDisk: true})
	}
	return nil
}

// markChanges takes a status and a path, or for a move a status and two paths.
func (t *Tree) markChanges(folder string, records []string) {
	for len(records) >= 2 {
		status, entry := records[0], path.Join(folder, records[1])
		records = records[2:]
		if n := t.nodes[entry]; n != nil {
			n.onDisk = false
		}
		if status[0] == 'R' && len(records) > 0 {
			t.origins[path.Join(folder, records[0])] = entry
			records = records[1:]
		}
	}
}

// add puts a node in its folder, unless something else is in the way.
func (t *Tree) add(entry string, n *node) {
	if t.nodes[entry] != nil {
		return
	}
	folder := path.Dir(entry)
	if t.nodes[folder] == nil {
		t.add(folder, &node{mode: fs.ModeDir})
	}
	if parent := t.nodes[folder]; parent != nil && parent.IsDir() {
		n.name, t.nodes[entry] = path.Base(entry), n
		parent.children = append(parent.children, n)
	}
}

// Tracks reports whether the commit has a file. A folder always counts, so that a search asks about its files.
func (t *Tree) Tracks(entry string) bool {
	n := t.nodes[entry]
	return n != nil && (n.repository != nil || n.IsDir())
}

// Path returns where an entry is on disk today.
func (t *Tree) Path(entry string) string { return filepath.Join(t.root, filepath.FromSlash(entry)) }
