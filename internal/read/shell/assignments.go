package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) assign(assignment *syntax.Assign) {
	if assignment.Name == nil || assignment.Naked {
		return
	}
	var values variable
	e.forEachAlternative(func() { values = append(values, e.assigned(assignment)) })
	e.set(assignment.Name.Value, e.bounded(assignment.Name.Value, values))
}

func (e *evaluator) assigned(assignment *syntax.Assign) (value array) {
	name := assignment.Name.Value
	if assignment.Append || assignment.Index != nil {
		value, _ = e.lookUp(name)
		e.spend(len(value.elements))
	}
	if assignment.Array == nil {
		key := "0"
		if assignment.Index != nil {
			key = e.key(name, assignment.Index, value)
		}
		element := e.word(assignment.Value)
		if at := value.indexOf(key); assignment.Append && at >= 0 {
			element = slices.Concat(value.elements[at], element)
			e.spend(len(element))
		}
		return value.with(key, element)
	}
	value.elements = slices.Clone(value.elements)
	for _, item := range assignment.Array.Elems {
		switch {
		case item.Index != nil && e.spend(len(value.elements)):
			value = value.with(e.key(name, item.Index, value), e.word(item.Value))
		case item.Value != nil:
			value.elements = append(value.elements, e.words([]*syntax.Word{item.Value})...)
			value.keys = nil
		}
	}
	return value
}

func (e *evaluator) key(name string, index syntax.ArithmExpr, in array) string {
	key := e.index(index, in)
	e.keys[[2]string{name, key.String()}] = key
	return key.String()
}

// declare evaluates export, local, declare and readonly.
func (e *evaluator) declare(clause *syntax.DeclClause) {
	isLocal := e.locals != nil && clause.Variant.Value != "export" && clause.Variant.Value != "readonly"
	options := ""
	for _, assignment := range clause.Args {
		if assignment.Name == nil {
			options += e.word(assignment.Value).String()
			continue
		}
		name := assignment.Name.Value
		if _, saved := e.locals[name]; isLocal && !saved && !strings.Contains(options, "g") {
			e.locals[name] = e.variables[name]
			if assignment.Naked {
				e.set(name, nil)
			}
		}
		e.assign(assignment)
		if strings.Contains(options, "n") { // A reference to another variable.
			target, _ := e.lookUp(name)
			e.set(name, e.variables[join(target.elements, "").String()])
		} else if strings.ContainsAny(options, "ilu") { // These change what is assigned.
			e.set(name, plain(e.unknownVariable(name)))
		}
	}
}

// exportAll sets the variables among some words that have the form NAME=value.
func (e *evaluator) exportAll(words []text) {
	for _, word := range words {
		if name, value, found := word.cut("="); found && syntax.ValidName(name.String()) {
			e.set(name.String(), plain(value))
		}
	}
}

func (e *evaluator) shift(words []text) {
	count := 1
	if len(words) > 0 {
		count, _ = strconv.Atoi(words[0].String())
	}
	var shifted variable
	for _, value := range e.variables[arguments] {
		if count > 0 && count <= len(value.elements) {
			shifted = append(shifted, array{elements: value.elements[count:]})
		}
	}
	e.set(arguments, shifted)
}

// read evaluates the built-in command of that name.
func (e *evaluator) read(words []text) {
	var names []string
	isArray, end := false, "\n"
	for i := 0; i < len(words); i++ {
		word := words[i].String()
		switch {
		case !strings.HasPrefix(word, "-"):
			names = append(names, word)
		case strings.ContainsAny(word[len(word)-1:], "dinNptu") && i+1 < len(words):
			i++
			if strings.HasSuffix(word, "d") {
				end = words[i].String()
			}
		default:
			isArray = isArray || strings.Contains(word, "a")
		}
	}
	if !e.input.isKnown() {
		for _, name := range names {
			e.set(name, plain(e.unknownVariable(name)))
		}
		return
	}
	var line text
	line, e.input.text, _ = e.input.text.cut(end)
	e.spend(len(line))
	line = line.marked(particular)
	separators := e.separators()
	if isArray && len(names) > 0 {
		e.set(names[0], variable{{elements: line.fields(separators)}})
		return
	}
	// Blanks among the separators run together, and the others do not.
	separatingBlanks := strings.Map(func(r rune) rune {
		if strings.ContainsRune(blanks, r) {
			return r
		}
		return -1
	}, separators)
	for i, name := range names {
		field := line.trim(separatingBlanks)
		if i < len(names)-1 {
			field, line, _ = field.cut(separators)
		}
		e.set(name, plain(field))
	}
}

// readLines evaluates mapfile and readarray.
func (e *evaluator) readLines(words []text) {
	if len(words) == 0 {
		return
	}
	name := words[len(words)-1].String()
	if !e.input.isKnown() || len(words) > 2 {
		e.set(name, plain(e.unknownVariable(name)))
		return
	}
	e.set(name, variable{{elements: withoutComments(e.input.text).fields("\n")}})
}
