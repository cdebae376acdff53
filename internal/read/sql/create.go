package sql

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A table is a stream or a table that a statement creates.
type table struct {
	// name is what ksqlDB would call its topic.
	name inventory.Value
	// options are those of WITH. Keys that have no quotes are in upper case.
	options inventory.Settings
	// isQuery is set for CREATE ... AS SELECT.
	isQuery bool
	access  inventory.Access
}

// create reads a CREATE statement. CREATE TABLE ... AS SELECT is also ordinary SQL, so it counts only in text that is
// known to be for ksqlDB.
func (r *reader) create(s statement) {
	i := 1
	for slices.ContainsFunc([]string{"or", "replace", "temporary", "source", "sink"}, s.at(i).is) {
		i++
	}
	kind := s.at(i)
	i++
	if s.at(i).is("if") {
		i += 3 // IF NOT EXISTS
	}
	name, i := s.qualifiedName(i)
	if !name.isName() || !kind.is("stream") && !kind.is("table") && !kind.is("connector") {
		return
	}
	t := &table{name: r.value(name)}
	if name.kind == word && inventory.PlaceholderReason(t.name.Text) == "" {
		t.name.Text = strings.ToUpper(t.name.Text)
	}
	t.name.Text = r.sinkPrefix + t.name.Text
	for depth := 0; i < len(s) && !t.isQuery; i++ {
		switch current := s[i]; {
		case current.is("("):
			depth++
		case current.is(")"):
			depth--
		case depth > 0:
		case current.is("with") && s.at(i+1).is("("):
			t.options = r.options(s[i+2:])
		case current.is("as"):
			t.isQuery = s.at(i+1).is("select") || s.at(i+1).is("(")
		case current.is("on"): // Snowflake's CREATE STREAM ... ON TABLE.
			return
		case current.is("like"):
			r.inherit(t, s[i+1:])
		}
	}
	if kind.is("connector") {
		r.connector(r.value(name), t.options)
		return
	}
	for _, key := range []string{"KAFKA_TOPIC", "VALUE_FORMAT", "KEY_FORMAT"} {
		r.isKSQL = r.isKSQL || t.options.Get(key).IsSet()
	}
	r.isKSQL = r.isKSQL || kind.is("stream") && t.isQuery
	r.tables[strings.ToUpper(name.text)] = t
	r.all = append(r.all, t)
}

// inherit gives a Flink table the connector of the one that it is LIKE.
func (r *reader) inherit(t *table, rest statement) {
	name, _ := rest.qualifiedName(0)
	base := r.tables[strings.ToUpper(name.text)]
	if base == nil || t.options.Get("connector").IsSet() {
		return
	}
	if connector, isSet := base.options.Find("connector"); isSet {
		t.options = append(t.options, connector)
	}
}

// options reads key = value pairs up to the closing bracket.
func (r *reader) options(s statement) (options inventory.Settings) {
	for i := 0; i < len(s) && !s[i].is(")") && !s[i].is("("); i++ {
		if !s[i].is("=") || i == 0 || i+1 == len(s) {
			continue
		}
		key, value := r.value(s[i-1]), r.value(s[i+1])
		if s[i-1].kind == word {
			key.Text = strings.ToUpper(key.Text)
		}
		if s[i+1].is("-") && i+2 < len(s) {
			value = r.locator.Slice(s[i+1].Start, s[i+2].End)
		}
		options = append(options, inventory.Setting{Key: key, Value: value})
	}
	return options
}
