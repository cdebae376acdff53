// Package ops is what the page can ask of the engine: JSON in, JSON out, one
// file for each operation. It is plain Go, and so is tested without a browser.
package ops

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

type operation func(request []byte) (any, error)

var operations = map[string]operation{
	"check":    typed(check),
	"fix":      typed(applyFix),
	"report":   typed(wholeReport),
	"build":    typed(buildName),
	"mirror":   typed(planMirror),
	"hop":      typed(followHop),
	"streams":  typed(listStreams),
	"match":    typed(matchPattern),
	"settings": typed(readSettings),
	"decode":   typed(decodeFile),
	"encode":   typed(encodeFile),
	"marks":    typed(marksInView),
}

func typed[Request, Answer any](run func(Request) (Answer, error)) operation {
	return func(data []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(data, &request); err != nil {
			return nil, fmt.Errorf("the page sent a malformed request: %w", err)
		}
		return run(request)
	}
}

type reply struct {
	Answer any    `json:"answer,omitempty"`
	Error  string `json:"error,omitempty"`
	// NeedsFullEngine asks the page to load it, and to send the same request again.
	NeedsFullEngine bool `json:"needsFullEngine,omitempty"`
	// NeedsColumn asks the page to show the field in which a table's column is chosen.
	NeedsColumn bool `json:"needsColumn,omitempty"`
}

// replyTo words an error for the page, which has fields in place of flags and no name for typed text.
func replyTo(err error) reply {
	text := err.Error()
	columnError, needsColumn := errors.AsType[*list.ColumnError](err)
	if inputError, ok := errors.AsType[*read.InputError](err); ok {
		path, cause := inputError.Path, inputError.Cause.Error()
		switch path {
		case pastedPath:
			path = "the input"
		case existingPath:
			path = "the existing topics"
		}
		if needsColumn {
			cause = columnError.Problem + ": choose one in the Column field"
		}
		text = "cannot read " + path + ": " + cause
	}
	return reply{Error: visibleLines(text), NeedsFullEngine: errors.Is(err, errNeedsFullEngine), NeedsColumn: needsColumn}
}

var errNeedsFullEngine = errors.New("this input needs the full engine")

var lacking bool

// AskForFullEngine discards the answer that is being made, because it needs something
// that the small engine leaves out.
func AskForFullEngine() { lacking = true }

// Call runs an operation. It is not safe for concurrent use.
func Call(name string, request []byte) []byte {
	var r reply
	var err error
	name, isUnabridged := strings.CutSuffix(name, unabridgedSuffix)
	switch run := operations[name]; {
	case run == nil:
		err = fmt.Errorf("the engine has no operation %q", name)
	case isUnabridged:
		r.Answer, err = unabridged(run)(request)
	default:
		r.Answer, err = run(request)
	}
	if lacking {
		err = errNeedsFullEngine
	}
	if err != nil {
		r = replyTo(err)
	}
	data, err := json.Marshal(r)
	if err != nil {
		panic(err) // Answers contain only text, numbers and lists.
	}
	return data
}

// each converts a list. The result is never nil, which JSON would write as null.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func visibleLines(text string) string {
	return strings.Join(each(strings.Split(text, "\n"), glyph.Visible), "\n")
}
