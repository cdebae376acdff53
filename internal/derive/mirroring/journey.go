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
	// Unchecked is for a flow that cannot be worked out. There may be a copy or not.
	Unchecked Outcome = "unchecked"
)

// Stop is one copy of a topic, or the reason that a cluster gets none.
type Stop struct {
	Cluster string  `json:"cluster"`
	Outcome Outcome `json:"outcome"`
	// Name is empty if the topic is skipped or unchecked.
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
	// Carriers are the indexes in Flows of all that copy it, even into a topic that it has reached already.
	Carriers []int `json:"-"`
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
	journey := Journey{Topic: origin.Name, Cluster: origin.On.Alias, Stops: []Stop{}}
	copies := map[*Cluster][]Stop{}
	dead := deadEnds{origin.On, map[*Cluster]Stop{}}
	via := map[*Topic][]int{}
	for queue := []*Topic{origin}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		var before []int
		if from != origin {
			before = via[from]
		}
		for _, f := range from.On.out {
			verdict := f.Decide(from.Name)
			path := append(slices.Clip(before), f.index)
			if !verdict.Copies() {
				dead.add(f.Target, Skip{f, from.Name, verdict}, path)
				continue
			}
			if !slices.Contains(journey.Carriers, f.index) {
				journey.Carriers = append(journey.Carriers, f.index)
			}
			made := f.Target.byName[f.Remote(from.Name)]
			if made == nil || via[made] != nil {
				continue // The simulation went no further either.
			}
			via[made] = path
			copies[f.Target] = append(copies[f.Target], Stop{
				Cluster: f.Target.Alias, Outcome: made.outcome(), Name: made.Name, Reason: f.Reason(from.Name, verdict), Via: path,
			})
			if !made.Refused && made != origin {
				queue = append(queue, made)
			}
		}
	}
	for _, c := range t.Clusters {
		if end, isEnd := dead.stops[c]; isEnd && copies[c] == nil {
			journey.Stops = append(journey.Stops, end)
		}
		journey.Stops = append(journey.Stops, copies[c]...)
	}
	journey.Subscription = t.subscription(journey)
	return journey
}

// deadEnds has, for each cluster, why a flow to it brings no known copy of one topic.
type deadEnds struct {
	home  *Cluster
	stops map[*Cluster]Stop
}

// add keeps the nearest reason. If a flow cannot be worked out, that wins, and nothing is known of the clusters beyond it either.
func (d deadEnds) add(on *Cluster, skip Skip, via []int) {
	known, isKnown := d.stops[on]
	if on == d.home || known.Outcome == Unchecked || isKnown && skip.Verdict != Undecided {
		return
	}
	d.stops[on] = skip.stop(on, via)
	if skip.Verdict == Undecided {
		for _, next := range on.out {
			d.add(next.Target, skip, append(slices.Clip(via), next.index))
		}
	}
}

func (s Skip) stop(on *Cluster, via []int) Stop {
	stop := Stop{Cluster: on.Alias, Outcome: Skipped, Reason: s.Flow.Reason(s.Name, s.Verdict), Via: via, skip: &s}
	if s.Verdict == Undecided {
		stop.Outcome = Unchecked
		stop.Reason = "the flow is unchecked, because " + s.Flow.WhyUndecided()
		if on != s.Flow.Target {
			stop.Reason = "it depends on the flow " + s.Flow.Title() + ", which is unchecked"
		}
	}
	return stop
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
		if stop.skip != nil || stop.Name == journey.Topic {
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
