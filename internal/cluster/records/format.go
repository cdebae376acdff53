package records

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/glyph"
)

// Format is how a record is written as one line.
type Format struct {
	// JSON holds all of a record. The other fields are for plain lines.
	JSON bool
	// KeySeparator, if not empty, stands between the key and the value.
	KeySeparator string
	// Offsets puts the partition and the offset first.
	Offsets bool
	// Visible spells out what a terminal would act on.
	Visible bool
}

// parse returns the record on a line, which it keeps, or nil if there is none.
func (f Format) parse(line []byte) (*kgo.Record, error) {
	switch {
	case f.JSON && len(bytes.TrimSpace(line)) == 0, f.KeySeparator != "" && len(line) == 0:
		return nil, nil
	case f.JSON:
		return parseJSON(line)
	case f.KeySeparator == "":
		return &kgo.Record{Value: line}, nil
	}
	key, value, found := bytes.Cut(line, []byte(f.KeySeparator))
	if !found {
		return nil, errors.New("it has no " + glyph.Quote(f.KeySeparator) + " to end its key")
	}
	return &kgo.Record{Key: key, Value: value}, nil
}

func (f Format) appendLine(out []byte, record *kgo.Record) []byte {
	if f.JSON {
		return appendJSON(out, record)
	}
	if f.Offsets {
		out = fmt.Appendf(out, "%d@%d ", record.Partition, record.Offset)
	}
	if f.KeySeparator != "" {
		out = append(f.appendText(out, record.Key), f.KeySeparator...)
	}
	return append(f.appendText(out, record.Value), '\n')
}

func (f Format) appendText(out, text []byte) []byte {
	switch {
	case text == nil:
		return append(out, "null"...)
	case f.Visible:
		return append(out, glyph.Visible(string(text))...)
	}
	return append(out, text...)
}
