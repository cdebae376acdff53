package records

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Format is how a record is written as one line.
type Format struct {
	// JSON includes all of a record. The other fields are for plain lines.
	JSON bool
	// KeySeparator, if not empty, is written between the key and the value.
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

// appendLine adds a record to out, with the line's end.
func (f Format) appendLine(out []byte, record *kgo.Record) ([]byte, error) {
	if f.JSON {
		data, err := glyph.JSON(jsonOf(record))
		return append(append(out, data...), '\n'), err
	}
	if f.Offsets {
		out = fmt.Appendf(out, "%d@%d ", record.Partition, record.Offset)
	}
	if f.KeySeparator != "" {
		out = fmt.Appendf(out, "%s%s", f.text(record.Key), f.KeySeparator)
	}
	return fmt.Appendf(out, "%s\n", f.text(record.Value)), nil
}

func (f Format) text(data []byte) string {
	switch {
	case data == nil:
		return "null"
	case f.Visible:
		return glyph.Visible(string(data))
	}
	return string(data)
}
