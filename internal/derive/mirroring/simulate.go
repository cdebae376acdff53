package mirroring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/topic"
)

// The most copies that are followed: in all, and on average for each listed
// topic. A mesh of ten makes a million of one topic. MirrorMaker's own
// heartbeats have a separate limit.
const (
	defaultMaxCopies   = 1_000_000
	maxCopiesPerTopic  = 2_000
	maxHeartbeatCopies = 10_000
)

// Topic is one topic on one cluster.
type Topic struct {
	Name string
	On   *Cluster
	// Listed is the mention of it in the input, if there is one.
	Listed *inventory.Name
	// From is the topic that it is a copy of, and Via the flow that copies it.
	From *Topic
	Via  *Flow
	// Own marks a topic that MirrorMaker makes for itself.
	Own bool
	// Refused marks a copy that the target will not create.
	Refused bool

	// at is where an own topic is caused.
	at    inventory.Span
	cause *inventory.Cause
}

// Origin returns the topic that t is in the end a copy of, or t.
func (t *Topic) Origin() *Topic {
	for t.From != nil {
		t = t.From
	}
	return t
}

func (t *Topic) descendsFrom(other *Topic) bool {
	for t != nil && t != other {
		t = t.From
	}
	return t != nil
}

// hasBeenOn reports whether t, or a topic that it is a copy of, is on a cluster.
func (t *Topic) hasBeenOn(c *Cluster) bool {
	for t != nil && t.On != c {
		t = t.From
	}
	return t != nil
}

// Role says how a topic came to be known, as an inventory does.
func (t *Topic) Role() inventory.Role {
	if t.Listed != nil {
		return t.Listed.Role
	}
	return inventory.Derived
}

func (c *Cluster) add(t *Topic) *Topic {
	if known := c.byName[t.Name]; known != nil {
		return known
	}
	if c.byName == nil {
		c.byName = map[string]*Topic{}
		c.metricNames = map[string]bool{}
	}
	if t.Listed != nil {
		c.metricNames[topic.CollisionKey(t.Name)] = true
		c.underscored = c.underscored || strings.Contains(t.Name, "_")
	}
	t.On = c
	c.byName[t.Name] = t
	c.Topics = append(c.Topics, t)
	return t
}

// refuses reports whether the cluster will not create a topic that it lacks.
func (c *Cluster) refuses(name string) bool {
	if c.maxLength > 0 && len(name) > c.maxLength {
		return true
	}
	return topic.Validate(name) != nil || (c.underscored || strings.Contains(name, "_")) && c.metricNames[topic.CollisionKey(name)]
}

// seed gives each cluster the topics that the inputs list, and MirrorMaker's own.
func (t *Topology) seed(inv *inventory.Inventory) {
	clustersOf := t.clusterFinder()
	for i := range inv.Names {
		if n := &inv.Names[i]; n.Kind == inventory.Topic && n.Role != inventory.Used {
			for _, c := range clustersOf(n) {
				c.add(&Topic{Name: n.Text, Listed: n})
				c.Listed = true
			}
			if n.Role == inventory.Existing && topic.Validate(n.Text) != nil && len(clustersOf(n)) > 0 {
				const reason = "it is not a legal topic name, so the cluster cannot have it"
				t.unchecked = append(t.unchecked, inventory.Unchecked{Value: n.Value, Reason: reason})
			}
		}
	}
	for _, file := range inv.Files {
		if file.Cluster.Scheme == inventory.MirrorScheme {
			for _, c := range t.Named(file.Cluster.ID) {
				c.Listed = true // Even if it is empty.
			}
		}
	}
	t.seedLiterals(inv)
	few.Sort(t.own, func(a, b ownTopic) int { return strings.Compare(a.Text, b.Text) })
	for _, own := range t.own {
		added := own.on.add(&Topic{Name: own.Text})
		if !added.Own {
			added.Own = true
			added.at = own.Span
			added.Via = own.flow
		}
	}
}

// seedLiterals takes the names that a filter spells out, for a cluster of which
// nothing else is known.
func (t *Topology) seedLiterals(inv *inventory.Inventory) {
	byRole := func(n inventory.Name, role inventory.Role) int { return cmp.Compare(n.Role, role) }
	start, _ := slices.BinarySearchFunc(inv.Names, inventory.Used, byRole)
	for i := start; i < len(inv.Names) && inv.Names[i].Role == inventory.Used; i++ {
		for _, f := range t.Flows {
			if n := &inv.Names[i]; !f.Source.Listed && f.spellsOut(n) {
				f.Source.add(&Topic{Name: n.Text, Listed: n})
			}
		}
	}
}

// An arrival is a copy that comes to a topic which is already a copy.
type arrival struct {
	at, from *Topic
	via      *Flow
}

// A simulation runs the flows until nothing new appears.
type simulation struct {
	// Copies counts them, and AtLeast says that there are more.
	Copies  int
	AtLeast bool
	// CutShort is whether the copies of users' topics went past the budget.
	CutShort bool

	// limit is the number of copies of users' topics, if they were cut short.
	limit    int
	arrivals []arrival
}

// run follows all copies of some topics, nearest first, up to a budget.
func (s *simulation) run(queue []*Topic, budget int) (cutShort bool) {
	budget += s.Copies
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		if from.Refused || from.From == nil && topic.Validate(from.Name) != nil {
			continue
		}
		for _, f := range from.On.out {
			if !f.copies(from.Name) {
				continue
			}
			// One lap is enough to show a loop.
			if f.Loops && from.From != nil && from.From.hasBeenOn(from.On) {
				s.AtLeast = true
				continue
			}
			if s.Copies >= budget {
				s.AtLeast = true
				return true
			}
			made := s.copy(from, f)
			if made != nil {
				queue = append(queue, made)
			}
		}
	}
	return false
}

// copy returns the copy if it is new.
func (s *simulation) copy(from *Topic, f *Flow) *Topic {
	name := f.Remote(from.Name)
	known := f.Target.byName[name]
	switch {
	case known == nil:
		s.Copies++
		return f.Target.add(&Topic{Name: name, From: from, Via: f, Refused: f.Target.refuses(name)})
	case from.descendsFrom(known) || known.Own:
	case known.From == nil:
		s.Copies++
		known.From, known.Via = from, f
	case known.From != from:
		s.arrivals = append(s.arrivals, arrival{known, from, f})
	}
	return nil
}

// simulate follows the copies of users' topics and, if asked, of MirrorMaker's own.
func (t *Topology) simulate(budget int, withOwn bool) simulation {
	var users, own []*Topic
	for _, c := range t.Clusters {
		for _, seed := range c.Topics {
			if seed.Own || t.isHeartbeats(seed.Name) {
				own = append(own, seed)
			} else {
				users = append(users, seed)
			}
		}
	}
	var s simulation
	s.CutShort = s.run(users, cmp.Or(budget, min(defaultMaxCopies, len(users)*maxCopiesPerTopic)))
	if s.CutShort {
		s.limit = s.Copies
	}
	if withOwn {
		s.run(own, maxHeartbeatCopies)
	}
	return s
}

// isHeartbeats tells MirrorMaker's heartbeats, and their copies, from a user's
// "device.heartbeats".
func (t *Topology) isHeartbeats(name string) bool {
	if !strings.Contains(name, "heartbeats") {
		return false
	}
	for name != "heartbeats" {
		i := slices.IndexFunc(t.Flows, func(f *Flow) bool { _, ok := f.undo(name); return ok })
		if i < 0 {
			return false
		}
		name, _ = t.Flows[i].undo(name)
	}
	return true
}
