package helm

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// maxUnpackedBytes is for all the archives of a run.
const maxUnpackedBytes = 8 * maxArchiveBytes

var errArchiveTooLarge = fmt.Errorf("it is past the limit of %d files or %d MiB", maxArchiveFiles, maxArchiveBytes>>20)

// chartInArchive unpacks a chart into memory. One that cannot be unpacked is treated as remote.
func (l *loader) chartInArchive(archive format.Place, at inventory.Span) *chart {
	files, err := l.unpack(archive)
	if err != nil {
		if !errors.Is(err, errArchiveTooLarge) {
			err = errors.New("it is not a packed chart")
		}
		if name := path.Base(archive.Path); mentionsKafka(name) || errors.Is(err, errArchiveTooLarge) {
			l.SkipDeclared(inventory.Value{Text: name, Span: at}, err.Error())
			l.Files = append(l.Files, at.File)
		}
		return nil
	}
	return l.chartIn(format.Place{Tree: files, Entry: ".", Path: archive.Path}, at)
}

// unpack returns the regular files of an archive, without its top folder.
func (l *loader) unpack(archive format.Place) (fstest.MapFS, error) {
	opened, err := archive.Tree.Open(archive.Entry)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	unzipped, err := gzip.NewReader(opened)
	if err != nil {
		return nil, err
	}
	allowed := min(maxArchiveBytes, maxUnpackedBytes-l.unpackedBytes)
	limited := &io.LimitedReader{R: unzipped, N: int64(allowed)}
	files, err := readTar(tar.NewReader(limited))
	l.unpackedBytes += allowed - int(limited.N)
	if limited.N <= 0 {
		return nil, errArchiveTooLarge
	}
	return files, err
}

func readTar(archive *tar.Reader) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	size := int64(0)
	for range maxArchiveFiles {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		_, name, _ := strings.Cut(path.Clean(header.Name), "/")
		if header.Typeflag != tar.TypeReg || !fs.ValidPath(name) || len(name) > 1000 {
			continue
		}
		size += min(header.Size, maxArchiveBytes+1) // A sparse file is larger than its part of the archive.
		if size > maxArchiveBytes {
			break
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return nil, errArchiveTooLarge
}
