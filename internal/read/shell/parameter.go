package shell

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"github.com/topicvet/topicvet/internal/inventory"
)

// subscript returns "@" or "*" if a parameter stands for all elements, and otherwise "".
func (e *evaluator) subscript(p *syntax.ParamExp) string {
	var name string
	if index, ok := p.Index.(*syntax.Word); ok {
		name = index.Lit()
	} else if p.Param != nil {
		name = p.Param.Value
	}
	if name == "@" || name == "*" {
		return name
	}
	return ""
}

// parameter expands $name or ${name...} to its elements.
func (e *evaluator) parameter(p *syntax.ParamExp) []text {
	notKnown := []text{e.unknownAs(p)}
	if p.Param == nil || p.Length || p.Names != 0 {
		return notKnown
	}
	if inventory.IsSecretKey(p.Param.Value) {
		return []text{secretReference(p.Param.Value, notKnown[0])}
	}
	elements, isSet := e.elements(p)
	switch {
	case p.Exp != nil && p.Exp.Op >= syntax.AlternateUnset && p.Exp.Op <= syntax.AssignUnsetOrNull:
		elements, isSet = e.withDefault(p, elements, isSet)
	case p.Slice != nil && e.subscript(p) != "":
		elements, isSet = e.sliceOfList(p, elements, isSet)
	case p.Exp != nil || p.Repl != nil || p.Slice != nil:
		elements = slices.Clone(elements)
		for i, element := range elements {
			edited, ok := e.edit(p, element)
			if !ok || element.has(unknown) {
				return notKnown
			}
			elements[i] = edited
		}
	}
	if !isSet {
		return []text{notKnown[0].marked(unset)}
	}
	return elements
}

// secretReference stands for a secret. It leaves out the default, which is a secret too.
func secretReference(name string, written text) text {
	return made("${"+name+"}", written.place()).marked(unknown)
}

func (e *evaluator) elements(p *syntax.ParamExp) (elements []text, isSet bool) {
	name, key := p.Param.Value, "0"
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		name = arguments
		key = strconv.Itoa(position - 1)
	} else if name == "*" {
		name = arguments
	}
	value, isSet := e.lookUp(name)
	e.spend(len(value.keys))
	switch {
	case !isSet:
		return nil, false
	case e.subscript(p) != "" && p.Excl:
		for i, element := range value.elements {
			elements = append(elements, e.keyOf(name, value.keyAt(i), element))
		}
		return elements, true
	case e.subscript(p) != "":
		return value.elements, true
	case p.Index != nil:
		index := e.index(p.Index, value)
		if index.has(unknown) && len(value.elements) > 0 {
			return []text{value.elements[e.choose(len(value.elements))].marked(particular)}, true
		}
		key = index.String()
	}
	at := value.indexOf(key)
	if at < 0 {
		return nil, false
	}
	if p.Excl {
		value, isSet = e.lookUp(value.elements[at].String())
		return value.elements, isSet
	}
	return value.elements[at : at+1], true
}

// keyOf returns a key of an array with its place, as a key can be a topic's name.
func (e *evaluator) keyOf(name, key string, element text) text {
	if written, ok := e.keys[[2]string{name, key}]; ok {
		return written
	}
	if element.has(unknown) { // It may stand for any number of elements.
		return element
	}
	return made(key, e.at)
}

func (e *evaluator) index(expression syntax.ArithmExpr, in array) text {
	word, isWord := expression.(*syntax.Word)
	if !isWord {
		return e.written(expression).marked(e.marksOfKey(expression, in))
	}
	// In an array without keys, a bare name is a variable.
	if name := word.Lit(); in.keys == nil && len(in.elements) > 0 && syntax.ValidName(name) {
		if value, isSet := e.lookUp(name); isSet && len(value.elements) > 0 {
			return value.elements[0]
		}
		return e.unknownAs(word)
	}
	return e.word(word)
}

// marksOfKey tells the key [van-positions] from the arithmetic that the parser takes it for.
func (e *evaluator) marksOfKey(expression syntax.ArithmExpr, in array) marks {
	isName := !slices.ContainsFunc(e.written(expression), func(c char) bool { return !isNameByte(c.value) })
	if isName && (in.keys != nil || len(in.elements) == 0) {
		return 0
	}
	return unknown
}

func (e *evaluator) withDefault(p *syntax.ParamExp, elements []text, isSet bool) ([]text, bool) {
	operator := p.Exp.Op.String()
	whole := join(elements, " ")
	e.spend(len(whole))
	isMissing := !isSet || whole.isAll(unset) || len(whole) == 0 && operator[0] == ':'
	switch operator[len(operator)-1] {
	case '+':
		if isMissing {
			return []text{nil}, true
		}
		return []text{e.word(p.Exp.Word)}, true
	case '-', '=':
		fallback := e.word(p.Exp.Word)
		// An empty default, as in ${1:-}, only keeps "set -u" from stopping the script.
		if !isMissing || len(fallback) == 0 && (!isSet && e.variables[arguments] == nil || whole.has(unknown)) {
			return elements, isSet
		}
		if strings.HasSuffix(operator, "=") {
			e.set(p.Param.Value, plain(fallback))
		}
		return []text{fallback}, true
	}
	return elements, isSet
}

// bounds evaluates :offset:length for something of a size.
func (e *evaluator) bounds(slice *syntax.Slice, size int) (start, end int, ok bool) {
	number := func(expression syntax.ArithmExpr, missing int) (int, bool) {
		if expression == nil {
			return missing, true
		}
		n, err := strconv.ParseUint(e.written(expression).String(), 10, 24)
		return int(n), err == nil
	}
	offset, hasOffset := number(slice.Offset, 0)
	length, hasLength := number(slice.Length, size)
	return min(offset, size), min(offset+length, size), hasOffset && hasLength
}

func (e *evaluator) sliceOfList(p *syntax.ParamExp, elements []text, isSet bool) ([]text, bool) {
	if p.Index == nil { // ${@:1} starts at $1.
		elements = slices.Concat([]text{nil}, elements)
	}
	start, end, ok := e.bounds(p.Slice, len(elements))
	return elements[start:end], ok && isSet
}

// edit applies an operator such as ${name%suffix}, ${name/a/b} or ${name^^}.
func (e *evaluator) edit(p *syntax.ParamExp, t text) (text, bool) {
	switch {
	case p.Slice != nil:
		start, end, ok := e.bounds(p.Slice, len(t))
		return t[start:end], ok
	case p.Repl != nil:
		return e.replace(p.Repl, t)
	case p.Exp.Op == syntax.UpperAll && p.Exp.Word == nil:
		return t.translated(lowerCase, upperCase), true
	case p.Exp.Op == syntax.LowerAll && p.Exp.Word == nil:
		return t.translated(upperCase, lowerCase), true
	}
	// The group is what is kept.
	layout, isRemoval := map[syntax.ParExpOperator][2]string{
		syntax.RemSmallPrefix: {`^(?U:`, `)(.*)$`}, syntax.RemLargePrefix: {`^(?:`, `)(.*)$`},
		syntax.RemSmallSuffix: {`^(.*)(?:`, `)$`}, syntax.RemLargeSuffix: {`^(.*?)(?:`, `)$`},
	}[p.Exp.Op]
	matcher := e.glob(layout[0], e.word(p.Exp.Word), layout[1], t)
	if !isRemoval || matcher == nil {
		return nil, false
	}
	if at := matcher.FindStringSubmatchIndex(t.String()); at != nil {
		return t[at[2]:at[3]], true
	}
	return t, true
}

func (e *evaluator) replace(r *syntax.Replace, t text) (out text, ok bool) {
	original := e.word(r.Orig)
	matcher := e.glob("", original, "", t)
	if matcher == nil || len(original) == 0 || original[0].isOneOf("#%") {
		return nil, false
	}
	count := 1
	if r.All {
		count = -1
	}
	replacement, next := e.word(r.With), 0
	for _, at := range matcher.FindAllStringIndex(t.String(), count) {
		if !e.spend(len(replacement) + 1) {
			return nil, false
		}
		out = append(append(out, t[next:at[0]]...), replacement...)
		next = at[1]
	}
	return append(out, t[next:]...), true
}

// glob compiles a shell pattern between two pieces of regex, to be used on a subject. It returns nil if it cannot.
func (e *evaluator) glob(before string, glob text, after string, subject text) *regexp.Regexp {
	const compileSteps = 100
	if glob.has(unknown) || !e.spend(compileSteps+len(glob)*len(subject)) {
		return nil
	}
	expression, err := pattern.Regexp(glob.String(), 0)
	if err != nil {
		return nil
	}
	matcher, _ := regexp.Compile("(?s)" + before + expression + after) // It is nil with an error.
	return matcher
}

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// translated replaces each byte of one set by the byte of the other, as tr does.
func (t text) translated(from, to string) text {
	t = slices.Clone(t)
	for i := range t {
		if t[i].isOneOf(from) {
			t[i].value = to[min(strings.IndexByte(from, t[i].value), len(to)-1)]
		}
	}
	return t
}
