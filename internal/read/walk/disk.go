package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	errOutside   = errors.New("it leads out of the tree")
	errIrregular = errors.New("it is not a regular file")
)

// Disk is a folder on disk, which no path or link can leave. Unlike os.Root it
// takes an absolute link that stays inside.
type Disk struct{ root string }

// TreeOf returns the tree that a path on disk belongs to, and the path's entry
// in it. The tree is the enclosing Git repository, else the working directory
// if the path is under it, else the path's own folder.
func TreeOf(path string, isFolder bool) (Disk, string, error) {
	folder, base := path, "."
	if !isFolder {
		folder, base = filepath.Dir(path), filepath.Base(path)
	}
	folder, err := realPath(folder)
	if err != nil {
		return Disk{}, "", err
	}
	disk := Disk{repositoryOf(folder)}
	if disk.root == "" {
		disk.root, _ = realPath(".")
	}
	entry, err := disk.entry(filepath.Join(folder, base))
	if err != nil {
		return Disk{folder}, base, nil
	}
	return disk, entry, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func repositoryOf(folder string) string {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}

func (d Disk) entry(absolute string) (string, error) {
	relative, err := filepath.Rel(d.root, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return "", errOutside
	}
	return filepath.ToSlash(relative), nil
}

// Path returns where an entry is on disk.
func (d Disk) Path(entry string) string { return filepath.Join(d.root, filepath.FromSlash(entry)) }

// Resolve returns the entry that name stands for once all links are followed.
func (d Disk) Resolve(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", errOutside
	}
	target, err := filepath.EvalSymlinks(d.Path(name))
	if err != nil {
		return "", err
	}
	return d.entry(target)
}

// Open opens a regular file or a folder. Opening a pipe would wait for ever.
func (d Disk) Open(name string) (fs.File, error) {
	entry, err := d.Resolve(name)
	if err == nil {
		var info fs.FileInfo
		info, err = os.Stat(d.Path(entry))
		if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			err = errIrregular
		}
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openOnDisk(d.Path(entry))
}

// openOnDisk asks for a file that does not block, which saves the four system calls with which os.Open tries to make it so.
func openOnDisk(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|noBlocking, 0) }

// ReadDir lists a folder, with fewer system calls than Open needs.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	entry, err := d.Resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.ReadDir(d.Path(entry))
}

// Stat describes what name stands for, without opening it.
func (d Disk) Stat(name string) (fs.FileInfo, error) {
	entry, err := d.Resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return os.Stat(d.Path(entry))
}
