package connect

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/topic"
)

// Sink is a connector that reads topics.
type Sink struct {
	*inventory.Connector
	// Listed are the entries of "topics"; Regex and DeadLetters may be nil.
	Listed             []*inventory.Name
	Regex, DeadLetters *inventory.Name

	// names is an index of the inventory, shared by all its sinks.
	names                         *pattern.Index
	selects                       *pattern.Pattern
	routers                       routers
	refusesRouters, addsTimestamp bool
	// store is nil if the sink's naming is not known, or ignores the topic.
	store store
}

// store names what a sink writes a topic's records to.
type store func(routed Route) Destination

// Destination is the table or index that one topic ends in.
type Destination struct {
	// Routed is the topic's name after the transforms.
	Routed Route
	// Noun goes before Name in a sentence, as "table" does.
	Noun, Name string
	Fault      Fault
	// Parts are those of a qualified table name, as the sink reads them.
	Parts []string
	// Shortened is set when PostgreSQL cuts the name.
	Shortened bool
	// IsRenamed is set if the transforms surely change the topic, even if the new name is not known.
	IsRenamed bool
	// RefusesRouters is set if the sink fails on any record whose topic a transform has changed.
	RefusesRouters bool
}

// Fault is what goes wrong with a name in a sink.
type Fault uint8

// The faults.
const (
	Sound        Fault = iota
	Qualified          // Dots name a schema, which may be meant.
	Misqualified       // Dots name something that the sink cannot reach.
	Unquoted           // The name is not SQL without quotes.
	Cut                // PostgreSQL keeps only its start.
	Respelled          // The index is not spelled as the topic is.
	Refused            // No index may have the name.
)

// Sinks returns the sink connectors of an inventory.
func Sinks(inv *inventory.Inventory) []*Sink {
	if len(inv.Connectors) == 0 {
		return nil
	}
	var sinks []*Sink
	mentions := mentionsIn(inv)
	names := pattern.IndexOf(inv.Names)
	for _, c := range inv.Connectors {
		if IsSink(c.Settings) {
			sinks = append(sinks, newSink(c, mentions, names))
		}
	}
	return sinks
}

func newSink(c *inventory.Connector, m mentions, names *pattern.Index) *Sink {
	s := &Sink{Connector: c, names: names, Listed: m.under(c, "topics"), routers: readRouters(c.Settings)}
	s.refusesRouters = refusesRouters(c.Settings)
	s.addsTimestamp = addsTimestamp(c.Settings)
	if found := m.under(c, "errors.deadletterqueue.topic.name"); len(found) > 0 {
		s.DeadLetters = found[0]
	}
	if found := m.under(c, "topics.regex"); len(found) > 0 {
		// The rules on patterns report one that does not compile.
		if compiled, err := pattern.Compile(found[0].Text, pattern.Java); err == nil {
			s.Regex, s.selects = found[0], compiled
		}
	}
	switch inventory.ConnectorAlias(c.Settings) {
	case "jdbcsink":
		s.store = tableStore(c.Settings)
	case "elasticsearchsink", "opensearchsink":
		s.store = indexStore(c.Settings)
	}
	return s
}

// Selects reports whether the sink's regex is known to match a topic.
func (s *Sink) Selects(name string) bool {
	if s.selects == nil {
		return false
	}
	matches, err := s.selects.Matches(name)
	return err == nil && matches
}

// Inputs returns one mention of each legal topic that the sink reads and names
// a destination after: those that it lists, then those that its regex selects.
func (s *Sink) Inputs(inv *inventory.Inventory) []*inventory.Name {
	if s.store == nil {
		return nil
	}
	seen := map[string]bool{}
	var inputs []*inventory.Name
	admit := func(n *inventory.Name) {
		if !seen[n.Text] && topic.Validate(n.Text) == nil {
			seen[n.Text] = true
			inputs = append(inputs, n)
		}
	}
	for _, n := range s.Listed {
		admit(n)
	}
	if s.Regex == nil {
		return inputs
	}
	for i := range s.names.Candidates(s.selects) {
		n := &inv.Names[i]
		if n.Kind == inventory.Topic && n != s.DeadLetters && !topic.IsInternal(n.Text) && n.IsComparedWith(s.Regex) && s.Selects(n.Text) {
			admit(n)
		}
	}
	return inputs
}

// Follow returns where one of the sink's inputs ends. If that cannot be worked
// out, Routed.Unknown says why.
func (s *Sink) Follow(input *inventory.Name) Destination {
	routed := s.routers.follow(Route{Value: input.Value})
	destination := Destination{Routed: routed}
	if routed.Unknown == "" {
		destination = s.store(routed)
	}
	destination.RefusesRouters = s.refusesRouters
	destination.IsRenamed = routed.Unknown == "" && routed.Text != input.Text || s.addsTimestamp
	return destination
}

func (s *Sink) skipUnknown(inv *inventory.Inventory) {
	for _, input := range s.Inputs(inv) {
		if routed := s.Follow(input).Routed; routed.Unknown != "" && !routed.stopped {
			if !slices.Contains(s.Listed, input) {
				input = s.Regex
			}
			inv.Skip(input.Value, "its name in the sink is not known: "+routed.Unknown)
		}
	}
}

func unknownStore(reason string) store {
	return func(routed Route) Destination {
		routed.Unknown = reason
		return Destination{Routed: routed}
	}
}

const topicVariable = "${topic}"

// formatted returns a store that fills in a format, if the topic is all that varies in it.
func formatted(format string, filled store) store {
	switch {
	case whyUnresolved(strings.ReplaceAll(format, topicVariable, "t")) != "":
		return unknownStore("the sink's name format contains a placeholder")
	case !strings.Contains(format, topicVariable):
		return nil
	}
	return filled
}
