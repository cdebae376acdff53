// Package connect follows names through Kafka Connect: from a source's tables
// to its topics, and from a sink's topics to its tables and indexes.
package connect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Derive adds the topics that source connectors will write and the groups of sinks. It leaves
// unchecked the names that cannot be followed, at either end.
func Derive(inv *inventory.Inventory) {
	if len(inv.Connectors) == 0 {
		return
	}
	var made inventory.Inventory
	rerouted := map[inventory.Value]bool{}
	mentions := mentionsIn(inv)
	for _, c := range inv.Connectors {
		first := len(made.Names)
		if IsSink(c.Settings) {
			if c.MirrorKind() == inventory.NotMirror {
				addSinkGroup(c, &made)
				giveToConnector(c, made.Names[first:])
			}
			continue
		}
		addCaptures(c, &made)
		routers := readRouters(c.Settings)
		addOutboxTopics(routers, inv.Names, &made)
		for _, n := range slices.Concat(mentions.under(c, "topic"), mentions.under(c, "kafka.topic")) {
			// The name as written is no topic if a router replaces it.
			switch routed := routers.follow(Route{Value: n.Value}); {
			case routed.stopped:
			case routed.Unknown != "":
				rerouted[n.Value] = true
				made.Skip(n.Value, routed.Unknown)
			case routed.Text != n.Text:
				rerouted[n.Value] = true
				made.Add(*routed.Name())
			}
		}
		giveToConnector(c, made.Names[first:])
	}
	if len(rerouted) > 0 {
		inv.Names = slices.DeleteFunc(inv.Names, func(n inventory.Name) bool { return n.Role == inventory.Used && rerouted[n.Value] })
	}
	inv.Merge(&made)
	if len(made.Names) > 0 {
		inv.Sort()
	}
	for _, sink := range Sinks(inv) {
		sink.skipUnknown(inv)
	}
}

func giveToConnector(c *inventory.Connector, derived []inventory.Name) {
	application := inventory.NewApplication(inventory.ConnectorApplication, c.Name)
	for i := range derived {
		name := &derived[i]
		name.Access = cmp.Or(name.Access, inventory.Write)
		name.Facts.Application = application
		name.Facts.Cluster.Environment = c.Environment
		name.Facts.EnvironmentOwner = c.EnvironmentOwner
	}
}

func addCaptures(c *inventory.Connector, made *inventory.Inventory) {
	seen := map[string]bool{}
	add := func(topic Route) {
		switch {
		case topic.stopped:
		case topic.Unknown != "":
			made.Skip(topic.Value, topic.Unknown)
		case !seen[topic.Text]:
			seen[topic.Text] = true
			made.Add(*topic.Name())
		}
	}
	for _, capture := range capturesOf(c) {
		add(capture.Topic)
	}
	for _, topic := range ownTopics(c.Settings) {
		topic.Cause.NeedsDeclaration = !createsTopics(c.Settings)
		add(topic)
	}
}

// IsSink reports whether a connector reads from Kafka.
func IsSink(settings inventory.Settings) bool {
	// The last of the two words decides, as in "CamelSinkSourceConnector".
	class := inventory.ConnectorClass(settings)
	if sink, source := strings.LastIndex(class, "sink"), strings.LastIndex(class, "source"); sink != source {
		return sink > source
	}
	return settings.Text("topics") != "" || settings.Text("topics.regex") != ""
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// firstOf returns the trimmed value of the first key that has one.
func firstOf(settings inventory.Settings, keys ...string) inventory.Value {
	for _, key := range keys {
		if value := settings.Get(key).Trim(); value.Text != "" {
			return value
		}
	}
	return inventory.Value{}
}

// whyUnresolved says why one of the texts is not yet a value, or returns "".
func whyUnresolved(texts ...string) string {
	for _, text := range texts {
		if reason := inventory.PlaceholderReason(text); reason != "" {
			return reason
		}
	}
	return ""
}

// mentions are the names that the readers found in connectors' files, by place.
type mentions map[*inventory.File][]*inventory.Name

func mentionsIn(inv *inventory.Inventory) mentions {
	found := mentions{}
	for _, c := range inv.Connectors {
		for _, setting := range c.Settings { // Those of a chart come from several files.
			found[setting.Value.File] = nil
		}
	}
	for i := range inv.Names {
		if n := &inv.Names[i]; n.Role == inventory.Used {
			if names, wanted := found[n.File]; wanted {
				found[n.File] = append(names, n)
			}
		}
	}
	for _, names := range found {
		slices.SortStableFunc(names, func(a, b *inventory.Name) int { return a.Compare(b.Span) })
	}
	return found
}

// under returns the names that are written in the value of one key.
func (m mentions) under(c *inventory.Connector, key string) []*inventory.Name {
	value := c.Settings.Get(key)
	names := m[value.File]
	from := func(offset int32) int {
		i, _ := slices.BinarySearchFunc(names, offset, func(n *inventory.Name, offset int32) int { return int(n.Start - offset) })
		return i
	}
	return names[from(value.Start):from(value.End)]
}
