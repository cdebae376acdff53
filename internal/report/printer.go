package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Printer writes buffered output and keeps the first error, so that callers
// check once, at Flush.
type Printer struct {
	Style
	// ToolVersion is topicvet's version, for the formats that state it.
	ToolVersion string
	// Notices say what a format had to leave out. They are for the user, beside the output.
	Notices []string

	out *bufio.Writer
	err error
}

// NewPrinter returns a Printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer {
	return &Printer{Style: style, out: bufio.NewWriterSize(w, 64<<10)}
}

// Write lets a library write through the Printer.
func (p *Printer) Write(data []byte) (int, error) {
	if p.err == nil {
		_, p.err = p.out.Write(data)
	}
	return len(data), p.err
}

// Printf writes as it is told. Users' text must go through package glyph first.
func (p *Printer) Printf(format string, args ...any) { _, _ = fmt.Fprintf(p, format, args...) }

// Line writes one line, with anything that a terminal would act on made visible.
func (p *Printer) Line(format string, args ...any) {
	p.Printf("%s\n", glyph.Visible(fmt.Sprintf(format, args...)))
}

// Err returns the first error so far.
func (p *Printer) Err() error { return p.err }

// Flush writes what is buffered, and returns the first error.
func (p *Printer) Flush() error {
	if p.err == nil {
		p.err = p.out.Flush()
	}
	return p.err
}

// A wider cell pushes its own row aside, and not all the others. The names that
// Kafka Streams makes for a join fit.
const maxColumnWidth = 128

// Table prints rows in aligned columns, under a heading if there is one. It
// goes through rows twice, and holds none.
func (p *Printer) Table(heading []string, rows iter.Seq[[]string]) {
	var widths []int
	measure := func(row []string) {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(uniseg.StringWidth(glyph.Visible(cell)), maxColumnWidth))
		}
	}
	layOut := func(row []string) string {
		var line strings.Builder
		for i, cell := range row {
			cell = glyph.Visible(cell)
			line.WriteString(cell + strings.Repeat(" ", max(widths[i]-uniseg.StringWidth(cell), 0)+2))
		}
		return strings.TrimRight(line.String(), " ")
	}
	measure(heading)
	for row := range rows {
		measure(row)
	}
	if heading != nil {
		p.Printf("%s\n", p.Strong(layOut(heading)))
	}
	for row := range rows {
		p.Printf("%s\n", layOut(row))
		if p.err != nil {
			return
		}
	}
}
