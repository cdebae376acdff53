package mirroring_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/support/seeded"
	"github.com/topicvet/topicvet/mirror"
)

// A model is a topology that is run by brute force, with none of the package's code.
type model struct {
	config    string
	version   string
	behaviour mirror.Behaviour
	aliases   []string
	edges     []edge
}

type edge struct {
	source, target, calledSource string
	policy                       mirror.Policy
	filter                       *regexp.Regexp
}

type place struct{ cluster, name string }

var (
	filters = []string{".*", ".*", "pay.*", ".*pay.*", ".*stock", "orders|stock"}
	// universe has a name for each set of filters that shares one.
	universe = []string{"orders", "pay", "stock", "paystock"}
)

func drawModel(t *rapid.T) *model {
	m := &model{version: rapid.SampledFrom([]string{"3.9", "4.1", "4.4"}).Draw(t, "version")}
	m.behaviour = map[string]mirror.Behaviour{"3.9": mirror.Kafka39, "4.1": mirror.Kafka40, "4.4": mirror.Kafka44}[m.version]
	m.aliases = rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c", "d", "us-east", "eu.west"}), 2, 4, rapid.ID).Draw(t, "aliases")
	m.config = "clusters = " + strings.Join(m.aliases, ", ") + "\nemit.heartbeats.enabled = true\n"
	for _, source := range m.aliases {
		for _, target := range m.aliases {
			if source == target || rapid.Bool().Draw(t, "off") {
				continue
			}
			set := func(key, value string) { m.config += fmt.Sprintf("%s->%s.%s = %s\n", source, target, key, value) }
			filter := rapid.SampledFrom(filters).Draw(t, "filter")
			settings := mirror.Settings{Behaviour: m.behaviour, Separator: rapid.SampledFrom([]string{".", ".", ".", ".", "-"}).Draw(t, "separator")}
			e := edge{source, target, source, mirror.NewDefault(settings), regexp.MustCompile("^(" + filter + ")$")}
			switch rapid.IntRange(0, 9).Draw(t, "oddity") {
			case 8:
				e.calledSource = "other"
				set("source.cluster.alias", e.calledSource)
			case 9:
				e.policy = mirror.NewIdentity(source, settings)
				set("replication.policy.class", identity)
			}
			set("enabled", "true")
			set("topics", filter)
			set("replication.policy.separator", settings.Separator)
			m.edges = append(m.edges, e)
		}
	}
	return m
}

// run returns all that the seeds lead to, or false if there is no end to it.
func (m *model) run(seeds []string) (map[place]bool, bool) {
	const endless = 24 // No path that ends is this long among four clusters.
	done := map[place]bool{}
	var ends func(at place, depth int) bool
	ends = func(at place, depth int) bool {
		if done[at] {
			return true
		}
		for _, e := range m.edges {
			if e.source == at.cluster && (e.filter.MatchString(at.name) || e.policy.IsHeartbeats(at.name)) &&
				!mirror.IsCycle(e.policy, m.behaviour, e.calledSource, e.target, at.name) &&
				(depth == endless || !ends(place{e.target, e.policy.RemoteName(e.calledSource, at.name)}, depth+1)) {
				return false
			}
		}
		done[at] = true
		return true
	}
	for _, alias := range m.aliases {
		for _, name := range seeds {
			if !ends(place{alias, name}, 0) {
				return nil, false
			}
		}
	}
	return done, true
}

func TestLoopSearchAgreesWithBruteForce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		_, ends := m.run(append(universe, "heartbeats"))
		plan := planOf(t, m.config, m.version, nil)
		if loops := slices.ContainsFunc(plan.Flows, func(f *mirroring.Flow) bool { return f.Loops }); loops == ends {
			t.Fatalf("a loop is reported: %v; brute force ends: %v; on %s:\n%s", loops, ends, m.version, m.config)
		}
	})
}

func TestSimulationAgreesWithBruteForce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		topics := map[string][]string{}
		for _, alias := range m.aliases {
			topics[alias] = universe
		}
		plan := planOf(t, m.config, m.version, topics)
		want, ends := m.run(append(universe, "heartbeats"))
		if !ends {
			return // It is enough that the plan ended.
		}
		got := map[place]bool{}
		for _, c := range plan.Clusters {
			for _, topic := range c.Topics {
				if !strings.HasSuffix(topic.Name, "internal") {
					got[place{c.Alias, topic.Name}] = true
				}
			}
		}
		if !maps.Equal(got, want) || plan.AtLeast {
			t.Fatalf("on %s:\n%s\ngot  %v\nwant %v", m.version, m.config, got, want)
		}
		for _, origin := range plan.Origins() {
			journey := plan.Follow(origin)
			subscription := regexp.MustCompile("^(" + journey.Subscription + ")$")
			for _, stop := range journey.Stops {
				if stop.Outcome != mirroring.Skipped && !subscription.MatchString(stop.Name) {
					t.Fatalf("%s misses %s:\n%s", journey.Subscription, stop.Name, m.config)
				}
			}
		}
	})
}
