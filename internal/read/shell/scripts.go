package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// Keywords are a cheap test for text that may lead to a name: through a tool, a
// function of another script, or a document for another reader.
var Keywords = slices.Concat(toolKeywords, []string{"topic", "Topic", "TOPIC", "Kafka", "KAFKA", "ksql", "connector.class"})

func hasKeyword(source string) bool { return few.ContainsAny(source, Keywords...) }

// ReadScripts reads all the scripts of a run together. A script that another reads or
// runs gets its variables and arguments from there, and is not evaluated again without them.
func ReadScripts(unit *format.Unit) {
	files := make([]*inventory.File, len(unit.Sources))
	parallel.Each(len(files), func(i int) {
		source := unit.Sources[i]
		source.Taken = true
		files[i] = source.File
		if source.File == nil {
			files[i], _ = source.Open() // A found script that is not text has no commands.
		}
	})
	relevant := relevantScripts(files)
	for i, source := range unit.Sources {
		if source.Found && !relevant[i] {
			files[i] = nil
		}
	}
	if !slices.Contains(relevant, true) {
		addNamed(unit, files)
		return
	}
	evaluators := make([]*evaluator, len(files))
	parallel.Each(len(files), func(i int) {
		evaluators[i] = newEvaluator(newRecorder(unit.Context), unit.Sources[i].Place)
		if files[i] != nil {
			evaluators[i].runFile(files[i], unit.Sources[i].Place)
		}
	})
	called, included := map[functionID]bool{}, map[string]bool{}
	for i, e := range evaluators {
		for id := range e.called {
			called[id] = true
		}
		for path := range e.included {
			included[path] = included[path] || path != unit.Sources[i].Path
		}
	}
	for i, e := range evaluators {
		// Of two scripts that read each other, both are kept.
		if path := unit.Sources[i].Path; included[path] && !e.includesItsReader(evaluators, path) {
			continue
		}
		e.called = called
		e.runUncalled()
		e.mergeInto(unit.Inventory)
	}
	addNamed(unit, files)
}

func (e *evaluator) includesItsReader(all []*evaluator, path string) bool {
	return len(e.included) > 0 && slices.ContainsFunc(all, func(other *evaluator) bool {
		return other != e && other.included[path] && e.included[other.script.place.Path]
	})
}

// addNamed counts the files that the user has named as read, even if they have no names.
func addNamed(unit *format.Unit, files []*inventory.File) {
	for i, file := range files {
		if !unit.Sources[i].Found && file != nil {
			unit.Files = append(unit.Files, file)
		}
	}
}

// ReadScript reads one script, such as one inside a ConfigMap.
func ReadScript(in *format.Input) bool {
	e := evaluatorOf(in)
	e.runFile(in.File, e.script.place)
	e.runUncalled()
	return e.mergeInto(in.Inventory)
}

var shebang = lazy.Regexp(`\A#!.*[/ ](ba|a|da|k|z)?sh\b`)

// ReadIfScript reads a file of any name whose first line names a shell.
func ReadIfScript(in *format.Input) bool {
	return strings.HasPrefix(in.File.Text, "#!") && hasKeyword(in.File.Text) && shebang().MatchString(in.File.Text) && ReadScript(in)
}
