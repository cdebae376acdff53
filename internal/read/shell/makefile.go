package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	makeAssignment = lazy.Regexp(`^(?:([^:=#]+):\s*)??(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}=|[?+!]=)`)
	makeDirective  = lazy.Regexp(`^(define|endef|ifeq|ifneq|ifdef|ifndef|else|endif|-?include)\b\s*`)
)

// A makefile is the variables and recipes of a file for make.
type makefile struct {
	*evaluator
	values map[string]text
	rules  []*makeRule
	// ownValues are the variables of single targets, by the target.
	ownValues map[string]map[string]text
	// conditions counts the open conditionals.
	conditions, nesting int
}

type makeRule struct {
	targets string
	recipe  []text
}

// ReadMakefile reads the recipes of a Makefile.
func ReadMakefile(in *format.Input) bool {
	m := makefile{evaluator: evaluatorOf(in), values: map[string]text{}, ownValues: map[string]map[string]text{}}
	if m.fits(in.File.Value(0, len(in.File.Text))) {
		m.parse(textOfFile(in.File))
	}
	isOneShell := strings.Contains(in.File.Text, ".ONESHELL")
	for _, rule := range m.rules {
		var lines []text
		for _, line := range rule.recipe {
			m.at = line[0].Span
			// A variable may have several lines, each with its own "@".
			for _, command := range logicalLines(m.expand(line, m.ownValues[rule.targets])) {
				lines = append(lines, command.trimStart(blanks+"@+-"))
			}
		}
		if isOneShell || slices.ContainsFunc(lines, func(line text) bool { return strings.Contains(line.masked(), "<<") }) {
			lines = []text{join(lines, "\n")}
		}
		for _, line := range lines {
			m.isolated(func() { m.runText(line, m.script.place) })
		}
	}
	return m.mergeInto(in.Inventory)
}

// logicalLines keeps a line that ends in a backslash together with the next.
func logicalLines(t text) (lines []text) {
	start := 0
	for i := range t {
		if t[i].isOneOf("\n") && (i == 0 || !t[i-1].isOneOf(`\`)) {
			lines = append(lines, t[start:i])
			start = i + 1
		}
	}
	return append(lines, t[start:])
}

func (m *makefile) parse(t text) {
	rule := &makeRule{}
	defining := ""
	for _, line := range logicalLines(t) {
		if isComment(line) {
			continue
		}
		m.at = line[0].Span
		trimmed := line.trim(blanks)
		source := trimmed.masked()
		directive := makeDirective().FindStringSubmatch(source)
		switch {
		case defining != "" && source == "endef":
			defining = ""
		case defining != "":
			m.values[defining] = append(append(m.values[defining], line...), made("\n", m.at)...)
		case line[0].isOneOf("\t") && rule.targets != "":
			rule.recipe = append(rule.recipe, trimmed)
		case directive != nil:
			defining = m.directive(directive[1], trimmed[len(directive[0]):])
		case m.assignment(trimmed):
		default:
			targets, _, _ := strings.Cut(source, ":")
			rule = &makeRule{targets: strings.TrimSpace(targets)}
			m.rules = append(m.rules, rule)
			if _, recipe, _ := trimmed.cut(";"); len(recipe) > 0 {
				rule.recipe = []text{recipe}
			}
		}
	}
}

// directive returns the name of the variable whose definition it opens, if any.
func (m *makefile) directive(word string, rest text) string {
	switch {
	case word == "define":
		name := rest.trim(blanks + ":=").String()
		m.values[name] = nil
		return name
	case strings.HasPrefix(word, "if"):
		m.conditions++
	case word == "endif":
		m.conditions--
	case strings.HasSuffix(word, "include") && m.nesting < 8:
		m.nesting++
		for _, name := range m.expand(rest, nil).fields(blanks) {
			m.parse(m.contentOf(name).text.withoutMark(data))
		}
		m.nesting--
	}
	return ""
}

func (m *makefile) assignment(line text) bool {
	source := line.masked()
	at := makeAssignment().FindStringSubmatchIndex(source)
	if at == nil {
		return false
	}
	values := m.values
	if at[2] >= 0 {
		target := strings.TrimSpace(source[at[2]:at[3]])
		if m.ownValues[target] == nil {
			m.ownValues[target] = map[string]text{}
		}
		values = m.ownValues[target]
	}
	name, operator := source[at[4]:at[5]], source[at[6]:at[7]]
	value, _, _ := line[at[1]:].unescaped("\n").cut("#")
	value = value.trim(blanks)
	earlier, isSet := values[name]
	switch {
	case operator == "+=":
		value = join([]text{earlier, value}, " ")
	case operator == "?=" && isSet:
		value = earlier
	case operator == "!=", m.conditions > 0 && isSet:
		value = made("$("+name+")", line[at[4]:at[5]].place()).marked(unknown)
	case operator[0] == ':':
		value = m.replaced(m.expand(value, nil), "$", made("$$", m.at))
	}
	m.spend(len(value))
	values[name] = value
	return true
}

// expand replaces make's variables. The locals are those of a target, a call or a loop.
func (m *makefile) expand(t text, locals map[string]text) text {
	const maxNesting = 32
	if m.nesting >= maxNesting {
		return t.marked(unknown)
	}
	m.nesting++
	defer func() { m.nesting-- }()
	return m.substitute(t, "({", func(reference, inner text) text {
		if len(reference) == len(inner)+1 && len(inner) != 1 { // $@, $< and the like; and $NAME, which is $N and "AME".
			return made("${"+inner.String()+"}", reference.place()).marked(unknown)
		}
		if name, rest, isFunction := inner.cut(blanks); isFunction {
			return m.function(name.String(), rest, locals, reference)
		}
		name := m.expand(inner, locals).String()
		value, isSet := locals[name]
		if !isSet {
			value, isSet = m.values[name]
		}
		if !isSet {
			return reference.marked(unknown | unset)
		}
		if inventory.IsSecretKey(name) {
			return reference.marked(unknown)
		}
		return m.expand(value, locals)
	})
}

func (m *makefile) function(name string, rest text, locals map[string]text, reference text) text {
	parts := m.splitArguments(rest)
	inner := map[string]text{}
	for key, value := range locals {
		inner[key] = value
	}
	m.spend(len(locals))
	argument := func(i int) text { return m.expand(parts[i], locals).trim(blanks) }
	switch {
	case name == "call":
		for i := range parts[1:] {
			inner[strconv.Itoa(i+1)] = argument(i + 1).marked(particular)
		}
		return m.expand(m.values[argument(0).String()], inner)
	case name == "foreach" && len(parts) >= 3:
		var results []text
		variable, body := argument(0).String(), join(parts[2:], ",")
		for _, item := range argument(1).fields(blanks) {
			inner[variable] = item.marked(particular)
			if m.spend(len(body) + 1) {
				results = append(results, m.expand(body, inner))
			}
		}
		return join(results, " ")
	case name == "strip":
		return argument(0)
	case name == "or" && len(parts) == 2:
		if first := argument(0); len(first) > 0 && !first.isAll(unset) {
			return first
		}
		return argument(1)
	}
	if toolIndex(rest.masked()) >= 0 && name != "shell" {
		m.giveUp(reference[0].Span, "make's function "+strconv.Quote(name)+" is not evaluated")
	}
	return made("$(...)", reference.place()).marked(unknown)
}

// splitArguments splits at the commas that are outside brackets.
func (m *makefile) splitArguments(t text) (parts []text) {
	start := 0
	for i := 0; i < len(t) && m.spend(1); i++ {
		if t[i].isOneOf("({") {
			i += max(m.bracketLength(t[i:])-1, 0)
		} else if t[i].isOneOf(",") {
			parts = append(parts, t[start:i])
			start = i + 1
		}
	}
	return append(parts, t[start:])
}
