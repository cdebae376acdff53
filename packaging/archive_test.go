package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesHoldEveryFileAndRepeat(t *testing.T) {
	list := map[string]func(archive []byte) []string{
		"tar": func(archive []byte) (entries []string) {
			reader := tar.NewReader(must(gzip.NewReader(bytes.NewReader(archive))))
			for header, err := reader.Next(); err == nil; header, err = reader.Next() {
				entries = append(entries, fmt.Sprintf("%s %o %s", header.Name, header.Mode, must(io.ReadAll(reader))))
			}
			return entries
		},
		"zip": func(archive []byte) (entries []string) {
			for _, file := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
				entries = append(entries, fmt.Sprintf("%s %o %s", file.Name, file.Mode(), must(io.ReadAll(must(file.Open())))))
			}
			return entries
		},
	}
	at := time.Date(2030, 1, 2, 3, 4, 6, 0, time.UTC)
	for kind, pack := range map[string]func(string, string, time.Time) ([]byte, error){"tar": tarball, "zip": zipped} {
		var archives [2][]byte
		for i := range archives {
			folder := t.TempDir()
			if err := os.CopyFS(folder, fstest.MapFS{"topicvet": {Data: []byte("program")}, "docs/a.md": {Data: []byte("page")}}); err != nil {
				t.Fatal(err)
			}
			archives[i] = must(pack("top", folder, at))
		}
		if got, want := list[kind](archives[0]), []string{"top/docs/a.md 644 page", "top/topicvet 755 program"}; !slices.Equal(got, want) {
			t.Errorf("%s contains %q, want %q", kind, got, want)
		}
		if !bytes.Equal(archives[0], archives[1]) {
			t.Errorf("%s: the same files gave two different archives", kind)
		}
	}
}
