package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

var languageNames = []struct {
	language syntax.Language
	name     string
}{
	{syntax.Java, "Java"},
	{syntax.Kotlin, "Kotlin"},
	{syntax.Scala, "Scala"},
	{syntax.Go, "Go"},
	{syntax.Python, "Python"},
	{syntax.JavaScript, "JavaScript, TypeScript"},
	{syntax.CSharp, "C#"},
}

var meaningNames = []string{
	library.Uses:          "Uses a topic",
	library.Reads:         "Reads a topic",
	library.Writes:        "Writes a topic",
	library.Declares:      "Declares a topic",
	library.Pattern:       "Subscribes to a pattern",
	library.Group:         "Names a group",
	library.ApplicationID: "Names a Streams application",
}

func librariesPage(*testing.T) []byte {
	page := newReferencePage("Client libraries", "the tables in internal/read/code/library")
	page.block("topicvet reads names from these calls, annotations and settings. [Names in source code](code.md) says how it works out\n" +
		"their values. For your own wrapper, add an [extractor](../guides/extractors.md).")
	page.block("A call that is marked \"likely\" may belong to another library, so its names get a warning at most.")
	page.table("Library", "Languages", "Calls")
	for _, l := range append(library.All(), library.Everywhere()) {
		page.row(l.Name, languagesOf(l.Languages), callsByMeaning(l.Rows))
	}
	return page.Bytes()
}

func languagesOf(set syntax.Language) string {
	var names []string
	for _, known := range languageNames {
		if known.language.Is(set) {
			names = append(names, known.name)
		}
	}
	return strings.Join(names, ", ")
}

func callsByMeaning(rows []library.Row) string {
	calls := make([][]string, len(meaningNames))
	for _, row := range rows {
		for name := range strings.FieldsSeq(row.Calls + " " + row.Setting) {
			call := describeCall(name, row)
			if !slices.Contains(calls[row.Means], call) {
				calls[row.Means] = append(calls[row.Means], call)
			}
		}
	}
	var lines []string
	for meaning, found := range calls {
		if found != nil {
			lines = append(lines, meaningNames[meaning]+": "+strings.Join(found, ", "))
		}
	}
	return strings.Join(lines, "<br>")
}

func describeCall(name string, row library.Row) string {
	if row.Annotation {
		name = "@" + name
	}
	if row.Position == 0 && row.Named != "" {
		name += "(" + strings.ReplaceAll(row.Named, " ", ", ") + ")"
	}
	call := codeList(name)
	if row.Setting != "" {
		call = "setting " + call
	}
	if row.Guess {
		call += " (likely)"
	}
	return call
}
