package glyph

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf16"
)

// JSON encodes a value as one line, without its end. JSON is read in terminals
// too, so it escapes all that is invisible, and not only what the grammar demands.
func JSON(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	data := bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	if bytes.ContainsFunc(data, isHidden) {
		data = escapeHidden(data)
	}
	// GitHub obeys "##[" anywhere in a log. In JSON it can only be inside a string.
	if marker := []byte("##["); bytes.Contains(data, marker) {
		data = bytes.ReplaceAll(data, marker, []byte(`##\u005b`))
	}
	return data, err
}

func isHidden(r rune) bool { return r >= 0x7f && !IsShown(r) }

func escapeHidden(data []byte) []byte {
	var out []byte
	for _, r := range string(data) {
		if !isHidden(r) {
			out = append(out, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
