package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/mirror"
)

// Route is one flow with the default filters, described without a config.
type Route struct {
	Source, Target string
	// Policy is "default", "identity" or a Java class.
	Policy   string
	Settings mirror.Settings
	// Aliases, if there are any, are those of all the other clusters.
	Aliases   []string
	Templates inventory.Settings
}

// Hop is what a Route does with one topic. A nil string is Kafka's null.
type Hop struct {
	Topic      string  `json:"topic"`
	Remote     string  `json:"remote"`
	Source     *string `json:"topic_source"`
	Upstream   *string `json:"upstream"`
	Original   string  `json:"original"`
	Internal   bool    `json:"internal"`
	Cycle      bool    `json:"cycle"`
	Replicated bool    `json:"replicated"`
	Reason     string  `json:"reason"`
	// Path is the clusters that Kafka thinks the topic has come through, from its origin on.
	Path []string `json:"path"`
	// Truth is set if the known aliases give another reading than Kafka's.
	Truth *Reading `json:"truth,omitempty"`

	flow *Flow
}

// Journey is the hop as a journey through a topology of one flow.
func (h Hop) Journey() Journey {
	stop := Stop{Cluster: h.flow.Target.Alias, Outcome: Skipped, Reason: h.Reason, Via: []int{0}}
	if h.Replicated {
		stop.Name, stop.Outcome = h.Remote, Arrives
	}
	journey := Journey{Topic: h.Topic, Cluster: h.flow.Source.Alias, Stops: []Stop{stop}}
	journey.Subscription = (&Topology{Flows: []*Flow{h.flow}}).subscription(journey)
	return journey
}

// Reading is the way back from a name.
type Reading struct {
	Path     []string `json:"path"`
	Original string   `json:"original"`
}

// Hopper follows topics along a Route.
type Hopper struct {
	flow *Flow
	// from has a flow out of each known cluster, the longest alias first.
	from     []*Flow
	knowsAll bool
}

// NewHopper returns ErrUnknownPolicy for a class that has no template.
func NewHopper(route Route) (*Hopper, error) {
	h := &Hopper{knowsAll: len(route.Aliases) > 0}
	r := resolver{behaviour: route.Settings.Behaviour}
	for _, alias := range append([]string{route.Source, route.Target}, route.Aliases...) {
		policy, err := PolicyFor(route.Policy, alias, route.Settings, route.Templates)
		if err != nil {
			return nil, err
		}
		f := &Flow{
			Source: &Cluster{Alias: alias}, Target: &Cluster{Alias: route.Target}, Label: alias + "->" + route.Target, Enabled: true,
			sourceAlias: alias, targetAlias: route.Target, policy: policy, behaviour: r.behaviour, copiesHeartbeats: true,
		}
		h.from = append(h.from, f)
	}
	h.flow = h.from[0]
	h.flow.topics = []filter{r.topicFilter(h.flow, nil)}
	slices.SortStableFunc(h.from, func(a, b *Flow) int { return len(b.sourceAlias) - len(a.sourceAlias) })
	return h, nil
}

// Hop says what happens to a topic, and how its name reads backwards.
func (h *Hopper) Hop(topic string) Hop {
	f := h.flow
	verdict := f.Decide(topic)
	hop := Hop{
		Topic: topic, Remote: f.Remote(topic), Source: nullable(f.policy.Source(topic)), Upstream: nullable(f.policy.Upstream(topic)),
		Original: f.policy.Original(topic), Internal: f.policy.IsInternal(topic),
		Cycle:      mirror.IsCycle(f.policy, f.behaviour, f.sourceAlias, f.targetAlias, topic),
		Replicated: verdict.Copies(), Reason: f.Reason(topic, verdict), Path: []string{}, flow: f,
	}
	for name := topic; ; {
		source, isCopy := f.policy.Source(name)
		upstream, _ := f.policy.Upstream(name)
		if !isCopy || len(upstream) >= len(name) {
			break
		}
		hop.Path = slices.Insert(hop.Path, 0, source)
		name = upstream
	}
	// With only two aliases known, the rest of Kafka's path may well be real.
	truth := h.truth(topic)
	beyond := len(hop.Path) - len(truth.Path)
	if beyond < 0 || beyond > 0 && h.knowsAll || !slices.Equal(hop.Path[beyond:], truth.Path) {
		hop.Truth = &truth
	}
	return hop
}

func nullable(text string, ok bool) *string {
	if !ok {
		return nil
	}
	return &text
}

func (h *Hopper) truth(topic string) Reading {
	reading := Reading{Path: []string{}, Original: topic}
	for {
		i := slices.IndexFunc(h.from, func(f *Flow) bool { _, ok := f.undo(reading.Original); return ok })
		if i < 0 {
			return reading
		}
		reading.Path = slices.Insert(reading.Path, 0, h.from[i].sourceAlias)
		reading.Original, _ = h.from[i].undo(reading.Original)
	}
}

// Record puts an inventory's existing topics on the target, and one mention of each
// other topic on the source. It adds their copies and what it observes, and returns
// a Hop for each topic on the source. Afterwards only the copies have a cause.
func (h *Hopper) Record(inv *inventory.Inventory) []Hop {
	f := h.flow
	source := inventory.Cluster{Scheme: inventory.MirrorScheme, ID: f.sourceAlias}
	target := inventory.Cluster{Scheme: inventory.MirrorScheme, ID: f.targetAlias}
	onSource, onTarget := &inventory.Facts{Cluster: source}, &inventory.Facts{Cluster: target}
	for _, file := range inv.Files {
		file.Cluster = inventory.Cluster{}
	}
	topics := slices.DeleteFunc(inv.Names, func(n inventory.Name) bool { return n.Kind != inventory.Topic })
	inv.Names = nil
	hops := []Hop{}
	seen := map[string]bool{}
	for _, n := range topics {
		if n.Role == inventory.Existing {
			inv.Add(inventory.Name{Value: n.Value, Role: n.Role, Facts: onTarget})
			continue
		}
		if seen[n.Text] {
			continue
		}
		seen[n.Text] = true
		original := inventory.Name{Value: n.Value, Role: n.Role, Facts: onSource}
		inv.Add(original)
		hop := h.Hop(n.Text)
		hops = append(hops, hop)
		if hop.Replicated {
			cause := &inventory.Cause{From: n.Value, Tool: toolName, Detail: f.causeDetail(), Mirrored: true}
			inv.Add(inventory.Name{Value: n.WithText(hop.Remote), Role: inventory.Derived, Facts: &inventory.Facts{Cluster: target, Cause: cause}})
		}
		if len(h.truth(n.Text).Path) == 0 {
			inv.Observations = append(inv.Observations, f.observeHop(&original, f.Decide(n.Text))...)
		}
	}
	inv.Sort()
	return hops
}
