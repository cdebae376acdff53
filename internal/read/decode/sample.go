package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// sampleEndBytes is how much of each end of an oversized file is looked at.
const sampleEndBytes = 256 << 10

// SampleOf returns a part of a text that was refused for its size or for binary
// bytes, to tell what it is. For any other error it returns nil.
func SampleOf(err error) *inventory.File {
	if damaged, ok := errors.AsType[damagedError](err); ok {
		return damaged.sample
	}
	tooLarge, _ := errors.AsType[TooLargeError](err)
	return tooLarge.sample
}

// damagedError is ErrBinary for content that starts as text.
type damagedError struct {
	error
	sample *inventory.File
}

func (e damagedError) Unwrap() error { return e.error }

// withTextBefore adds to an error the whole lines that come before the first binary byte.
func withTextBefore(err error, path string, data []byte) error {
	text := data[:max(slices.IndexFunc(data, isControl), 0)]
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	file, textErr := fromBytes(path, text)
	if len(text) == 0 || textErr != nil {
		return err
	}
	file.Abridged = true
	return damagedError{err, file}
}

func isControl(c byte) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' }

// sample takes the end too, as sorted keys put "kind" and "topicvet" after the bulk.
func sample(path string, start []byte, r io.Reader) *inventory.File {
	data := slices.Clone(start[:min(len(start), sampleEndBytes)])
	if file, ok := r.(io.ReaderAt); ok && sizeOf(r) > 2*sampleEndBytes {
		end := make([]byte, sampleEndBytes)
		length, _ := file.ReadAt(end, sizeOf(r)-sampleEndBytes) // The start alone will do.
		data = append(data, end[:length]...)
	}
	file, err := fromBytes(path, data)
	if err != nil {
		return nil
	}
	file.Abridged = true
	return file
}
