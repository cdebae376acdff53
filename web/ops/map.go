//go:build !light

package ops

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// mappedTopic is a topic of "topicvet graph", with its places and findings. All its text is safe to show.
type mappedTopic struct {
	Name    string   `json:"name"`
	Cluster string   `json:"cluster"`
	Owners  []string `json:"owners"`
	MadeBy  string   `json:"madeBy"`
	Exists  bool     `json:"exists"`
	// Declared has the places that create the topic.
	Declared []string `json:"declared"`
	Writers  []user   `json:"writers"`
	Readers  []user   `json:"readers"`
	// Others name the topic, but are not known to read or write it.
	Others []user `json:"others"`
	// Severity is that of the worst finding, or empty. Findings are indexes into all the findings of the check.
	Severity string `json:"severity"`
	Findings []int  `json:"findings"`
}

// user is an application, and the places where it uses a topic in one way.
type user struct {
	Name   string   `json:"name"`
	Places []string `json:"places"`
}

func mapOf(result *engine.Result) []mappedTopic {
	wiring := graph.Build(result.Inventory)
	findings := map[*graph.Topic][]int{}
	for i, found := range result.Findings {
		name := found.Subject.Name
		if name == nil || name.Kind != inventory.Topic || found.Rule.OnePerRun {
			continue // A finding about all the names is only placed at one of them.
		}
		cluster := name.Cluster()
		cluster.Environment = inventory.Environment{}
		for _, topic := range wiring.Named(name.Text) {
			if !topic.Cluster.IsKnownToDiffer(cluster) {
				findings[topic] = append(findings[topic], i)
			}
		}
	}
	return each(wiring.Topics, func(topic *graph.Topic) mappedTopic {
		mapped := mappedTopicOf(topic)
		mapped.Findings = append([]int{}, findings[topic]...)
		if len(mapped.Findings) > 0 {
			mapped.Severity = result.Findings[mapped.Findings[0]].Severity.String()
		}
		return mapped
	})
}

func mappedTopicOf(topic *graph.Topic) mappedTopic {
	mapped := mappedTopic{
		Name: brief(topic.Name), Cluster: brief(topic.Cluster.String()), Owners: each(topic.Owners(), brief), Exists: topic.Exists,
		Declared: placeLabels(each(topic.Declared, func(n *inventory.Name) inventory.Span { return n.Span })),
		Writers:  usersOf(topic, topic.Writers(), inventory.Write),
		Readers:  usersOf(topic, topic.Readers(), inventory.Read),
		Others:   usersOf(topic, topic.OtherUsers(), inventory.UnknownAccess),
	}
	if topic.Cause != nil {
		mapped.MadeBy = glyph.Visible(topic.Cause.Phrase())
	}
	return mapped
}

func usersOf(topic *graph.Topic, applications []string, access inventory.Access) []user {
	places := map[string][]inventory.Span{}
	for _, use := range topic.Uses {
		if use.Access&access == access {
			places[use.Application] = append(places[use.Application], use.At)
		}
	}
	return each(applications, func(name string) user { return user{brief(name), placeLabels(places[name])} })
}

// placeLabels returns each file and line once, in order.
func placeLabels(spans []inventory.Span) []string {
	places := each(spans, placeOf)
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(each(places, func(at place) string { return at.Label }))
}
