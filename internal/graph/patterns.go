package graph

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/topic"
)

// addSubscriptions makes the user of each pattern a reader of the topics that it selects.
// A pattern that is invalid or too slow selects nothing here; check reports it.
func (g *Graph) addSubscriptions(patterns []*inventory.Name) {
	index := pattern.NewIndex(len(g.Topics), func(i int) string { return g.Topics[i].Name })
	for _, n := range patterns {
		compiled, err := pattern.Compile(n.Text, pattern.DialectOf(n.Flags))
		if err != nil || n.Facts != nil && n.Facts.Remote {
			continue // MirrorMaker's filters show as its copies.
		}
		cluster := clusterOf(n)
		for i := range index.Candidates(compiled) {
			t := g.Topics[i]
			if topic.IsInternal(t.Name) || t.Cluster.IsKnownToDiffer(cluster) {
				continue
			}
			matches, err := compiled.Matches(t.Name)
			if err != nil {
				break
			}
			if matches {
				t.addUse(n, inventory.Read)
			}
		}
	}
}
