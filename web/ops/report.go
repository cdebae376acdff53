package ops

import (
	"bytes"
	"io"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
)

type reportRequest struct {
	Input checkInput `json:"input"`
	JSON  bool       `json:"json"`
}

// wholeReport returns what "topicvet check --all" prints, as text or as JSON.
func wholeReport(request reportRequest) (string, error) {
	result, err := request.Input.check()
	if err != nil {
		return "", err
	}
	var out strings.Builder
	// Printer.Result would link every format into the engine.
	printer := report.NewPrinter(&out, report.Style{All: true})
	if request.JSON {
		printer.Document(report.ResultFields(result)...)
	} else {
		printer.Findings(result.Findings)
		printer.Unchecked(result.Inventory.Unchecked)
		printer.Summary(result)
	}
	err = printer.Flush()
	return out.String(), err
}

const maxShownJSON = 60 << 10

// startOfJSON returns as much of the JSON report as is worth drawing.
func startOfJSON(result *engine.Result) (text string, cut bool) {
	var out cappedWriter
	printer := report.NewPrinter(&out, report.Style{})
	printer.Document(report.ResultFields(result)...)
	if printer.Flush() == nil {
		return string(out), false
	}
	return string(out[:bytes.LastIndexByte(out, '\n')+1]), true
}

type cappedWriter []byte

func (w *cappedWriter) Write(data []byte) (int, error) {
	taken := min(len(data), maxShownJSON-len(*w))
	*w = append(*w, data[:taken]...)
	if taken < len(data) {
		return taken, io.ErrShortWrite
	}
	return taken, nil
}
