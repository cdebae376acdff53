package records

import (
	"bytes"
	"errors"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/report"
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

func (f Format) print(p *report.Printer, record *kgo.Record) {
	if f.JSON {
		p.JSON(jsonOf(record))
		p.Printf("\n")
		return
	}
	if f.Offsets {
		p.Printf("%d@%d ", record.Partition, record.Offset)
	}
	if f.KeySeparator != "" {
		p.Printf("%s%s", f.text(record.Key), f.KeySeparator)
	}
	p.Printf("%s\n", f.text(record.Value))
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
