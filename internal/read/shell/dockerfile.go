package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var hereDocumentStart = lazy.Regexp(`(?:^|[^<])<<-?["']?(\w+)`)

// ReadDockerfile reads the commands of a Dockerfile, with the variables of ENV and ARG.
func ReadDockerfile(in *format.Input) bool {
	e := evaluatorOf(in)
	if !e.fits(in.File.Value(0, len(in.File.Text))) {
		return e.mergeInto(in.Inventory)
	}
	var entryPoint, command []text
	lines := logicalLines(withoutComments(textOfFile(in.File)))
	for i := 0; i < len(lines); i++ {
		word, rest, _ := lines[i].trim(blanks).cut(blanks)
		if len(word) == 0 {
			continue
		}
		e.at = word[0].Span
		rest = rest.unescaped("\n").trim(blanks)
		for isOption(rest) { // --mount and the like.
			_, rest, _ = rest.cut(blanks)
			rest = rest.trim(blanks)
		}
		if opened := hereDocumentStart().FindStringSubmatch(rest.masked()); opened != nil && e.spend(len(lines)) {
			length := slices.IndexFunc(lines[i+1:], func(line text) bool { return line.trim(blanks).String() == opened[1] }) + 1
			if rest[0].isOneOf("<") { // The document is itself the script.
				rest = join(lines[i+1:i+max(length, 1)], "\n")
			} else {
				rest = join(slices.Concat([]text{rest}, lines[i+1:i+1+length]), "\n")
			}
			i += length
		}
		switch instruction := strings.ToUpper(word.String()); instruction {
		case "ENV", "ARG":
			e.setDockerVariables(rest)
		case "RUN":
			e.runExternal(dockerCommand(rest))
		case "HEALTHCHECK":
			_, rest, _ = rest.cut(blanks)
			e.runExternal(dockerCommand(rest))
		case "ENTRYPOINT":
			entryPoint = dockerCommand(rest)
		case "CMD":
			command = dockerCommand(rest)
		case "FROM":
			e.runExternal(slices.Concat(entryPoint, command))
			entryPoint = nil
			command = nil
		}
	}
	e.runExternal(slices.Concat(entryPoint, command))
	return e.mergeInto(in.Inventory)
}

func (e *evaluator) setDockerVariables(rest text) {
	name, value, _ := rest.cut(blanks)
	if _, _, hasEquals := name.cut("="); hasEquals {
		e.runText(rest, e.script.place) // These are the shell's assignments.
	} else if len(value) > 0 {
		e.set(name.String(), plain(value.trim(blanks).trim(`"`)))
	}
}

// dockerCommand returns the words of the JSON form, or else those that give the text to a shell.
func dockerCommand(rest text) (words []text) {
	if len(rest) == 0 {
		return nil
	}
	if rest[0].isOneOf("[") {
		if list, err := tree.ParseJSON(&inventory.File{Text: rest.String()}); err == nil {
			for _, value := range scalars(list) {
				words = append(words, rest[value.Start:value.End].unescaped(`"/`).withControls())
			}
			return words
		}
	}
	return []text{made("sh", rest[0].Span), made("-c", rest[0].Span), rest}
}
