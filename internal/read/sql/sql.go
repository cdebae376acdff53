// Package sql finds the names in ksqlDB and Flink SQL. It knows the few statements
// that tie a stream or a table to a topic, and passes over all others.
package sql

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// maxTokens bounds one statement. The rest of a longer one is not read.
const maxTokens = 100_000

// Keywords are a cheap test for text that may have SQL for Kafka.
var Keywords = []string{
	"kafka", "KAFKA", "Kafka", "CREATE STREAM", "create stream", "REPLACE STREAM", "replace stream",
	"EMIT CHANGES", "emit changes", "CONNECTOR", "connector.class",
}

// ReadFile reads a file of statements.
func ReadFile(in *format.Input) bool {
	return read(in.File.Value(0, len(in.File.Text)), in, strings.HasSuffix(in.File.Path, ".ksql"))
}

// createStatement is strict about what comes before it, so that prose is not taken for SQL.
var createStatement = lazy.Regexp(
	`(?im)(^|;)\s*create\s+(or\s+replace\s+)?((source|sink|temporary)\s+)?(stream|table|connector)\s[^;]*?\b(with\s*\(|as\s+select\b)`)

// MayHaveStatements is a test that saves parsing the many files that only mention Kafka.
func MayHaveStatements(in *format.Input) bool {
	text := in.File.Text
	hasPrefix := func(text, word string) bool {
		return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word)
	}
	// Both verbs end with "E ", which is much quicker to find than they are.
	for i := len("CREATE"); i < len(text); i++ {
		if text[i] != ' ' || text[i-1]|0x20 != 'e' {
			continue
		}
		isAfterVerb := hasPrefix(text[i-len("CREATE"):], "CREATE") || hasPrefix(text[max(i-len("REPLACE"), 0):], "REPLACE")
		if isAfterVerb && slices.ContainsFunc(createdThings, func(noun string) bool { return hasPrefix(text[i+1:], noun) }) {
			return true
		}
	}
	return false
}

var createdThings = []string{"STREAM ", "TABLE ", "TEMPORARY ", "SOURCE ", "SINK "}

// ReadStrings reads the statements in each string of a YAML or JSON document.
func ReadStrings(root *tree.Node, in *format.Input) (found bool) {
	var application *inventory.Application
	if root.String("kind") != "" && root.String("kind") != "ConfigMap" {
		application = inventory.NewApplication(inventory.WorkloadApplication, root.Scalar("metadata", "name"))
	}
	var visit func(key string, node *tree.Node)
	visit = func(key string, node *tree.Node) {
		if mayBeSQL(node.Text) && createStatement().MatchString(node.Text) && !isScript(key, node.Text) {
			found = read(node.Value, in, key == "ksql") || found
		}
		for _, entry := range node.Entries() {
			visit(entry.Key.Text, entry.Value)
		}
		for _, item := range node.Items() {
			visit(key, item)
		}
	}
	if root != nil {
		in.Within(application, func() { visit("", root) })
	}
	return found
}

func mayBeSQL(text string) bool {
	return strings.Contains(text, "CREATE") || strings.Contains(text, "create") || strings.Contains(text, "Create")
}

// isScript reports whether a string is for the shell's reader, which knows its variables.
func isScript(key, text string) bool {
	return strings.HasSuffix(key, ".sh") || strings.Contains(text, "<<")
}

// A reader has the state of one text of statements.
type reader struct {
	*format.Input
	locator inventory.Locator
	// variables are those of ksqlDB's DEFINE.
	variables map[string]inventory.Value
	// tables has the streams and tables by their upper-case names, and all lists them in order.
	tables map[string]*table
	all    []*table
	// sinkPrefix is ksql.output.topic.name.prefix.
	sinkPrefix string
	// isKSQL is set once the text has shown that it is for ksqlDB.
	isKSQL bool
	found  bool
}

func read(source inventory.Value, in *format.Input, isKSQL bool) bool {
	r := reader{Input: in, locator: source.Locator(), variables: map[string]inventory.Value{}, tables: map[string]*table{}, isKSQL: isKSQL}
	eachStatement(source.Text, r.statement)
	for _, t := range r.all {
		r.record(t)
	}
	return r.found
}

func (r *reader) statement(s statement) {
	switch first := s.at(0); {
	case first.is("define") && s.at(2).is("=") && s.at(3).kind == stringLiteral:
		r.variables[strings.ToUpper(s[1].text)] = r.value(s[3])
	case first.is("undefine"):
		delete(r.variables, strings.ToUpper(s.at(1).text))
	case first.is("set") && s.at(1).text == "ksql.output.topic.name.prefix":
		r.sinkPrefix = r.value(s.at(3)).Text
	case first.is("create"):
		r.create(s)
		if len(s) == maxTokens {
			r.Skip(r.value(first), fmt.Sprintf("the statement has more than %d words and symbols", maxTokens))
			r.found = true
		}
	}
	r.noteAccess(s)
}

var variableReference = lazy.Regexp(`\$\{\w+\}`)

// value returns a token with its place, and with the values of its variables.
func (r *reader) value(t token) inventory.Value {
	value := r.locator.Slice(t.Start, t.End).WithText(t.text)
	if !strings.Contains(t.text, "${") {
		return value
	}
	if whole, isDefined := r.variables[strings.ToUpper(strings.Trim(t.text, "${}"))]; isDefined {
		return whole
	}
	const maxVariableBytes = 1024 // Variables that refer to each other could double in each statement.
	return value.WithText(variableReference().ReplaceAllStringFunc(t.text, func(reference string) string {
		known, isDefined := r.variables[strings.ToUpper(reference[2:len(reference)-1])]
		if !isDefined || len(known.Text) > maxVariableBytes || len(t.text) > maxVariableBytes {
			return reference
		}
		return known.Text
	}))
}

// noteAccess finds the tables that a statement reads or writes.
func (r *reader) noteAccess(s statement) {
	for i, t := range s {
		var access inventory.Access
		switch {
		case t.is("from"), t.is("join"), t.is("table") && (s.at(i-1).is("(") || s.at(i-1).is(">")):
			access = inventory.Read
		case s.at(i-1).is("insert") && (t.is("into") || t.is("overwrite")):
			access = inventory.Write
		case t.is("emit") && (s.at(i+1).is("changes") || s.at(i+1).is("final")):
			r.isKSQL = true
			continue
		default:
			continue
		}
		name, _ := s.qualifiedName(i + 1)
		if used := r.tables[strings.ToUpper(name.text)]; used != nil {
			used.access |= access
		}
	}
}

// qualifiedName returns the last part of a name such as catalog.database.table, and the index after it.
func (s statement) qualifiedName(i int) (token, int) {
	if !s.at(i).isName() {
		return token{}, i
	}
	for s.at(i+1).is(".") && s.at(i+2).isName() {
		i += 2
	}
	return s[i], i + 1
}
