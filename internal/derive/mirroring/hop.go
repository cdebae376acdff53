package mirroring

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/kafka/release"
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
	// Version, if it is not stated, makes Record observe what each known version does.
	Version release.Version
	// Configured are the names of the clusters in the user's config.
	Configured []string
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
	journey := Journey{Topic: h.Topic, Cluster: h.flow.Source.Alias}
	if h.Replicated {
		journey.Stops = []Stop{{Cluster: h.flow.Target.Alias, Outcome: Arrives, Name: h.Remote, Reason: h.Reason, Via: []int{0}}}
		journey.Carriers = []int{0}
	} else {
		journey.Stops = []Stop{Skip{h.flow, h.Topic, h.flow.Decide(h.Topic)}.stop(h.flow.Target, []int{0})}
	}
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
	route Route
	flow  *Flow
	// byBehaviour has the flow as each version that may be running has it.
	byBehaviour map[mirror.Behaviour]*Flow
	// from has a flow out of each known cluster, the longest alias first.
	from     []*Flow
	knowsAll bool
}

// NewHopper returns ErrUnknownPolicy for a class that has no template.
func NewHopper(route Route) (*Hopper, error) {
	h := &Hopper{route: route, byBehaviour: map[mirror.Behaviour]*Flow{}}
	others := slices.Concat(route.Aliases, route.Configured)
	h.knowsAll = len(others) > 0
	for _, version := range route.Version.Candidates() {
		f, err := route.flowFrom(route.Source, BehaviourOf(version))
		if err != nil {
			return nil, err
		}
		r := resolver{behaviour: f.behaviour, patterns: map[string]*pattern.Pattern{}}
		f.topics = []filter{r.topicFilter(f, nil)}
		h.byBehaviour[f.behaviour] = f
	}
	h.flow = h.byBehaviour[BehaviourOf(route.Version)]
	h.from = []*Flow{h.flow}
	for _, alias := range append([]string{route.Target}, others...) {
		f, err := route.flowFrom(alias, h.flow.behaviour)
		if err != nil {
			return nil, err
		}
		h.from = append(h.from, f)
	}
	slices.SortStableFunc(h.from, func(a, b *Flow) int { return len(b.sourceAlias) - len(a.sourceAlias) })
	return h, nil
}

func (r Route) flowFrom(alias string, behaviour mirror.Behaviour) (*Flow, error) {
	r.Settings.Behaviour = behaviour
	policy, err := PolicyFor(r.Policy, alias, r.Settings, r.Templates)
	return &Flow{
		Source: &Cluster{Alias: alias}, Target: &Cluster{Alias: r.Target}, Label: alias + "->" + r.Target, Enabled: true,
		Separator: r.Settings.Separator, hasDottedInternalTopics: r.Settings.DottedInternalTopics,
		sourceAlias: alias, targetAlias: r.Target, policy: policy, behaviour: behaviour, copiesHeartbeats: true,
	}, err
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
	scheme := inventory.MirrorScheme
	if slices.Contains(h.route.Configured, f.targetAlias) {
		scheme = inventory.ConfigScheme // So that the cluster's limits apply to the copies.
	}
	source := inventory.Cluster{Scheme: scheme, ID: f.sourceAlias}
	target := inventory.Cluster{Scheme: scheme, ID: f.targetAlias}
	observed := map[mirror.Behaviour][]inventory.Observation{}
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
			inv.Add(inventory.Name{
				Value: n.WithText(hop.Remote), Role: inventory.Derived, Facts: &inventory.Facts{Cluster: target, Cause: cause},
			})
		}
		if len(h.truth(n.Text).Path) == 0 {
			for behaviour, each := range h.byBehaviour {
				observed[behaviour] = append(observed[behaviour], each.observeHop(&original, each.Decide(n.Text))...)
			}
		}
	}
	inv.Observations = append(inv.Observations, acrossVersions(observed, h.route.Version.Candidates())...)
	inv.Sort()
	return hops
}
