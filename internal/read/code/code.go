// Package code finds Kafka's names in source code, without building or running it.
//
// Package syntax turns a file into bindings and calls. Package library says which
// argument of which call is a name. The resolver works out what that argument can
// be: it follows names, imports, settings and the parameters of the project's own
// functions. A value that no client is seen to use can still be a likely name.
//
// Each file is opened once. Only those that mention Kafka or a topic are parsed at
// the start. An index of names says which others to parse when they are needed.
package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

type reader struct {
	*resolver
	unit  *format.Unit
	table *table
	// recorded has the text that a client uses, and reported what is already in the inventory.
	recorded map[inventory.Value]bool
	reported map[mention]bool
	files    map[*inventory.File]bool
	// alternatives counts the values of the arguments that have many.
	alternatives int
}

const (
	// maxAlternativesInAll keeps the result linear when many calls can each take many names.
	maxAlternativesInAll = 100_000
	// An argument with fewAlternatives or less does not count toward it.
	fewAlternatives = 32
)

type mention struct {
	inventory.Value
	meaning library.Meaning
	usedAt  inventory.Span
}

// Read reads the source files of a unit. The unit also has the build files, which mark
// modules, and the files of settings. It leaves those to their own readers.
func Read(unit *format.Unit, buildFiles *format.Files) {
	r := &reader{
		unit: unit, table: libraryTable(),
		recorded: map[inventory.Value]bool{}, reported: map[mention]bool{}, files: map[*inventory.File]bool{},
	}
	r.resolver = newResolver(openProject(unit.Sources, buildFiles, r.table))
	parallel.Each(len(r.sources), func(i int) {
		if r.mayHaveNames(r.sources[i]) {
			r.sources[i].syntax()
		}
	})
	candidates := slices.DeleteFunc(slices.Clone(r.sources), func(s *source) bool { return s.parsed == nil })
	for _, s := range candidates {
		s.module.own.defaults = append(s.module.own.defaults, registeredDefaults(s.parsed)...)
	}
	for _, s := range candidates {
		if !r.isOnlyExtracted(s) {
			r.readClients(s)
		}
		r.readExtractors(s)
	}
	r.readSpringTopics(candidates)
	r.readLikelyNames(slices.DeleteFunc(candidates, r.isOnlyExtracted))
	for _, s := range r.sources {
		if s.refusal != nil {
			unit.SkipFile(s.Path, s.refusal.Error())
		} else if !s.Found {
			r.addFile(s.file)
		}
	}
	for _, file := range unit.Sources {
		file.Taken = syntax.LanguageOf(file.Path) != 0
	}
}

// isOnlyExtracted reports whether a plan takes nothing from a file but what extractors declare.
func (r *reader) isOnlyExtracted(s *source) bool { return r.unit.Options.Planning && s.Found }

// clientWords are in the files that use a client without the words "kafka" and "topic".
var clientWords = strings.Fields("roducer. onsumer.subscribe onsumer.Subscribe MessagePattern EventPattern broker. AddProducer")

func (r *reader) mayHaveNames(s *source) bool {
	if s.file == nil {
		return false
	}
	if s.module.usesKafka && (s.saysKafka || s.saysTopic || few.ContainsAny(s.file.Text, clientWords...)) {
		return true
	}
	return slices.ContainsFunc(r.unit.Options.Extractors, func(e format.Extractor) bool {
		name := e.Call[strings.LastIndexAny(e.Call, ".:")+1:]
		return name != "" && strings.Contains(s.file.Text, name) && e.Covers(s.Path)
	})
}

// record adds what an argument can be. Unless the row is a guess, what cannot be worked out is unchecked.
func (r *reader) record(row *row, call *syntax.Expr, values []value) {
	meaning := meaningAt(row, call)
	if len(values) > fewAlternatives {
		r.alternatives += len(values)
		if r.alternatives > maxAlternativesInAll {
			r.skipAlternatives(meaning, call)
			return
		}
	}
	values = preferKnown(r.texts(values))
	if row.Splits {
		values = splitAll(values)
	}
	for _, v := range values {
		v.isGuess = v.isGuess || row.Guess
		usedAt := call
		if v.via != nil {
			usedAt = v.via
		}
		switch {
		case v.kind == textValue && v.isUntraced && (meaning == library.Reads || meaning == library.Writes):
			r.add(v, library.Uses, usedAt.Span())
		case v.kind == textValue:
			r.add(v, meaning, usedAt.Span())
		case row.Guess:
		case v.kind == partialValue:
			r.skip(v.Value, meaning)
		case v.isSecret:
			const reason = "it is named like a password or a token, so its value is not read; if it is a topic, add \"topic\" to that name"
			r.skipBecause(reason, inventory.Value{Text: shown(v), Span: usedAt.Span()}, meaning)
		default:
			r.skip(inventory.Value{Text: shown(v), Span: usedAt.Span()}, meaning)
		}
	}
}

func (r *reader) skip(known inventory.Value, meaning library.Meaning) {
	r.skipBecause("it is only known when the program runs", known, meaning)
}

func (r *reader) skipAlternatives(meaning library.Meaning, call *syntax.Expr) {
	const reason = "the calls that can each take many names pass the limit of 100,000 names in all"
	r.skipBecause(reason, inventory.Value{Text: call.Text, Span: call.Span()}, meaning)
}

func (r *reader) skipBecause(reason string, known inventory.Value, meaning library.Meaning) {
	r.addFile(known.File)
	if meaning == library.Declares && r.unit.Options.Planning { // A plan must not leave a topic out in silence.
		r.unit.SkipDeclared(known, reason)
	} else {
		r.unit.Skip(known, reason)
	}
}

func (r *reader) add(v value, meaning library.Meaning, usedAt inventory.Span) {
	name := inventory.Name{Value: v.Value, Role: inventory.Used, Facts: &inventory.Facts{UsedAt: usedAt}}
	language := syntax.LanguageOf(usedAt.File.Path)
	switch meaning {
	case library.Reads, library.Pattern:
		name.Access = inventory.Read
		if meaning == library.Pattern || v.isPattern {
			name.Kind = inventory.Pattern
			v.isGuess = v.isGuess || !language.Is(syntax.JVM) // It is judged as Java's regex, which it is not.
		} else if strings.HasPrefix(v.Text, "^") && !language.Is(syntax.JVM) {
			name.Kind = inventory.Pattern
			name.Flags = inventory.Librdkafka
		}
	case library.Writes:
		name.Access = inventory.Write
	case library.Declares:
		name.Role = inventory.Declared
		name.Facts.Declaration = &inventory.Declaration{Format: "source code", IfAbsent: true}
	case library.Group:
		name.Kind = inventory.Group
		name.Access = inventory.Read
	case library.ApplicationID:
		name.Kind = inventory.Group
		name.Flags = inventory.ApplicationID
	case library.Uses:
	}
	if v.isGuess {
		name.Evidence = inventory.Likely
	}
	isName := v.Text != "" && (name.Kind == inventory.Pattern || !v.isPattern && (!v.isGuess || appsettings.CouldBeName(v.Text)))
	key := mention{v.Value, meaning, usedAt}
	if !isName || isNumberOrSign(v.Text) || r.reported[key] {
		return
	}
	r.reported[key] = true
	r.recorded[v.Value] = true
	r.addFile(v.File)
	r.addFile(usedAt.File)
	r.unit.AddWritten(name)
}

func isNumberOrSign(text string) bool { return strings.Trim(text, "0123456789-") == "" }

func (r *reader) addFile(file *inventory.File) {
	if !r.files[file] {
		r.files[file] = true
		r.unit.Files = append(r.unit.Files, file)
	}
}
