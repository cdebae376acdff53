package decode

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
)

func TestEveryEncodingReadsAlike(t *testing.T) {
	for _, c := range []struct {
		what, data, want string
		hadBOM           bool
	}{
		{"empty", "", "", false},
		{"UTF-8", "é\nb", "é\nb", false},
		{"UTF-8 with a mark", "\ufeffé\nb", "é\nb", true},
		{"CRLF and CR", "a\r\nb\rc", "a\nb\nc", false},
		{"UTF-16LE", "\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde", "é\n😀", true},
		{"UTF-16BE", "\xfe\xff\x00\xe9\x00\n", "é\n", true},
		{"unmarked UTF-16LE", "a\x00b\x00\n\x00", "ab\n", false},
		{"unmarked UTF-16BE", "\x00a\x00b\x00\n", "ab\n", false},
		{"UTF-32LE", "\xff\xfe\x00\x00a\x00\x00\x00", "a", true},
		{"Windows-1252", "caf\xe9 \x96\x80", "café –€", false},
		{"two encodings", "café\ncaf\xe9", "café\ncafé", false},
		{"a control character", "a\x1bb", "a\x1bb", false},
	} {
		file, err := Read("f", iotest.OneByteReader(strings.NewReader(c.data)), 100)
		if err != nil {
			t.Errorf("%s: %v", c.what, err)
		} else if file.Text != c.want || file.HadBOM != c.hadBOM {
			t.Errorf("%s: read %q, mark %v", c.what, file.Text, file.HadBOM)
		}
	}
}

func TestBinaryIsRefused(t *testing.T) {
	for data, hint := range map[string]string{
		"PK\x03\x04": "save it as CSV", "\xd0\xcf\x11\xe0": "save it as CSV", "\x1f\x8b\x08": "gunzip",
		"%PDF-1.7": "binary", "orders\x00payments": "binary", "\x01\x02\xff\x03": "binary", "\x00\x00\x00\x00": "binary",
	} {
		if _, err := Read("f", strings.NewReader(data), 100); !errors.Is(err, ErrBinary) || !strings.Contains(err.Error(), hint) {
			t.Errorf("%q: %v, want %q", data, err, hint)
		}
	}
}

func TestLimit(t *testing.T) {
	const limit = 2048
	for size, want := range map[int]int{limit: 0, limit + 1: limit} {
		text := strings.Repeat("a", size)
		_, streamErr := Read("f", strings.NewReader(text), limit)
		_, fileErr := Open(fstest.MapFS{"f": {Data: []byte(text)}}, "f", "f", limit)
		for _, err := range []error{streamErr, fileErr} {
			if got, _ := errors.AsType[TooLargeError](err); got.Limit != want || (err == nil) != (want == 0) || (SampleOf(err) == nil) != (want == 0) {
				t.Errorf("%d bytes: got %v", size, err)
			}
		}
	}
}

func TestErrorsGiveTheCauseAlone(t *testing.T) {
	_, err := Open(fstest.MapFS{}, "gone.txt", "gone.txt", 1)
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "gone.txt") {
		t.Errorf("got %v", err)
	}
}
