package glyph

import (
	"io"
	"sync"
)

// GuardLog returns a writer whose text cannot be taken for a command by the CI
// system that reads the log. GitHub obeys a line that starts with "::", and
// "##[" anywhere; Azure Pipelines obeys "##vso[". The last character of each
// such marker is written by its code point, so nothing has to be held back.
func GuardLog(w io.Writer) io.Writer { return &logGuard{out: w} }

type logGuard struct {
	mutex sync.Mutex
	out   io.Writer
	// recent has the latest bytes, the last one lowest.
	recent uint64
	// marks counts the line's bytes after its indentation.
	marks int
}

const (
	twoHashes      = '#'<<8 | '#'
	twoHashesOfVSO = twoHashes<<24 | 'v'<<16 | 's'<<8 | 'o'
)

func (g *logGuard) Write(data []byte) (int, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	var changed []byte
	copied := 0
	for i, b := range data {
		if spelled := g.next(b); spelled != "" {
			changed = append(append(changed, data[copied:i]...), spelled...)
			copied = i + 1
		}
	}
	if copied == 0 {
		return g.out.Write(data)
	}
	if _, err := g.out.Write(append(changed, data[copied:]...)); err != nil {
		return 0, err
	}
	return len(data), nil
}

// next takes one byte, and returns what to write in its place if it would complete a marker.
func (g *logGuard) next(b byte) (spelled string) {
	switch {
	case b == ':' && g.marks == 1 && byte(g.recent) == ':':
		spelled = "<U+003A>"
	case b == '[' && (uint16(g.recent) == twoHashes || g.recent&(1<<40-1) == twoHashesOfVSO):
		spelled = "<U+005B>"
	}
	g.recent = g.recent<<8 | uint64(b)
	switch {
	case b == '\n' || b == '\r':
		g.marks = 0
	case b > ' ' || g.marks > 0:
		g.marks++
	}
	return spelled
}
