package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"time"
)

// eachFile visits a folder's files in order. Only the program is executable.
func eachFile(folder string, visit func(name string, mode fs.FileMode, content []byte) error) error {
	tree := os.DirFS(folder)
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		if name == "topicvet" || name == "topicvet.exe" {
			return visit(name, 0o755, content)
		}
		return visit(name, 0o644, content)
	})
}

// tarball packs a folder under the name top. Like zipped, it records no owner
// and one time, so that a commit always gives the same bytes.
func tarball(top, folder string, at time.Time) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	err := eachFile(folder, func(name string, mode fs.FileMode, content []byte) error {
		if err := writer.WriteHeader(&tar.Header{Name: path.Join(top, name), Mode: int64(mode), Size: int64(len(content)), ModTime: at}); err != nil {
			return err
		}
		_, err := writer.Write(content)
		return err
	})
	err = errors.Join(err, writer.Close(), compressor.Close())
	return archive.Bytes(), err
}

func zipped(top, folder string, at time.Time) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := eachFile(folder, func(name string, mode fs.FileMode, content []byte) error {
		header := &zip.FileHeader{Name: path.Join(top, name), Method: zip.Deflate, Modified: at}
		header.SetMode(mode)
		entry, err := writer.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	})
	err = errors.Join(err, writer.Close())
	return archive.Bytes(), err
}
