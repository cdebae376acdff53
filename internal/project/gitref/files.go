package gitref

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// node is a file, link or folder. It is its own [fs.FileInfo], without a size.
type node struct {
	name     string
	mode     fs.FileMode
	children []*node
	// repository is nil for a file that Git ignores.
	repository *repository
	object     string
	// onDisk marks a file that has not changed. The disk gives it faster than
	// Git does, and with Git's filters applied.
	onDisk bool
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return 0 }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

type openFile struct {
	io.Reader
	node   *node
	unread []fs.DirEntry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *openFile) Close() error               { return nil }

// Read fails on a folder, as it does on disk. Readers rely on that to tell a folder from a file.
func (f *openFile) Read(into []byte) (int, error) {
	if f.node.IsDir() {
		return 0, errors.New("it is a folder")
	}
	return f.Reader.Read(into)
}

func (f *openFile) ReadDir(count int) ([]fs.DirEntry, error) {
	switch {
	case !f.node.IsDir():
		return nil, errors.New("it is not a folder")
	case count <= 0:
		count = len(f.unread)
	case len(f.unread) == 0:
		return nil, io.EOF
	}
	entries := f.unread[:min(count, len(f.unread))]
	f.unread = f.unread[len(entries):]
	return entries, nil
}

// Open opens a file or a folder, following links.
func (t *Tree) Open(name string) (fs.File, error) {
	entry, err := t.Resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	n := t.nodes[entry]
	if n.IsDir() {
		folder := &openFile{node: n}
		for _, child := range n.children {
			folder.unread = append(folder.unread, fs.FileInfoToDirEntry(child))
		}
		return folder, nil
	}
	if n.onDisk {
		// A sparse checkout lacks some files, and an ignored one may be anything.
		if info, err := os.Lstat(t.Path(entry)); err == nil && info.Mode().IsRegular() {
			return os.Open(t.Path(entry))
		} else if n.repository == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	content, err := t.content(entry)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{Reader: bytes.NewReader(content), node: n}, nil
}

func (t *Tree) content(entry string) ([]byte, error) {
	n := t.nodes[entry]
	content, err := n.repository.blob(n.object)
	if _, tooLarge := errors.AsType[decode.TooLargeError](err); err != nil && !tooLarge {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.failure = fmt.Errorf("cannot read %s as it was: %w", glyph.Quote(entry), err)
	}
	return content, err
}

const maxLinks = 255

// Resolve returns the entry that name stands for once all links are followed.
func (t *Tree) Resolve(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", fs.ErrNotExist
	}
	entry, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(entry, rest[0])
		rest = rest[1:]
		n := t.nodes[next]
		if n == nil || links > maxLinks {
			return "", fs.ErrNotExist
		}
		if n.mode != fs.ModeSymlink {
			entry = next
			continue
		}
		links++
		content, err := t.content(next)
		target := string(content)
		if err == nil && filepath.IsAbs(target) {
			entry = "."
			target, err = filepath.Rel(t.root, target)
		}
		if err != nil {
			return "", fs.ErrNotExist
		}
		rest = slices.Concat(strings.Split(filepath.ToSlash(target), "/"), rest)
	}
	return entry, nil
}
