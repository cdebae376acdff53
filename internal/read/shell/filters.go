package shell

import (
	"slices"
	"strconv"
	"strings"
)

// printsText evaluates the standard commands that scripts use to build names and lists.
// It reports whether the program is one of them.
func (e *evaluator) printsText(program string, words []text) bool {
	switch program {
	case "echo":
		e.echo(words)
	case "printf":
		e.printf(words)
	case "cat":
		e.concatenate(words)
	case "sort", "uniq": // They may drop lines, but each line that is left is still one of the input.
		e.concatenate(slices.DeleteFunc(slices.Clone(words), isOption))
	case "seq":
		e.seq(words)
	case "tr":
		e.translate(words)
	case "cut":
		e.cutFields(words)
	case "grep", "egrep":
		e.grep(words)
	case "jq":
		e.jq(words)
	case "sed", "awk":
		e.output.spoil()
	default:
		return false
	}
	return true
}

func isOption(word text) bool { return len(word) > 1 && word[0].isOneOf("-") }

func (e *evaluator) echo(words []text) {
	options := ""
	for len(words) > 0 && slices.Contains([]string{"-n", "-e", "-ne", "-en"}, words[0].String()) {
		options += words[0].String()
		words = words[1:]
	}
	line := join(words, " ")
	if strings.Contains(options, "e") {
		line = line.withControls()
	}
	if strings.Contains(options, "n") {
		e.print(line)
	} else {
		e.printLine(line)
	}
}

func (e *evaluator) printf(words []text) {
	if len(words) > 1 && words[0].String() == "-v" {
		e.set(words[1].String(), plain(e.unknownVariable(words[1].String())))
		return
	}
	if len(words) == 0 {
		return
	}
	layout, values := words[0].withControls(), words[1:]
	for e.spend(len(layout) + 1) {
		left := len(values)
		for i := 0; i < len(layout); i++ {
			switch {
			case !layout[i].isOneOf("%"):
				e.print(layout[i : i+1])
			case i+1 == len(layout) || !layout[i+1].isOneOf("sd"):
				e.output.spoil()
				return
			case len(values) > 0:
				e.print(values[0])
				values = values[1:]
				i++
			default:
				i++
			}
		}
		if len(values) == 0 || len(values) == left {
			return
		}
	}
}

// contents returns some files, or else the input. A file that is not known is one unknown line.
func (e *evaluator) contents(names []text) *stream {
	if len(names) == 0 || len(names) == 1 && names[0].String() == "-" {
		if !e.input.isKnown() || !e.spend(len(e.input.text)) {
			return &stream{isUnknown: true}
		}
		return &stream{text: e.input.text}
	}
	all := &stream{isUnknown: true}
	for _, name := range names {
		content := e.contentOf(name)
		if content.isUnknown {
			content.text = slices.Concat(name.marked(unknown), made("\n", e.at))
		} else {
			all.isUnknown = false
		}
		if e.spend(len(content.text)) {
			all.text = append(all.text, content.text...)
		}
	}
	return all
}

func (e *evaluator) filter(names []text, change func(text) text) {
	content := e.contents(names)
	if content.isUnknown {
		e.output.spoil()
	} else {
		e.print(change(content.text))
	}
}

func (e *evaluator) concatenate(names []text) { e.filter(names, func(t text) text { return t }) }

func (e *evaluator) seq(words []text) {
	if len(words) == 0 || len(words) > 2 {
		e.output.spoil()
		return
	}
	from, last := "1", words[len(words)-1]
	if len(words) == 2 {
		from = words[0].String()
	}
	for _, number := range e.sequence(from, last.String(), last) {
		e.printLine(number)
	}
}

var characterClasses = strings.NewReplacer(
	"[:lower:]", lowerCase, "[:upper:]", upperCase, "[:space:]", blanks+"\r", "a-z", lowerCase, "A-Z", upperCase)

func (e *evaluator) translate(words []text) {
	var sets []string
	for _, word := range words {
		set := characterClasses.Replace(word.withControls().String())
		if word.has(unknown) || set == "" || len(set) > 2 && strings.ContainsAny(set[1:len(set)-1], `-\:`) {
			e.output.spoil()
			return
		}
		sets = append(sets, set)
	}
	switch {
	case len(words) == 2 && sets[0] == "-d":
		e.filter(nil, func(t text) text {
			return slices.DeleteFunc(slices.Clone(t), func(c char) bool { return c.isOneOf(sets[1]) })
		})
	case len(words) == 2 && !isOption(words[0]):
		e.filter(nil, func(t text) text { return t.translated(sets[0], sets[1]) })
	default:
		e.output.spoil()
	}
}

func (e *evaluator) cutFields(words []text) {
	given := parseArguments(words, nil, nil)
	separator := given.last("-d").String()
	position, err := strconv.Atoi(given.last("-f").String())
	if err != nil || position < 1 || len(separator) != 1 || len(given.options) != 2 {
		e.output.spoil()
		return
	}
	e.filter(given.positional, func(t text) text {
		lines := t.split("\n")
		for i, line := range lines {
			if _, _, isSplit := line.cut(separator); !isSplit {
				continue
			}
			lines[i] = nil
			if parts := line.split(separator); position <= len(parts) {
				lines[i] = parts[position-1]
			}
		}
		return join(append(lines, nil), "\n")
	})
}

// grep knows one use: to drop the comments and blank lines of a list.
func (e *evaluator) grep(words []text) {
	options := join(slices.DeleteFunc(slices.Clone(words), func(word text) bool { return !isOption(word) }), "").String()
	rest := slices.DeleteFunc(slices.Clone(words), isOption)
	if len(rest) == 0 || !strings.Contains(options, "v") || strings.Trim(options, "-vEe") != "" ||
		strings.Trim(strings.ReplaceAll(rest[0].String(), "[[:space:]]", ""), `^#$|()\s* `) != "" {
		e.output.spoil()
		return
	}
	e.filter(rest[1:], withoutComments)
}

// jq knows one use: "jq -n" fills the values of --arg into a JSON template.
func (e *evaluator) jq(words []text) {
	values := map[string]text{}
	var template text
	hasNoInput := false
	for i := 0; i < len(words); i++ {
		switch word := words[i].String(); {
		case word == "--arg" && i+2 < len(words):
			values[words[i+1].String()] = words[i+2]
			i += 2
		case word == "-f" && i+1 < len(words):
			template = e.contentOf(words[i+1]).text
			i++
		case isOption(words[i]):
			hasNoInput = hasNoInput || slices.Contains([]string{"-n", "-nc", "-cn", "--null-input"}, word)
		default:
			template = words[i]
		}
	}
	if !hasNoInput || len(template) == 0 {
		e.output.spoil()
		return
	}
	for len(template) > 0 {
		before, rest, found := template.cut("$")
		e.print(before.withoutMark(data))
		length := rest.wordLength()
		value, isGiven := values[rest[:length].String()]
		if isGiven {
			e.print(slices.Concat(made(`"`, e.at), value, made(`"`, e.at)))
		} else if found {
			e.print(template[len(before) : len(before)+1+length].marked(unknown))
		}
		template = rest[length:]
	}
}
