package mirroring

import (
	"regexp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Outcome is what happens to a topic on a cluster that a flow leads to.
type Outcome string

// The outcomes.
const (
	Arrives Outcome = "copied"
	Refused Outcome = "refused" // The target's broker will not create the copy.
	Missing Outcome = "missing" // A live cluster does not have the copy.
	Skipped Outcome = "skipped"
)

// Stop is one copy of a topic, or the reason that a cluster gets none.
type Stop struct {
	Cluster string  `json:"cluster"`
	Outcome Outcome `json:"outcome"`
	// Name is empty if the topic is skipped.
	Name   string `json:"name,omitempty"`
	Reason string `json:"reason"`
	// Via has the index in Flows of each hop. For a skipped topic, the last is the flow that skips it.
	Via []int `json:"via"`

	skip *Skip
}

// IsCopy reports whether MirrorMaker can make the copy, whether or not it has yet.
func (s Stop) IsCopy() bool { return s.Outcome == Arrives || s.Outcome == Missing }

// Journey is everything that happens to one topic.
type Journey struct {
	Topic   string `json:"topic"`
	Cluster string `json:"cluster"`
	// Stops are by cluster, and nearest first within one.
	Stops []Stop `json:"stops"`
	// Subscription is a regex, for Java or RE2, that selects the topic and all its copies.
	Subscription string `json:"subscription"`
}

// Origins returns the topics that people made, on the clusters that a flow leaves.
func (t *Topology) Origins() []*Topic {
	var origins []*Topic
	for _, c := range t.Clusters {
		if len(c.out) > 0 {
			origins = append(origins, t.userTopics(c)...)
		}
	}
	return origins
}

// Follow retraces a topic's copies through a simulated topology.
func (t *Topology) Follow(origin *Topic) Journey {
	copies := map[*Cluster][]Stop{}
	skips := map[*Cluster]Stop{}
	via := map[*Topic][]int{origin: nil}
	for queue := []*Topic{origin}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, f := range from.On.out {
			verdict := f.Decide(from.Name)
			stop := func(outcome Outcome, name string) Stop {
				return Stop{
					Cluster: f.Target.Alias, Outcome: outcome, Name: name,
					Reason: f.Reason(from.Name, verdict), Via: append(slices.Clip(via[from]), f.index),
				}
			}
			if !verdict.Copies() {
				if _, known := skips[f.Target]; !known && f.Target != origin.On {
					skipped := stop(Skipped, "")
					skipped.skip = &Skip{f, from.Name, verdict}
					skips[f.Target] = skipped
				}
				continue
			}
			made := f.Target.byName[f.Remote(from.Name)]
			if _, seen := via[made]; seen || made == nil {
				continue // The simulation went no further either.
			}
			reached := stop(made.outcome(), made.Name)
			via[made] = reached.Via
			copies[f.Target] = append(copies[f.Target], reached)
			if !made.Refused {
				queue = append(queue, made)
			}
		}
	}
	journey := Journey{Topic: origin.Name, Cluster: origin.On.Alias, Stops: []Stop{}}
	for _, c := range t.Clusters {
		if skip, skipped := skips[c]; skipped && copies[c] == nil {
			journey.Stops = append(journey.Stops, skip)
		}
		journey.Stops = append(journey.Stops, copies[c]...)
	}
	journey.Subscription = t.subscription(journey)
	return journey
}

func (t *Topic) outcome() Outcome {
	switch {
	case t.Refused:
		return Refused
	case t.On.live && t.Role() != inventory.Existing:
		return Missing
	}
	return Arrives
}

// subscription surrounds a topic's name with what the flows add to it.
func (t *Topology) subscription(journey Journey) string {
	var prefixes, suffixes []string
	repeat := "?"
	added := make([]bool, len(t.Flows))
	add := func(f *Flow) {
		if added[f.index] {
			return
		}
		added[f.index] = true
		before, after := f.affixes()
		prefixes = append(prefixes, regexp.QuoteMeta(before))
		suffixes = append(suffixes, regexp.QuoteMeta(after))
	}
	// Where several clusters have the topic, one regex serves on all of them.
	for _, f := range t.Flows {
		same := f.Source.byName[journey.Topic]
		if same != nil && same.From == nil && f.Decide(same.Name).Copies() && f.Remote(same.Name) != same.Name {
			add(f)
		}
	}
	for _, stop := range journey.Stops {
		if stop.Outcome == Skipped || stop.Name == journey.Topic {
			continue
		}
		if len(stop.Via) > 1 {
			repeat = "*"
		}
		add(t.Flows[stop.Via[len(stop.Via)-1]])
	}
	anyOf := func(affixes []string) string {
		slices.Sort(affixes)
		affixes = slices.DeleteFunc(slices.Compact(affixes), func(affix string) bool { return affix == "" })
		if len(affixes) == 0 {
			return ""
		}
		return "(" + strings.Join(affixes, "|") + ")" + repeat
	}
	return anyOf(prefixes) + regexp.QuoteMeta(journey.Topic) + anyOf(suffixes)
}

// Missing returns the predicted copies of users' topics that live clusters do not have.
func (t *Topology) Missing() []*Topic {
	var missing []*Topic
	for _, c := range t.Clusters {
		for i := 0; i < len(c.Topics) && c.live; i++ {
			if copied := c.Topics[i]; copied.From != nil && copied.outcome() == Missing && t.isUsers(copied.Origin()) {
				missing = append(missing, copied)
			}
		}
	}
	return missing
}
