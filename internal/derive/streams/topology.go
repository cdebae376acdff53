// Package streams reads the text of Topology#describe(), and works out the
// topics that Kafka Streams makes for it.
package streams

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Topology is what a description names, each in the order written.
type Topology struct {
	sources, sinks, patterns []inventory.Value
	// stores leaves out global stores, which have no changelog.
	stores []stateStore
	// nodes are the names of the source nodes.
	nodes map[string]bool
	// Gap is set if a part of the description is missing.
	Gap *Gap
}

// stateStore is a state store, as first mentioned.
type stateStore struct {
	inventory.Value
	// ofSource is whether the store holds a table that is read straight from a
	// topic, which can then stand in for its changelog.
	ofSource bool
}

// A log may put a prefix on each line, or write the line ends as "\n", so
// nothing is anchored to a line.
var (
	element = lazy.Regexp(
		`Sub-topology: *\d+( for global store)?|(Source|Processor|Sink):\s+(\S+) ?\((topics|stores|topic|extractor class): *`)
	elementEnd = lazy.Regexp(`\)[ \t]*(\n|\\r|\\n|-->|<--|"|$|(Source|Processor|Sink|Sub-topology):)`)
	upstream   = lazy.Regexp(`<-- *([\w.-]+)`)
)

// Parse returns nil if a file describes no topology.
func Parse(file *inventory.File) *Topology {
	t := &Topology{nodes: map[string]bool{}}
	text := file.Text
	found := element().FindAllStringSubmatchIndex(text, -1)
	stores, global := map[string]bool{}, false
	for i, at := range found {
		if at[4] < 0 {
			global = at[2] >= 0
			continue
		}
		rest := text[at[1]:]
		if i+1 < len(found) {
			rest = text[at[1]:found[i+1][0]]
		}
		end := elementEnd().FindStringIndex(rest)
		if end == nil {
			continue
		}
		node, value := text[at[6]:at[7]], file.Value(at[1], at[1]+end[0])
		switch text[at[8]:at[9]] {
		case "topic":
			t.sinks = append(t.sinks, value)
		case "topics":
			t.nodes[node] = true
			if names, isList := bracketed(value); isList {
				t.sources = append(t.sources, names...)
			} else if global {
				t.sources = append(t.sources, value)
			} else {
				t.patterns = append(t.patterns, value)
			}
		case "stores":
			names, _ := bracketed(value)
			from := upstream().FindStringSubmatch(rest)
			for _, name := range names {
				if !global && !stores[name.Text] {
					t.stores = append(t.stores, stateStore{name, len(names) == 1 && from != nil && t.nodes[from[1]] && isTableSource(node)})
				}
				stores[name.Text] = true
			}
		}
	}
	if len(t.nodes) == 0 {
		return nil
	}
	t.Gap = t.gapIn(file, found)
	return t
}

// isTableSource errs towards yes, as a named node may be anything.
func isTableSource(node string) bool {
	return strings.HasPrefix(node, "KTABLE-SOURCE-") || !strings.HasPrefix(node, "KSTREAM-") && !strings.HasPrefix(node, "KTABLE-")
}

// bracketed reads "[a, b]". A pattern can start with a character class too.
func bracketed(value inventory.Value) ([]inventory.Value, bool) {
	text := value.Text
	if len(text) < 2 || text[0] != '[' || strings.IndexByte(text, ']') != len(text)-1 {
		return nil, false
	}
	return value.Slice(1, len(text)-1).Split(","), true
}

var internalShape = lazy.Regexp(
	`-repartition$|-subscription-(registration|response)-topic$|^KTABLE-FK-JOIN-SUBSCRIPTION-(REGISTRATION|RESPONSE)-\d+-topic$`)

// internal returns the topics that Streams will prefix and create. The text
// does not mark them: they are written and read back, and have its suffixes.
func (t *Topology) internal() map[string]bool {
	read, internal := map[string]bool{}, map[string]bool{}
	for _, source := range t.sources {
		read[source.Text] = true
	}
	for _, sink := range t.sinks {
		if read[sink.Text] && internalShape().MatchString(sink.Text) {
			internal[sink.Text] = true
		}
	}
	return internal
}

// Reader takes the topics that a topology names literally.
var Reader = format.Reader{
	Name:     "Kafka Streams",
	Plans:    true,
	Keywords: []string{"Sub-topolog"},
	Text: func(in *format.Input) bool {
		t := Parse(in.File)
		if t == nil {
			return false
		}
		internal := t.internal()
		use := func(names []inventory.Value, access inventory.Access) {
			for _, name := range names {
				if !internal[name.Text] {
					in.Use(inventory.Topic, access, name)
				}
			}
		}
		use(t.sources, inventory.Read)
		use(t.sinks, inventory.Write)
		for _, pattern := range t.patterns {
			in.Use(inventory.Pattern, inventory.Read, pattern)
		}
		if t.Gap != nil {
			in.Skip(t.Gap.At, t.Gap.Reason)
		}
		in.Topologies = append(in.Topologies, in.File)
		return true
	},
}
