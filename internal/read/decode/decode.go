// Package decode turns a file's bytes into text, however it was saved.
package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/topicvet/topicvet/internal/inventory"
)

// ErrBinary is the error for content that is not text.
var ErrBinary = errors.New("it is a binary file, not text")

// TooLargeError is the error for content past a limit.
type TooLargeError struct {
	Limit  int
	sample *inventory.File
}

func (e TooLargeError) Error() string {
	return fmt.Sprintf("it is larger than the limit of %d MiB", e.Limit>>20)
}

// Read decodes all of r, which may hold at most limit bytes.
func Read(path string, r io.Reader, limit int) (*inventory.File, error) {
	data, err := readAll(r, limit)
	if tooLarge, ok := errors.AsType[TooLargeError](err); ok {
		tooLarge.sample = sample(path, data, r)
		return nil, tooLarge
	} else if err != nil {
		return nil, err
	}
	file, err := fromBytes(path, data)
	if err != nil {
		return nil, withTextBefore(err, path, data)
	}
	return file, nil
}

func fromBytes(path string, data []byte) (*inventory.File, error) {
	data, hadBOM, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	// Nothing else holds these bytes, and a copy would double the memory.
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return &inventory.File{Path: path, Text: text, HadBOM: hadBOM}, nil
}

// Open decodes the file at name in tree, and calls it path.
func Open(tree fs.FS, name, path string, limit int) (*inventory.File, error) {
	opened, err := tree.Open(name)
	if err != nil {
		return nil, Cause(err)
	}
	defer func() { _ = opened.Close() }()
	return Read(path, opened, limit)
}

// Cause strips the operation and the path from a file system error, for a
// message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Reason puts an error of Open or Read into words that can follow "because".
func Reason(err error) string {
	if IsRefusal(err) {
		return err.Error()
	}
	return "it cannot be opened: " + Cause(err).Error()
}

// IsRefusal reports whether an error is about a file's content, and not about access to it.
func IsRefusal(err error) bool {
	_, isTooLarge := errors.AsType[TooLargeError](err)
	return isTooLarge || errors.Is(err, ErrBinary)
}

// sizeOf returns 0 for anything but a regular file.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// readAll gives the start of the content with a TooLargeError.
func readAll(r io.Reader, limit int) ([]byte, error) {
	size := sizeOf(r)
	if size > int64(limit) {
		start, _ := io.ReadAll(io.LimitReader(r, sampleEndBytes)) // The size is the fault to report.
		return start, TooLargeError{Limit: limit}
	}
	data := make([]byte, 0, max(size+1, 512)) // One more, to see the end without growing.
	for {
		if len(data) == cap(data) {
			data = append(make([]byte, 0, min(2*len(data), limit+1)), data...)
		}
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		switch {
		case len(data) > limit:
			return data, TooLargeError{Limit: limit}
		case err == io.EOF, err == nil && size > 0 && int64(len(data)) == size: // There was room for more.
			return data, nil
		case err != nil:
			return nil, Cause(err)
		}
	}
}

var marks = []struct {
	bytes    string
	encoding encoding.Encoding
}{
	{"\xef\xbb\xbf", nil},
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func toUTF8(data []byte) (text []byte, hadBOM bool, err error) {
	if err := knownBinary(data); err != nil {
		return nil, false, err
	}
	wide := unmarkedUTF16(data)
	for _, mark := range marks {
		if rest, found := bytes.CutPrefix(data, []byte(mark.bytes)); found {
			data, wide, hadBOM = rest, mark.encoding, true
			break
		}
	}
	if wide != nil {
		data, err = wide.NewDecoder().Bytes(data)
		if err != nil {
			return nil, false, ErrBinary
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, false, ErrBinary
	}
	if utf8.Valid(data) {
		return data, hadBOM, nil
	}
	if mostlyControls(data) {
		return nil, false, ErrBinary
	}
	return fromWindows1252(data), hadBOM, nil
}

func knownBinary(data []byte) error {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return fmt.Errorf("%w: if it is a spreadsheet, save it as CSV", ErrBinary)
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return fmt.Errorf("%w: unpack it with gunzip", ErrBinary)
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return ErrBinary
	}
	return nil
}

const sampleBytes = 4096

// unmarkedUTF16 knows UTF-16 by the zero half of its ASCII characters.
func unmarkedUTF16(data []byte) encoding.Encoding {
	sample := data[:min(len(data), sampleBytes)]
	if len(data)%2 != 0 || bytes.IndexByte(sample, 0) < 0 {
		return nil
	}
	var ascii [2]int // By the side that the character is on.
	for i := 0; i < len(sample); i += 2 {
		for side := range 2 {
			if c := sample[i+side]; sample[i+1-side] == 0 && c >= '\t' && c < utf8.RuneSelf {
				ascii[side]++
			}
		}
	}
	switch most := len(sample) * 3 / 8; {
	case ascii[0] > most:
		return utf16LE
	case ascii[1] > most:
		return utf16BE
	}
	return nil
}

func mostlyControls(data []byte) bool {
	sample, controls := data[:min(len(data), sampleBytes)], 0
	for _, c := range sample {
		if isControl(c) {
			controls++
		}
	}
	return controls*20 > len(sample)
}

// fromWindows1252 decides line by line, as a file that two editors have
// touched holds both encodings.
func fromWindows1252(data []byte) []byte {
	text := make([]byte, 0, len(data)+len(data)/8)
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			text = append(text, line...)
			continue
		}
		for _, c := range line {
			text = utf8.AppendRune(text, charmap.Windows1252.DecodeByte(c))
		}
	}
	return text
}
