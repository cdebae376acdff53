// Package library says, as data, what the calls of each Kafka client library mean.
package library

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// Library is one client library or framework.
type Library struct {
	Name      string
	Languages syntax.Language
	// Markers show that code uses the library. Each is a part of an import or of a dependency's name.
	Markers []string
	Rows    []Row
}

// Row says that one argument of a call is a name. Each text field is a list of alternatives, separated by spaces.
//
// A row without On applies only in a file that has one of the library's markers. A row with On
// applies in the whole module, as a client can be passed around without an import.
type Row struct {
	// Calls are the names of methods, constructors, struct literals or annotations.
	Calls string
	// On has lower-case words, one of which must be in the type, the import or the name of the call's receiver.
	On string
	// NotOn has words that turn the row off, as they describe another library's client with the same call.
	NotOn string
	// Position counts from 1. With Rest, all later arguments are names too.
	Position int
	Rest     bool
	// Named has the names of the argument or field. A dot leads into a nested object.
	Named string
	// MinArguments excludes an overload that takes no name.
	MinArguments int
	// AfterLabel says that the names follow the first text among the arguments, wherever that is.
	AfterLabel bool
	// Unless has the names of arguments that turn the row off.
	Unless string
	// PatternWith is an option that turns the names into patterns.
	PatternWith string
	// Setting is used instead of Calls. It has the keys of a client's property, and the constants that stand for them.
	Setting string

	Means Meaning
	// Annotation marks a row that applies only to annotations and decorators.
	Annotation bool
	// Splits marks a list with commas. WholePlaceholder marks a placeholder whose value is never split.
	Splits, WholePlaceholder bool
	// Guess marks a call that is only likely to reach Kafka.
	Guess bool
}

// Meaning is what a call does with a name.
type Meaning uint8

// The meanings.
const (
	Uses Meaning = iota
	Reads
	Writes
	Declares
	Pattern
	Group
	ApplicationID
)

// All returns every library.
func All() []Library {
	return slices.Concat(jvmLibraries(), goLibraries(), pythonLibraries(), nodeLibraries(), dotnetLibraries())
}

// Everywhere returns the rows that apply in any module that mentions Kafka: the clients' own
// properties, and the usual calls of a wrapper whose code is in another repository.
func Everywhere() Library {
	return Library{Name: "Any client", Languages: syntax.Any, Rows: []Row{
		{Setting: "group.id GROUP_ID_CONFIG", Means: Group},
		{
			Calls: "send Send sendMessage SendMessage send_message sendEvent send_event SendAsync publish Publish PublishAsync " +
				"publishMessage PublishMessage publish_message publishEvent publish_event produce Produce ProduceAsync emit emitMessage",
			On: "kafka", Position: 1, Named: "topic", MinArguments: 2, Means: Writes, Guess: true,
		},
		{Calls: "subscribe Subscribe consume Consume", On: "kafka", Position: 1, Named: "topic topics", Means: Reads, Guess: true},
	}}
}
