package report

import (
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// writeConcise writes a line for each finding and each unchecked value, in the form that editors know from compilers.
func writeConcise(p *Printer, result *engine.Result) {
	for a := range annotations(result) {
		at := cleanLocation(a.at)
		severity := p.Severity(a.severity, a.severity.String())
		p.Printf("%s:%d:%d: %s: %s [%s]\n", glyph.Visible(at.Path), at.Line, at.Column, severity, a.message, a.key.Rule)
		if p.err != nil {
			return
		}
	}
}
