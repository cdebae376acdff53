package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// fields collects the words that an expansion gives.
type fields struct {
	done    []text
	current text
	// started is set if the current word exists even while it is empty, as "" does.
	started bool
}

func (f *fields) add(t text) {
	f.current = f.current.followedBy(t)
	f.started = true
}

func (f *fields) end() {
	if f.started {
		f.done = append(f.done, f.current)
	}
	f.current = nil
	f.started = false
}

// addSplit adds the result of an unquoted expansion.
func (f *fields) addSplit(t text, separators string) {
	for i := range t {
		if t[i].isOneOf(separators) {
			f.end()
		} else {
			f.add(t[i : i+1])
		}
	}
}

// written returns the text of a part of the current script.
func (e *evaluator) written(node syntax.Node) text { return e.between(node.Pos(), node.End()) }

func (e *evaluator) between(from, to syntax.Pos) text {
	end := min(int(to.Offset()), len(e.script.text))
	return e.script.text[min(int(from.Offset()), end):end]
}

// unknownAs stands for a value that is not known. A long expression is not repeated, as it may contain a secret.
func (e *evaluator) unknownAs(node syntax.Node) text {
	spelling := e.written(node)
	if _, isParameter := node.(*syntax.ParamExp); !isParameter && strings.ContainsAny(spelling.String(), blanks) {
		spelling = made("$(...)", spelling.place())
	}
	return spelling.marked(unknown)
}

func (e *evaluator) separators() string {
	if value, isSet := e.lookUp("IFS"); isSet && len(value.elements) > 0 && !value.elements[0].has(unknown) {
		return value.elements[0].String()
	}
	return blanks
}

// words expands the words of a command or a list.
func (e *evaluator) words(words []*syntax.Word) []text {
	var f fields
	for _, word := range words {
		if len(word.Parts) == 1 && word.Lit() != "" {
			f.done = append(f.done, e.withBraces(e.word(word))...)
			continue
		}
		first := len(f.done)
		hasBraces := false
		for _, part := range word.Parts {
			switch part := part.(type) {
			case *syntax.Lit:
				hasBraces = hasBraces || strings.Contains(part.Value, "{")
				f.add(e.part(part, ""))
			case *syntax.SglQuoted:
				f.add(e.part(part, ""))
			case *syntax.DblQuoted:
				e.addQuoted(part, &f)
			default:
				f.addSplit(e.part(part, ""), e.separators())
			}
		}
		f.end()
		if hasBraces && len(f.done) == first+1 {
			f.done = append(f.done[:first], e.withBraces(f.done[first])...)
		}
	}
	return f.done
}

// addQuoted makes one word, or one for each element of "${list[@]}".
func (e *evaluator) addQuoted(quoted *syntax.DblQuoted, f *fields) {
	if len(quoted.Parts) == 0 {
		f.add(nil)
	}
	for _, part := range quoted.Parts {
		parameter, isParameter := part.(*syntax.ParamExp)
		if !isParameter || e.subscript(parameter) != "@" {
			f.add(e.part(part, escapedInQuotes))
			continue
		}
		for i, element := range e.parameter(parameter) {
			if i > 0 {
				f.end()
			}
			e.spend(len(element) + 1)
			f.add(element)
		}
	}
}

// withBraces expands a{b,c} and a{1..3}.
func (e *evaluator) withBraces(word text) (words []text) {
	before, rest, _ := word.cut("{")
	inner, after, isClosed := rest.cut("}")
	options := inner.split(",")
	if from, to, isRange := strings.Cut(inner.String(), ".."); isRange {
		options = e.sequence(from, to, inner)
	}
	if !isClosed || len(options) < 2 || strings.ContainsAny(inner.masked(), `{":`) {
		return []text{word}
	}
	for _, end := range e.withBraces(after) {
		for _, option := range options {
			if e.spend(len(word)) {
				words = append(words, slices.Concat(before, option.marked(particular), end))
			}
		}
	}
	return words
}

// sequence returns the numbers of a range, or two unknown values if it is long or has another form.
func (e *evaluator) sequence(from, to string, written text) (numbers []text) {
	first, firstErr := strconv.ParseUint(from, 10, 31)
	last, lastErr := strconv.ParseUint(to, 10, 31)
	if firstErr != nil || lastErr != nil || last < first || last-first > maxAlternatives || len(from) > 1 && from[0] == '0' {
		return []text{written.marked(unknown), written.marked(unknown)}
	}
	for number := first; number <= last; number++ {
		numbers = append(numbers, made(strconv.FormatUint(number, 10), written.place()))
	}
	e.spend(len(numbers))
	return numbers
}

// The bytes that a backslash escapes.
const (
	escapedInQuotes   = "$`\"\\\n"
	escapedInDocument = "$`\\\n"
)

// word expands a word without splitting it, as an assignment does.
func (e *evaluator) word(word *syntax.Word) text {
	if word == nil {
		return nil
	}
	return e.parts(word.Parts, "")
}

func (e *evaluator) parts(parts []syntax.WordPart, escaped string) (t text) {
	for _, part := range parts {
		t = t.followedBy(e.part(part, escaped))
	}
	return t
}

func (e *evaluator) part(part syntax.WordPart, escaped string) (t text) {
	if !e.spend(1) {
		return nil
	}
	switch part := part.(type) {
	case *syntax.Lit:
		t = e.written(part).unescaped(escaped)
	case *syntax.SglQuoted:
		_, t, _ = e.between(part.Left, part.Right).cut("'")
		if part.Dollar {
			t = t.withControls()
		}
	case *syntax.DblQuoted:
		t = e.parts(part.Parts, escapedInQuotes)
	case *syntax.ParamExp:
		t = join(e.parameter(part), " ")
	case *syntax.CmdSubst:
		t = e.substitution(part, part.Stmts).trimEnd("\n")
	case *syntax.ProcSubst:
		// The word is the name of a file that has the output.
		t = made("<"+strconv.Itoa(len(e.files))+">", e.at).marked(unknown)
		e.files[t.String()] = nil
		e.files[t.String()] = e.substitution(part, part.Stmts)
	default:
		t = e.unknownAs(part)
	}
	e.spend(len(t))
	return t
}

// substitution returns what some commands print.
func (e *evaluator) substitution(whole syntax.Node, statements []*syntax.Stmt) text {
	var printed *stream
	e.isolated(func() { printed = e.capture(func() { e.statements(statements) }) })
	if printed.isUnknown {
		return e.unknownAs(whole)
	}
	return printed.text
}
