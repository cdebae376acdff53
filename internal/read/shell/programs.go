package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) simpleCommand(call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		for _, assignment := range call.Assigns {
			e.assign(assignment)
		}
		return
	}
	var lines [][]text
	e.forEachAlternative(func() {
		words := e.words(call.Args)
		if len(lines) == 0 || !slices.EqualFunc(words, lines[len(lines)-1], slices.Equal) {
			lines = append(lines, words)
		}
	})
	// Assignments before a command last only for that command.
	outer := map[string]variable{}
	for _, assignment := range call.Assigns {
		if assignment.Name != nil {
			outer[assignment.Name.Value] = e.variables[assignment.Name.Value]
			e.assign(assignment)
		}
	}
	var branches []func()
	for _, words := range lines {
		branches = append(branches, func() { e.run(words) })
	}
	if len(branches) == 1 {
		branches[0]()
	} else {
		e.branch(branches...)
	}
	for name, value := range outer {
		e.set(name, value)
	}
}

// run evaluates one command line.
func (e *evaluator) run(words []text) {
	if len(words) == 0 {
		return
	}
	name, rest := words[0].String(), words[1:]
	if f, isFunction := e.functions[name]; isFunction && !e.active[f.body] {
		e.call(f, argumentsOf(rest))
		return
	}
	switch name {
	case "source", ".":
		e.source(rest)
	case "eval":
		e.runText(join(rest, " "), e.script.place)
	case "shift":
		e.shift(rest)
	case "read":
		e.read(rest)
	case "mapfile", "readarray":
		e.readLines(rest)
	case "set":
		if len(rest) > 0 && rest[0].String() == "--" {
			e.set(arguments, argumentsOf(rest[1:]))
		}
	case "unset":
		for _, word := range rest {
			e.set(word.String(), nil)
		}
	case "xargs":
		e.xargs(rest)
	case "[", "test", ":", "true", "false", "cd", "return", "exit", "continue", "break", "sleep":
	default:
		if !e.printsText(programOf(words[0]), rest) {
			e.runExternal(words)
		}
	}
}

func (e *evaluator) source(words []text) {
	if len(words) == 0 {
		return
	}
	if file, place := e.open(words[0]); file != nil {
		e.included[file.Path] = true
		e.runFile(file, place)
	}
}

// programOf returns a program's name without its folder, its extension or an image's tag.
func programOf(word text) string {
	known := word.afterUnknown().String()
	// $KAFKA_TOPICS, or a command that looks for the tool.
	if known == "" && strings.Contains(strings.ReplaceAll(strings.ToLower(word.String()), "_", "-"), "kafka-topics") {
		return "kafka-topics"
	}
	name, _, _ := strings.Cut(path.Base(known), ":")
	return strings.TrimSuffix(strings.TrimSuffix(name, ".sh"), ".bat")
}

var shells = []string{"sh", "bash", "ash", "dash", "ksh", "zsh"}

// runExternal looks for a known program among all the words. So wrappers such as
// "docker exec", "kubectl exec", "sudo" and "timeout" need no knowledge of their flags.
func (e *evaluator) runExternal(words []text) {
	e.output.spoil()
	for i, word := range words {
		program, rest := programOf(word), words[i+1:]
		isTool := len(commandsOf()[program]) > 0
		if !isTool && !slices.Contains(shells, program) && !slices.Contains([]string{"curl", "ssh", "ksql"}, program) {
			if e.runScript(words[:i], word, rest) {
				return
			}
			continue
		}
		if !e.spend(len(join(rest, ""))) {
			return
		}
		switch {
		case isTool && e.runTool(program, rest), program == "curl" && e.curl(rest):
			return
		case slices.Contains(shells, program) && e.runShell(words[:i], rest):
			return
		case program == "ssh" && len(rest) > 1 && slices.ContainsFunc(rest[len(rest)-1], func(c char) bool { return c.isOneOf(blanks) }):
			e.inNewShell(nil, nil, func() { e.runText(rest[len(rest)-1], e.script.place) })
			return
		case program == "ksql":
			for _, argument := range rest {
				e.readDocument(argument)
			}
		}
	}
}

// runShell evaluates "sh -c TEXT", or a shell that reads its input.
func (e *evaluator) runShell(wrapper, words []text) bool {
	hasCommand := false
	for len(words) > 0 && isOption(words[0]) {
		option := words[0].String()
		hasCommand = hasCommand || option[1] != '-' && strings.Contains(option, "c")
		words = words[1:]
		if option[1] != '-' && strings.HasSuffix(option, "o") && len(words) > 0 { // -o pipefail
			words = words[1:]
		}
	}
	switch {
	case hasCommand && len(words) > 0:
		e.inNewShell(wrapper, words[min(2, len(words)):], func() { e.runText(words[0], e.script.place) })
	case len(words) == 0 && e.input.isKnown():
		commands := e.input.text
		e.input.text = nil
		e.inNewShell(wrapper, nil, func() { e.runText(commands, e.script.place) })
	default:
		return false
	}
	return true
}

// runScript evaluates another script of the tree, which may get its names as arguments.
func (e *evaluator) runScript(wrapper []text, name text, words []text) bool {
	isProgram := len(wrapper) == 0 || slices.Contains(append(shells, "exec", "sudo", "--"), programOf(wrapper[len(wrapper)-1]))
	if !isProgram || !strings.HasSuffix(name.String(), ".sh") {
		return false
	}
	file, place := e.open(name)
	if file == nil {
		return false
	}
	if len(words) > 0 || e.hasEnvironment {
		e.included[file.Path] = true
		e.inNewShell(wrapper, words, func() { e.runFile(file, place) })
	}
	return true
}

// inNewShell evaluates a child process. The wrapper's words may set its variables, as "docker exec -e" does.
func (e *evaluator) inNewShell(wrapper, words []text, run func()) {
	outer := e.locals
	e.locals = nil
	e.isolated(func() {
		e.exportAll(wrapper)
		e.set(arguments, nil)
		e.set("IFS", nil)
		if len(words) > 0 {
			e.set(arguments, argumentsOf(words))
		}
		run()
	})
	e.locals = outer
}

func (e *evaluator) xargs(words []text) {
	marker := ""
	for len(words) > 0 && isOption(words[0]) {
		option, value := words[0].String()[:2], words[0].String()[2:]
		words = words[1:]
		if value == "" && slices.Contains([]string{"-I", "-n", "-P", "-L"}, option) && len(words) > 0 {
			value = words[0].String()
			words = words[1:]
		}
		if option == "-I" {
			marker = value
		}
	}
	if len(words) == 0 { // With no command, it only tidies blanks.
		e.filter(nil, func(t text) text { return join(t.fields(blanks), " ") })
		return
	}
	items := []text{made("$(xargs)", e.at).marked(unknown)}
	if e.input.isKnown() && marker == "" {
		items = withoutComments(e.input.text).fields(blanks)
	} else if e.input.isKnown() {
		items = withoutComments(e.input.text).fields("\n")
	}
	for _, item := range items {
		item = item.trim(blanks).marked(particular)
		line := slices.Clone(words)
		for i, word := range line {
			line[i] = e.replaced(word, marker, item)
		}
		if marker == "" {
			line = append(line, item)
		}
		if e.spend(len(line)) {
			e.runExternal(line)
		}
	}
}

func (e *evaluator) replaced(t text, old string, replacement text) (out text) {
	if old == "" {
		return t
	}
	next := 0
	for piece := range strings.SplitSeq(t.masked(), old) {
		if !e.spend(len(piece) + len(replacement)) {
			return nil
		}
		if next > 0 {
			out = append(out, replacement...)
		}
		out = append(out, t[next:next+len(piece)]...)
		next += len(piece) + len(old)
	}
	return out
}
