package ops

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/read"
)

// pastedPath is what the command line calls text from a pipe, so that the two
// give the same JSON.
const pastedPath = "<stdin>"

const byteOrderMark = "\uFEFF"

// Text is something that the user typed, or a file that they gave.
type Text struct {
	// Path is empty for what was typed or pasted.
	Path string `json:"path"`
	Text string `json:"text"`
	// BOM is whether the file had a byte-order mark, which some readers mind.
	BOM bool `json:"bom"`
}

func (t Text) path() string { return cmp.Or(t.Path, pastedPath) }

func (t Text) isBlank() bool { return strings.Trim(t.Text, " \t\r\n") == "" }

func (t Text) input() (read.Input, error) {
	if read.NeedsFullBuild(t.Path, strings.TrimPrefix(t.Text, byteOrderMark)) {
		return read.Input{}, errNeedsFullEngine
	}
	text := t.Text
	if t.BOM {
		text = byteOrderMark + text
	}
	return read.Input{Path: t.path(), Content: strings.NewReader(text), Virtual: t.Path == ""}, nil
}
