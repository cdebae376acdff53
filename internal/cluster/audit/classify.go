package audit

import (
	"strings"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
)

// Class says who is responsible for a topic.
type Class string

// The classes.
const (
	Declared   Class = "declared"
	Undeclared Class = "undeclared"
	Mirrored   Class = "mirrored"
	Generated  Class = "generated"
	System     Class = "system"
)

// Classes returns every class, in the order that they are shown.
func Classes() []Class { return []Class{Declared, Undeclared, Mirrored, Generated, System} }

// Topic is a live topic and its class.
type Topic struct {
	cluster.Topic
	Class Class
	// Origin is the file that declares it, the alias that it was copied from, or
	// the tool that made it.
	Origin string

	// name is the topic as the rules see it.
	name *inventory.Name
}

// chosen reports whether a person chose the name, so that a convention applies.
func (t *Topic) chosen() bool {
	return (t.Class == Declared || t.Class == Undeclared) && wellknown.Tool(t.Name) == ""
}

// expectations are what the files say of the cluster, by name.
type expectations struct {
	declared map[string]*inventory.Name
	// derived has the tool that makes each topic.
	derived      map[string]string
	applications map[string]bool
	aliases      aliases
}

func expectationsOf(inv *inventory.Inventory, s *Snapshot, o Options) *expectations {
	e := &expectations{map[string]*inventory.Name{}, map[string]string{}, map[string]bool{}, knownAliases(inv, s.Topics, o)}
	for i := range inv.Names {
		switch n := &inv.Names[i]; {
		case n.Cluster().IsKnownToDiffer(o.Cluster):
		case n.Is(inventory.ApplicationID):
			e.applications[n.Text] = true
		case n.Kind != inventory.Topic:
		case n.Role == inventory.Declared && e.declared[n.Text] == nil:
			e.declared[n.Text] = n
		case n.Cause() != nil && !n.Cause().Mirrored:
			e.derived[n.Text] = n.Cause().Tool
		}
	}
	groups := map[string]bool{}
	for _, id := range s.Groups {
		groups[id] = true
	}
	for _, topic := range s.Topics {
		if id := applicationOf(topic.Name, groups); id != "" {
			e.applications[id], e.derived[topic.Name] = true, wellknown.Streams
		}
	}
	return e
}

// applicationOf returns the longest group id that starts a Streams topic's name, or "".
func applicationOf(topic string, groups map[string]bool) string {
	if wellknown.Tool(topic) != wellknown.Streams {
		return ""
	}
	for end := strings.LastIndexByte(topic, '-') - 1; end > 0; end-- {
		if topic[end] == '-' && groups[topic[:end]] {
			return topic[:end]
		}
	}
	return ""
}

func (e *expectations) classify(topic cluster.Topic) (class Class, origin string) {
	tool, source := wellknown.Tool(topic.Name), e.aliases.sourceOf(topic.Name)
	switch {
	case topic.IsSystem():
		return System, wellknown.Kafka
	case e.declared[topic.Name] != nil:
		return Declared, e.declared[topic.Name].Where()
	case e.derived[topic.Name] != "":
		return Generated, e.derived[topic.Name]
	case source != "" && tool != wellknown.MirrorMaker:
		return Mirrored, source
	case tool != "":
		return Generated, tool
	}
	return Undeclared, ""
}
