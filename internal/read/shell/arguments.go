package shell

import (
	"slices"
	"strings"
)

// A commandLine is the words after a program's name, taken apart.
type commandLine struct {
	options    []option
	positional []text
}

type option struct {
	flag  string
	value text
}

func (c *commandLine) has(flag string) bool {
	return slices.ContainsFunc(c.options, func(o option) bool { return o.flag == flag })
}

func (c *commandLine) last(flag string) (value text) {
	for _, o := range c.options {
		if o.flag == flag {
			value = o.value
		}
	}
	return value
}

// parseArguments takes each flag to have a value, unless it is a switch. So the value of a flag
// that the table does not know is never taken for a name.
func parseArguments(words []text, known flags, switches []string) (line commandLine) {
	isSwitch := func(flag string) bool { return slices.Contains(switches, flag) || known[flag] >= argumentsArePatterns }
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch word.String() {
		case "&&", "||", "|", ";", ">", "&": // These are words in a command line that no shell has seen.
			return line
		case "--":
			continue
		}
		if !isOption(word) {
			line.positional = append(line.positional, word)
			continue
		}
		name, value, hasValue := word.cut("=")
		flag := name.String()
		if _, isLong := known["-"+flag]; isLong || flag == "-create" { // Kafka's own tools accept one dash.
			flag = "-" + flag
		}
		if !strings.HasPrefix(flag, "--") { // Short flags may be joined, as in -Ct orders and -p3.
			value = word[1:]
			for len(value) > 1 && isSwitch("-"+value[:1].String()) {
				line.options = append(line.options, option{flag: "-" + value[:1].String()})
				value = value[1:]
			}
			flag = "-" + value[:1].String()
			value = value[1:]
			hasValue = len(value) > 0
			if len(value) > 1 && value[0].isOneOf("=") {
				value = value[1:]
			}
		}
		if !hasValue && !isSwitch(flag) && i+1 < len(words) && !isFlag(words[i+1]) {
			i++
			value = words[i]
		}
		line.options = append(line.options, option{flag, value})
	}
	return line
}

// isFlag tells a flag from a negative number.
func isFlag(word text) bool { return isOption(word) && !word[1].isOneOf("0123456789") }

// match takes a command line apart, and reports whether it is this command.
func (c *command) match(words []text) (commandLine, bool) {
	line := parseArguments(words, c.flags, strings.Fields(c.switches))
	if line.has("--help") || c.needs != "" && !slices.ContainsFunc(strings.Fields(c.needs), line.has) {
		return line, false
	}
	// Before a subcommand may come an unknown word, which can be flags, or Confluent's "local".
	isSkipped := func(word text) bool { return word.has(unknown) || word.String() == "local" }
	for spellings := range strings.FieldsSeq(c.words) {
		for len(line.positional) > 0 && isSkipped(line.positional[0]) {
			line.positional = line.positional[1:]
		}
		if len(line.positional) == 0 || !slices.Contains(strings.Split(spellings, "|"), line.positional[0].String()) {
			return line, false
		}
		line.positional = line.positional[1:]
	}
	return line, true
}
