package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// A stream is the input or the output of a command. A nil stream is the terminal.
type stream struct {
	text      text
	isUnknown bool
}

func streamOf(t text) *stream { return &stream{text: t, isUnknown: t.isAll(unknown)} }

func (s *stream) isKnown() bool { return s != nil && !s.isUnknown }

func (s *stream) length() int {
	if s == nil {
		return 0
	}
	return len(s.text)
}

func (s *stream) spoil() {
	if s != nil {
		s.isUnknown = true
	}
}

// skipComments drops blank lines and comments. A loop over a list passes them over, by a test that is not evaluated.
func (s *stream) skipComments() {
	for len(s.text) > 0 {
		line, rest, _ := s.text.cut("\n")
		if !isComment(line) {
			return
		}
		s.text = rest
	}
}

func isComment(line text) bool {
	line = line.trim(blanks)
	return len(line) == 0 || line[0].isOneOf("#")
}

func withoutComments(t text) text { return join(slices.DeleteFunc(t.split("\n"), isComment), "\n") }

func (e *evaluator) print(t text) {
	if e.output != nil && e.spend(len(t)) {
		e.output.text = append(e.output.text, t...)
	}
}

func (e *evaluator) printLine(t text) {
	e.print(t)
	e.print(made("\n", e.at))
}

func (e *evaluator) capture(run func()) *stream {
	outer, captured := e.output, &stream{}
	e.output = captured
	run()
	e.output = outer
	return captured
}

// redirected evaluates a statement with its redirections.
func (e *evaluator) redirected(statement *syntax.Stmt) {
	var inputs []*stream
	var target *syntax.Redirect
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrIn, syntax.WordHdoc, syntax.Hdoc, syntax.DashHdoc:
			inputs = nil
			e.forEachAlternative(func() { inputs = append(inputs, e.inputOf(redirect)) })
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.DplOut:
			if redirect.N == nil || redirect.N.Value == "1" {
				target = redirect
			}
		default:
		}
	}
	run := func() { e.command(statement.Cmd) }
	if statement.Cmd == nil { // $(< file)
		run = func() { e.concatenate(nil) }
	}
	if target != nil {
		command := run
		run = func() { e.store(target, e.capture(command)) }
	}
	if inputs == nil {
		run()
		return
	}
	outer := e.input
	var branches []func()
	for _, input := range inputs {
		branches = append(branches, func() {
			e.input = input
			run()
		})
	}
	if len(branches) == 1 {
		branches[0]()
	} else {
		e.branch(branches...)
	}
	e.input = outer
}

func (e *evaluator) inputOf(redirect *syntax.Redirect) *stream {
	var document text
	switch {
	case redirect.Op == syntax.RdrIn:
		return e.contentOf(e.word(redirect.Word))
	case redirect.Op == syntax.WordHdoc:
		document = e.word(redirect.Word)
	case redirect.Hdoc == nil:
	case strings.ContainsAny(e.written(redirect.Word).String(), `'"\`):
		document = e.bodyOf(redirect, e.written(redirect.Hdoc))
	default:
		document = e.bodyOf(redirect, e.parts(redirect.Hdoc.Parts, escapedInDocument))
	}
	e.readDocument(document)
	// A variable that is not known is still one line of input, and the name for it.
	return &stream{text: document}
}

// bodyOf drops the last line of a here-document if that is its closing word, and the tabs that <<- ignores.
func (e *evaluator) bodyOf(redirect *syntax.Redirect, document text) text {
	e.spend(len(document))
	lines := document.split("\n")
	closing := strings.Trim(e.written(redirect.Word).String(), `'"\`)
	if len(lines) > 0 && lines[len(lines)-1].trim("\t").String() == closing {
		lines = lines[:len(lines)-1]
	}
	if redirect.Op == syntax.DashHdoc {
		for i := range lines {
			lines[i] = lines[i].trim("\t")
		}
	}
	return join(append(lines, nil), "\n")
}

// store keeps what the script writes to a file, as a later command may read it.
func (e *evaluator) store(target *syntax.Redirect, printed *stream) {
	name := e.word(target.Word)
	content := printed.text
	earlier, isWritten := e.files[name.String()]
	if printed.isUnknown || target.Op == syntax.AppOut && (!isWritten || earlier.isAll(unknown)) {
		content = name.marked(unknown)
	} else if target.Op == syntax.AppOut {
		content = slices.Concat(earlier, content)
	}
	e.spend(len(content))
	e.files[name.String()] = content
}

// contentOf returns a file that the script reads.
func (e *evaluator) contentOf(name text) *stream {
	if content, isWritten := e.files[name.String()]; isWritten {
		return streamOf(content)
	}
	file, _ := e.open(name)
	if file == nil || len(file.Text) > maxScriptBytes || !e.spend(len(file.Text)) {
		return &stream{isUnknown: true}
	}
	return &stream{text: textOfFile(file).marked(data)}
}

// open finds a file of the tree. The working directory is not known, so a path is tried from
// the script's folder and then from the top. An unknown start, as in "$DIR/lib.sh", stands for either.
func (e *evaluator) open(name text) (*inventory.File, format.Place) {
	known := name.afterUnknown().String()
	isPartial := len(known) < len(name)
	const openSteps = 1000
	if known == "" || isPartial && known[0] != '/' || !e.spend(openSteps) {
		return nil, format.Place{}
	}
	from := e.script.place
	top := from.Join(strings.Repeat("../", strings.Count(from.Entry, "/")+1))
	candidates := []format.Place{from.Beside(known), top.Join(known)}
	if !isPartial && known[0] == '/' { // A path in a container, to which the script's folder was copied.
		candidates = []format.Place{from.Beside(path.Base(known))}
	}
	for _, place := range candidates {
		if file, err := place.Open(); err == nil {
			return file, place
		}
	}
	return nil, format.Place{}
}
