package code

import (
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

// A librarySet has one bit for each library.
type librarySet uint64

// A row is a library's row, ready to be matched.
type row struct {
	library.Row
	languages syntax.Language
	// library is empty for a row that applies everywhere.
	library   librarySet
	on, named []string
}

type table struct {
	libraries []library.Library
	// byField has the rows of struct literals and object initialisers, which also apply to an assignment to the field.
	byCall, bySetting, byField map[string][]*row
}

var libraryTable = sync.OnceValue(func() *table {
	t := &table{library.All(), map[string][]*row{}, map[string][]*row{}, map[string][]*row{}}
	for i, l := range t.libraries {
		t.add(l, 1<<i)
	}
	t.add(library.Everywhere(), 0)
	return t
})

func (t *table) add(l library.Library, bit librarySet) {
	for _, given := range l.Rows {
		r := &row{given, l.Languages, bit, strings.Fields(given.On), strings.Fields(given.Named)}
		for name := range strings.FieldsSeq(r.Calls) {
			t.byCall[name] = append(t.byCall[name], r)
		}
		for key := range strings.FieldsSeq(r.Setting) {
			t.bySetting[key] = append(t.bySetting[key], r)
		}
		for _, field := range r.named {
			if isCapitalised(field) {
				t.byField[field] = append(t.byField[field], r)
			}
		}
	}
}

// markedIn returns the libraries whose markers are in a source file, or in a build file if the language is 0.
func (t *table) markedIn(text string, language syntax.Language) (marked librarySet) {
	for i, l := range t.libraries {
		if (language == 0 || language.Is(l.Languages)) && few.ContainsAny(text, l.Markers...) {
			marked |= 1 << i
		}
	}
	return marked
}

// appliesIn reports whether the row's library is in use in a file.
func (r *row) appliesIn(s *source) bool {
	switch {
	case !s.language.Is(r.languages):
		return false
	case r.library == 0:
		return s.module.usesKafka
	case r.On != "" || s.language == syntax.CSharp: // C# has global imports.
		return s.module.libraries&r.library != 0
	}
	return s.libraries&r.library != 0
}
