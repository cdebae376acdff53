package read

import (
	"cmp"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// languages are the kinds of source code, by extension. The table of readers says which of them are read.
var languages = map[string]string{
	".java": "Java", ".kt": "Kotlin", ".scala": "Scala", ".groovy": "Groovy", ".clj": "Clojure", ".cljc": "Clojure",
	".go": "Go", ".py": "Python", ".rb": "Ruby", ".rake": "Ruby", ".rs": "Rust", ".php": "PHP", ".pl": "Perl", ".pm": "Perl",
	".js": "JavaScript", ".mjs": "JavaScript", ".cjs": "JavaScript", ".ts": "TypeScript", ".mts": "TypeScript", ".cts": "TypeScript",
	".cs": "C#", ".fs": "F#", ".vb": "Visual Basic", ".ps1": "PowerShell", ".bat": "Windows batch", ".cmd": "Windows batch",
	".c": "C", ".cc": "C++", ".cpp": "C++", ".cxx": "C++", ".h": "C", ".hpp": "C++", ".swift": "Swift", ".dart": "Dart",
	".ex": "Elixir", ".exs": "Elixir", ".erl": "Erlang", ".hs": "Haskell", ".ml": "OCaml", ".lua": "Lua", ".r": "R", ".jl": "Julia",
	".zig": "Zig", ".nim": "Nim", ".cr": "Crystal", ".bal": "Ballerina", ".bicep": "Bicep",
	".sh": "shell", ".bash": "shell", ".sql": "SQL", ".ksql": "SQL",
}

// IsSourceName reports whether a file with this name is a script or source code, with or without a reader.
func IsSourceName(name string) bool { return languages[strings.ToLower(path.Ext(name))] != "" }

// languageWithoutReader returns "" unless a file is source code that no reader asks for.
func languageWithoutReader(name string) string {
	language := languages[strings.ToLower(path.Ext(name))]
	if language == "" || readerNaming(name) != nil {
		return ""
	}
	return language
}

var (
	testOrVendoredName = lazy.Regexp(`(?i)(^|/)(spec|third[_-]?party|deps|_build|site-packages)/|` +
		`(^|/)test_[^/]*$|[._-](test|spec|min|pb|generated)\.\w+$|(?-i:[a-z](Tests?|Spec|IT)\.\w+$)`)
	generatedMark = lazy.Regexp(`(?i)code generated|do not edit|@generated|auto-?generated`)
	kafkaAction   = lazy.Regexp(`(?i)topic|produce|consume|subscribe`)
)

// withoutReader lists source code that plainly uses Kafka and has no reader. For any other file it returns nil.
func withoutReader(file *inventory.File, input *Input) *inventory.Inventory {
	language := languageWithoutReader(file.Path)
	if language == "" || !mentionsClient(file.Text) {
		return nil
	}
	entry := cmp.Or(input.Place.Entry, file.Path)
	isIncidental := inventory.IsTestPath(entry) || testOrVendoredName().MatchString(entry) ||
		generatedMark().MatchString(file.Text[:min(len(file.Text), 1024)])
	if input.Found && isIncidental || !usesKafka(file.Text) {
		return nil
	}
	return skipped(file.Path, false, "it uses Kafka, and there is no reader for "+language+" (see extractors in the config)")
}

// clientsByOtherNames are the clients of Erlang, Elixir, Ruby and Clojure whose names do not say Kafka.
var clientsByOtherNames = strings.Fields(`:brod brod: brod_ Kaffe. Elsa. Racecar WaterDrop Phobos:: DeliveryBoy jackdaw.`)

// mentionsClient is the cheap first test for source code.
func mentionsClient(text string) bool {
	return format.SaysKafka(text) || few.ContainsAny(text, clientsByOtherNames...)
}

// usesKafka reports whether code, and not only a comment, names Kafka and something that a client does.
func usesKafka(text string) bool {
	var namesKafka, acts bool
	for line := range strings.Lines(text) {
		if isCommentLine(strings.TrimSpace(line)) {
			continue
		}
		namesKafka = namesKafka || mentionsClient(line)
		acts = acts || kafkaAction().MatchString(line)
		if namesKafka && acts {
			return true
		}
	}
	return false
}

func isCommentLine(line string) bool {
	for _, marker := range []string{"# ", "##", "//", "/*", "* ", "--", "%", ";"} {
		if strings.HasPrefix(line, marker) {
			return true
		}
	}
	return false
}
