// Package shell finds the names in the commands of Kafka's command-line tools.
//
// An evaluator follows a script's variables, loops and functions, and runs nothing. It
// takes every branch, since it cannot know which one a real run would take. What each
// tool's arguments mean is in one table, in commands.go.
package shell

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// The limits of one script. A step is a command, or a byte of text that is built.
const (
	maxScriptBytes = 512 << 10
	maxSteps       = 4_000_000
	maxDepth       = 200
)

// A script is shell text, and the file whose folder its relative paths start from.
type script struct {
	text  text
	place format.Place
}

type function struct {
	script *script
	body   *syntax.Stmt
}

// An evaluator is one run through a script, and all that the script calls.
type evaluator struct {
	*recorder
	script *script
	// at is the current statement.
	at inventory.Span

	variables map[string]variable
	// undo has the earlier values of what the current branch has set, and locals those of the current function's own variables.
	undo, locals map[string]variable
	choice       choice
	// keys has the text of each key of an array, by the array's name and the key.
	keys      map[[2]string]text
	functions map[string]function
	// defined lists the functions in order. active has the functions and files that are being evaluated.
	defined []function
	active  map[any]bool

	input, output *stream
	// files has what the script has written, by the name that it used.
	files map[string]text

	steps, depth int
	// mayHaveNames is set once some text has named a tool. Only then is a limit worth reporting.
	mayHaveNames bool
}

func newEvaluator(r *recorder, place format.Place) *evaluator {
	return &evaluator{
		recorder: r, script: &script{place: place}, variables: map[string]variable{}, keys: map[[2]string]text{},
		functions: map[string]function{}, active: map[any]bool{}, files: map[string]text{},
	}
}

func evaluatorOf(in *format.Input) *evaluator {
	place := in.Place
	place.Path = in.File.Path
	e := newEvaluator(newRecorder(in.Context), place)
	e.mayHaveNames = namesTool(in.File.Text)
	return e
}

// spend reports whether the evaluation may go on.
func (e *evaluator) spend(steps int) bool {
	if e.steps <= maxSteps && e.steps+steps > maxSteps && e.mayHaveNames {
		e.giveUp(e.at, fmt.Sprintf("it takes more than %d steps to follow", maxSteps))
	}
	e.steps += min(steps, maxSteps+1)
	return e.steps <= maxSteps
}

// runText evaluates shell text in the current state.
func (e *evaluator) runText(t text, place format.Place) {
	if len(t) == 0 {
		return
	}
	outer := e.script
	e.script = &script{t, place}
	defer func() { e.script = outer }()
	e.at = t[0].Span
	if !e.spend(len(t)) {
		return
	}
	source, done := t.masked(), 0
	e.mayHaveNames = e.mayHaveNames || namesTool(source)
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(source)) {
		if err != nil {
			// A script that does not use Kafka's tools is none of our business.
			if at := toolIndex(source[done:]); at >= 0 {
				e.giveUp(t[done+at].Span, "its shell syntax cannot be parsed")
			}
			return
		}
		e.statement(statement)
		done = min(int(statement.End().Offset()), len(source))
	}
}

// runFile evaluates a script, unless that one is already being evaluated.
func (e *evaluator) runFile(file *inventory.File, place format.Place) {
	if e.active[file.Path] || !e.fits(file.Value(0, len(file.Text))) {
		return
	}
	e.active[file.Path] = true
	e.runText(textOfFile(file), place)
	e.active[file.Path] = false
}

// runUncalled evaluates the functions that nothing has called, with unknown arguments.
func (e *evaluator) runUncalled() {
	for _, f := range e.defined {
		if !e.called[f.identity()] {
			e.isolated(func() { e.call(f, nil) })
		}
	}
}

// A functionID is the same each time that a file is parsed.
type functionID struct {
	path  string
	start int32
}

func (f function) identity() functionID {
	first := f.script.text[min(int(f.body.Pos().Offset()), len(f.script.text)-1)]
	return functionID{first.File.Path, first.Start}
}

func (e *evaluator) call(f function, given variable) {
	if e.active[f.body] {
		e.output.spoil()
		return
	}
	e.called[f.identity()] = true
	e.active[f.body] = true
	outerScript, outerLocals := e.script, e.locals
	e.script = f.script
	e.locals = map[string]variable{arguments: e.variables[arguments]}
	e.set(arguments, given)
	e.statement(f.body)
	for name, value := range e.locals {
		e.set(name, value)
	}
	e.script = outerScript
	e.locals = outerLocals
	e.active[f.body] = false
}

func argumentsOf(words []text) variable {
	elements := make([]text, len(words))
	for i, word := range words {
		elements[i] = word.marked(particular)
	}
	return variable{{elements: elements}}
}
