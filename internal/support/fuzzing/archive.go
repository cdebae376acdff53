package fuzzing

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/tools/txtar"
)

// Archive joins pairs of a path and a text into one txtar archive, so that a fuzzer can change several files.
func Archive(pairs ...string) string {
	var archive txtar.Archive
	for pair := range slices.Chunk(pairs, 2) {
		archive.Files = append(archive.Files, txtar.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return string(txtar.Format(&archive))
}

// Files returns the files of an archive, except those that no disk could have.
func Files(archive string) fstest.MapFS {
	files := fstest.MapFS{}
	parsed := txtar.Parse([]byte(archive)).Files
	for i, file := range parsed {
		if i == len(parsed)-1 && !strings.HasSuffix(archive, "\n") { // Parsers must also meet a file that ends within a line.
			file.Data = bytes.TrimSuffix(file.Data, []byte("\n"))
		}
		if fs.ValidPath(file.Name) && file.Name != "." && !clashes(files, file.Name) {
			files[file.Name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return files
}

// clashes reports whether one path would be both a file and a folder.
func clashes(files fstest.MapFS, name string) bool {
	for other := range files {
		if strings.HasPrefix(name, other+"/") || strings.HasPrefix(other, name+"/") {
			return true
		}
	}
	return false
}
