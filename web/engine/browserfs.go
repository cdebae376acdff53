//go:build js && wasm && !light

package main

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall/js"
	"time"
)

// A node is a file or a folder that the browser has. It is its own fs.FileInfo.
// A folder is listed only when the engine looks into it, and a file is read only when the engine reads it.
type node struct {
	host js.Value
	path string
	// file is a File, or null if the browser refuses it.
	file js.Value
	// children is nil for a file. They are sorted by name.
	children func() ([]*node, error)
}

func (n *node) Name() string       { return path.Base(n.path) }
func (n *node) IsDir() bool        { return n.children != nil }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) Size() int64 {
	if !n.file.Truthy() {
		return 0
	}
	return int64(n.file.Get("size").Float())
}

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

func newFolder(host js.Value, name string) *node {
	folder := &node{host: host, path: name}
	folder.children = sync.OnceValues(folder.list)
	return folder
}

func (n *node) list() ([]*node, error) {
	answers := make(chan js.Value, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answers <- args[0]
		return nil
	})
	defer receive.Release()
	n.host.Call("list", n.path, receive)
	listed := <-answers
	if listed.IsNull() {
		return nil, errUnreadable
	}
	children := make([]*node, listed.Length())
	for i := range children {
		item := listed.Index(i)
		name := path.Join(n.path, item.Get("name").String())
		if item.Get("isFolder").Bool() {
			children[i] = newFolder(n.host, name)
		} else {
			children[i] = &node{host: n.host, path: name, file: item.Get("file")}
		}
	}
	slices.SortFunc(children, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	return children, nil
}

var errUnreadable = errors.New("the browser is not allowed to read it, or it has changed since it was chosen")

func (n *node) ReadAt(into []byte, offset int64) (int, error) {
	data := n.host.Call("read", n.file, offset, len(into))
	if data.IsNull() {
		return 0, errUnreadable
	}
	count := js.CopyBytesToGo(into, data)
	if count < len(into) {
		return count, io.EOF
	}
	return count, nil
}

// browserFS is the folder that the user has dropped or chosen.
type browserFS struct{ top *node }

func newBrowserFS(host js.Value) browserFS { return browserFS{newFolder(host, ".")} }

func (b browserFS) find(name string) (*node, error) {
	if name == "." {
		return b.top, nil
	}
	parent, err := b.find(path.Dir(name))
	if err != nil {
		return nil, err
	}
	if !parent.IsDir() {
		return nil, fs.ErrNotExist
	}
	children, err := parent.children()
	if err != nil {
		return nil, err
	}
	i, found := slices.BinarySearchFunc(children, name, func(n *node, name string) int { return strings.Compare(n.path, name) })
	if !found {
		return nil, fs.ErrNotExist
	}
	return children[i], nil
}

func (b browserFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it leads out of the tree")}
	}
	found, err := b.find(name)
	if err == nil && !found.IsDir() && found.file.IsNull() {
		err = errUnreadable
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	if found.IsDir() {
		return &openFolder{node: found}, nil
	}
	return openFile{io.NewSectionReader(found, 0, found.Size()), found}, nil
}

type openFile struct {
	*io.SectionReader
	info *node
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openFile) Close() error               { return nil }

type openFolder struct {
	node *node
	// given counts the entries that ReadDir has returned.
	given int
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *openFolder) Close() error               { return nil }
func (f *openFolder) Read([]byte) (int, error)   { return 0, errors.New("is a directory") }

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	children, err := f.node.children()
	if err != nil {
		return nil, err
	}
	children = children[f.given:]
	if count > 0 && len(children) == 0 {
		return nil, io.EOF
	}
	if count > 0 {
		children = children[:min(count, len(children))]
	}
	f.given += len(children)
	entries := make([]fs.DirEntry, len(children))
	for i, child := range children {
		entries[i] = fs.FileInfoToDirEntry(child)
	}
	return entries, nil
}
