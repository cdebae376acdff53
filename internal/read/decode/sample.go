package decode

import (
	"errors"
	"io"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// sampleEndBytes is how much of each end of an oversized file is looked at.
const sampleEndBytes = 256 << 10

// SampleOf returns the first and last lines of a text that was refused for its
// size, to tell what it is. For any other error it returns nil.
func SampleOf(err error) *inventory.File {
	tooLarge, _ := errors.AsType[TooLargeError](err)
	return tooLarge.sample
}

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
