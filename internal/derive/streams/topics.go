package streams

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// The kinds of internal topic.
const (
	Changelog    = "changelog"
	Repartition  = "repartition"
	Subscription = "subscription"
)

// Topic is one internal topic.
type Topic struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Unless says when the topic does not exist after all, where the text cannot settle it.
	Unless string `json:"unless,omitempty"`
	// From is the store or topic as the description has it.
	From inventory.Value `json:"-"`
}

var (
	counter = lazy.Regexp(`-\d{10}(-|$)`)
	// Only Materialized can switch logging off, and it names the store or leaves
	// it to these.
	alwaysLogged = lazy.Regexp(`^KTABLE-FK-JOIN-SUBSCRIPTION-STATE-STORE-|-subscription-store$`)
	// joinWindow leaves out the shared store of a left or outer join, which is a compacted key-value store.
	joinWindow = lazy.Regexp(`^KSTREAM-(JOIN|OUTER)(THIS|OTHER)-\d{10}-store$|-(this|other)-join-store$`)
)

// IsJoinWindow reports whether the topic is the changelog of one side of a stream-stream join.
// Streams creates it with cleanup.policy=delete, because each record has a key of its own.
func (t Topic) IsJoinWindow() bool {
	return t.Kind == Changelog && joinWindow().MatchString(t.From.Text)
}

// numbered reports whether Streams made up the name from the topology's counter.
func (t Topic) numbered() bool { return counter().MatchString(t.From.Text) }

// Topics returns the internal topics of an application, sorted.
func (t *Topology) Topics(applicationID string) []Topic {
	var topics []Topic
	internal := t.internal()
	for _, sink := range t.sinks {
		if !internal[sink.Text] {
			continue
		}
		delete(internal, sink.Text)
		topic := Topic{Name: applicationID + "-" + sink.Text, Kind: Subscription, From: sink}
		if strings.HasSuffix(sink.Text, "-repartition") {
			topic.Kind = Repartition
			if !topic.numbered() && !t.nodes[sink.Text+"-source"] {
				topic.Unless = "it is your own topic, written and read back"
			}
		}
		topics = append(topics, topic)
	}
	for _, store := range t.stores {
		topic := Topic{Name: applicationID + "-" + store.Text + "-changelog", Kind: Changelog, From: store.Value}
		if store.ofSource {
			topic.Unless = "logging is disabled, or the source topic is reused"
		} else if !alwaysLogged().MatchString(store.Text) {
			topic.Unless = "logging is disabled"
		}
		topics = append(topics, topic)
	}
	few.Sort(topics, func(a, b Topic) int { return strings.Compare(a.Name, b.Name) })
	return topics
}

// Derive adds the internal topics of every topology. idsFor gives the ids that
// the user has stated for a file; failing that, those in its folder count,
// or else those in its application.
func Derive(inv *inventory.Inventory, idsFor func(*inventory.File) []string) {
	if len(inv.Topologies) == 0 {
		return
	}
	byFolder := idsBy(inv, (*inventory.File).Folder)
	byApplication := idsBy(inv, (*inventory.File).ApplicationKey)
	for _, file := range inv.Topologies {
		topology, ids := Parse(file), idsFor(file)
		if ids == nil {
			ids = byFolder[file.Folder()]
			if ids == nil {
				ids = byApplication[file.ApplicationKey()]
			}
			if len(ids) != 1 {
				skip(inv, topology, len(ids))
				continue
			}
		}
		for _, id := range ids {
			for _, topic := range topology.Topics(id) {
				inv.Add(topic.derived(id, file.Module))
			}
		}
	}
}

// idsBy returns the distinct application ids, grouped by a key of their files.
func idsBy(inv *inventory.Inventory, keyOf func(*inventory.File) string) map[string][]string {
	ids := map[string][]string{}
	for i := range inv.Names {
		n := &inv.Names[i]
		if !n.Is(inventory.ApplicationID) || n.Role == inventory.Existing || n.Text == "" {
			continue
		}
		if key := keyOf(n.File); !slices.Contains(ids[key], n.Text) {
			ids[key] = append(ids[key], n.Text)
		}
	}
	return ids
}

func skip(inv *inventory.Inventory, topology *Topology, ids int) {
	reason := "its application.id is not known: give it under streams in the config"
	if ids > 1 {
		reason = "its folder or module has several application ids: say which under streams in the config"
	}
	for _, topic := range topology.Topics("<application.id>") {
		inv.Skip(topic.From.WithText(topic.Name), reason)
	}
}

func (t Topic) derived(id string, application *inventory.Application) inventory.Name {
	cause := &inventory.Cause{From: t.From, Tool: "Kafka Streams", Detail: "as a " + t.Kind + " topic of " + id}
	name := inventory.Name{Value: t.From.WithText(t.Name), Role: inventory.Derived, Access: inventory.ReadWrite}
	name.Facts = &inventory.Facts{Cause: cause, Application: application}
	if t.numbered() {
		name.Flags = inventory.Numbered
	}
	return name
}
