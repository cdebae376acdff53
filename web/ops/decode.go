package ops

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
)

type decodeRequest struct {
	Path  string `json:"path"`
	Bytes []byte `json:"bytes"`
}

// decodedFile is a file's text, and what a download needs to write it as it was.
type decodedFile struct {
	Text
	// Encoding is a key of otherEncodings, or empty for UTF-8.
	Encoding string `json:"encoding"`
	// LineEnds has a letter for each line end: n for LF, r for CR, and b for both. If all are alike, it has only one.
	LineEnds string `json:"lineEnds"`
}

var otherEncodings = map[string]encoding.Encoding{
	"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	"UTF-32LE":     utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	"UTF-32BE":     utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	"Windows-1252": charmap.Windows1252,
}

// decodeFile reads a file in any encoding that the command line does.
func decodeFile(request decodeRequest) (decodedFile, error) {
	file, err := decode.Read(request.Path, bytes.NewReader(request.Bytes), format.MaxBytes)
	if err != nil {
		return decodedFile{}, fmt.Errorf("cannot read %s: %w", request.Path, err)
	}
	name, written := encodingOf(request.Bytes, file.Text)
	return decodedFile{Text{Path: file.Path, Text: file.Text, BOM: file.HadBOM}, name, lineEndsOf(written)}, nil
}

// encodingOf finds the encoding in which data reads as text. It also returns the text with its own line ends.
func encodingOf(data []byte, text string) (name, written string) {
	readsAsText := func(candidate string) bool {
		return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(candidate, byteOrderMark)) == text
	}
	if readsAsText(string(data)) {
		return "", string(data)
	}
	for name, candidate := range otherEncodings {
		decoded, err := candidate.NewDecoder().Bytes(data)
		if err == nil && readsAsText(string(decoded)) {
			return name, string(decoded)
		}
	}
	return "", string(data)
}

func lineEndsOf(text string) string {
	var letters []byte
	for i := range len(text) {
		switch {
		case text[i] == '\r':
			letters = append(letters, 'r')
		case text[i] == '\n' && i > 0 && text[i-1] == '\r':
			letters[len(letters)-1] = 'b'
		case text[i] == '\n':
			letters = append(letters, 'n')
		}
	}
	if len(letters) > 0 && bytes.Count(letters, letters[:1]) == len(letters) {
		return string(letters[:1])
	}
	return string(letters)
}

type encodeRequest struct {
	Text     string `json:"text"`
	Encoding string `json:"encoding"`
}

type encodedFile struct {
	Bytes []byte `json:"bytes"`
	// Fits is false if the encoding lacks one of the characters.
	Fits bool `json:"fits"`
}

// encodeFile writes a text in one of otherEncodings.
func encodeFile(request encodeRequest) (encodedFile, error) {
	chosen, found := otherEncodings[request.Encoding]
	if !found {
		return encodedFile{}, fmt.Errorf("the engine has no encoding %q", request.Encoding)
	}
	data, err := chosen.NewEncoder().Bytes([]byte(request.Text))
	return encodedFile{Bytes: data, Fits: err == nil}, nil
}
