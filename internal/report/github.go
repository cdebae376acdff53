package report

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// writeGitHub writes workflow commands. The runner obeys "##[...]" anywhere in
// a line that is not a command, so all that is not a command is guarded.
func writeGitHub(p *Printer, result *engine.Result) {
	commands := [...]string{rules.Note: "notice", rules.Warning: "warning", rules.Error: "error"}
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for a := range annotations(result) {
		at := cleanLocation(a.at)
		place := ""
		if !a.at.File.Virtual {
			place = fmt.Sprintf(",file=%s,line=%d,endLine=%[2]d,col=%d,endColumn=%d",
				property.Replace(glyph.Visible(at.Path)), at.Line, at.Column, at.EndColumn)
		}
		// The job's log shows only the message, so that names the place too.
		message := glyph.Visible(at.String()) + ": " + strings.Join(a.lines(), "\n")
		p.Printf("::%s title=topicvet %s%s::%s\n", commands[a.severity], a.key.Rule, place, data.Replace(message))
		if p.err != nil {
			return
		}
	}
	summary := NewPrinter(glyph.GuardLog(p), p.Style)
	summary.Summary(result)
	_ = summary.Flush() // The outer Printer keeps any error.
}
