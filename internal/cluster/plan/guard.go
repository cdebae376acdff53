package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// vet finds each change's risks, and what stands in its way here or at the
// broker. No config, baseline or comment reaches it.
func (p *Plan) vet(ctx context.Context, client *cluster.Client, live topics) error {
	defaults := &brokerDefaults{client: client}
	twins := p.twins(live)
	for _, c := range p.Changes {
		if c.Settings == nil {
			c.Settings = []Setting{}
		}
		c.Risks = []Risk{}
		c.Problem = c.obstacle(live[c.Topic], twins)
		if c.Action == Update {
			defaults.fill(ctx, c.Settings)
			c.findRisks(live[c.Topic])
		}
	}
	for _, s := range []*step{&creation, &alteration, &growth} {
		if err := (&sender{client: client, step: s, validate: true}).run(ctx, p.Where((*Change).Ready)); err != nil {
			return err
		}
	}
	return nil
}

// twins groups by collision key all the names that the cluster has or may get.
func (p *Plan) twins(live topics) map[string][]string {
	twins := map[string][]string{}
	add := func(name string) {
		key := topic.CollisionKey(name)
		twins[key] = append(twins[key], name)
	}
	for name := range live {
		add(name)
	}
	for _, c := range p.Changes {
		if c.Action == Create {
			add(c.Topic)
		}
	}
	// Kafka makes its own topics when they are first needed.
	for _, generator := range wellknown.Generators {
		if generator.Tool == wellknown.Kafka {
			for _, name := range generator.Shapes {
				add(name)
			}
		}
	}
	return twins
}

func (c *Change) obstacle(t *cluster.Topic, twins map[string][]string) string {
	switch {
	case c.Action == Delete:
		return ""
	case isKafkas(c.Topic, t):
		return "it is Kafka's own topic, which the broker creates and manages"
	case c.Partitions < 0 || c.Partitions > math.MaxInt32:
		return "its partitions must be a whole number above 0"
	case c.Replicas < 0 || c.Replicas > math.MaxInt16:
		return fmt.Sprintf("its replicas must be a whole number from 1 to %d", math.MaxInt16)
	case c.Action == Update:
		return c.obstacleToUpdate()
	}
	if err := topic.Validate(c.Topic); err != nil {
		return "the name is illegal: " + err.Error()
	}
	others := slices.DeleteFunc(slices.Clone(twins[topic.CollisionKey(c.Topic)]), func(name string) bool { return name == c.Topic })
	if len(others) > 0 {
		return "it collides with " + glyph.Quote(slices.Min(others)) + `, because Kafka treats "." and "_" as the same`
	}
	return ""
}

func (c *Change) obstacleToUpdate() string {
	var reasons []string
	if c.Partitions > 0 && c.Partitions < c.Before.Partitions {
		reasons = append(reasons, "Kafka cannot remove partitions")
	}
	if c.Partitions-c.Before.Partitions > topicconfig.MaxRecords {
		reasons = append(reasons, "Kafka adds at most "+prose.Count(topicconfig.MaxRecords, "partition")+" at a time")
	}
	if c.Replicas > 0 {
		reasons = append(reasons, "changing the replication factor needs a reassignment, with kafka-reassign-partitions.sh")
	}
	return strings.Join(reasons, "; ")
}

// isKafkas reports whether the broker itself keeps a topic, which may be nil.
func isKafkas(name string, t *cluster.Topic) bool {
	return cmp.Or(t, &cluster.Topic{Name: name}).IsSystem()
}

// deletable refuses the topics that Kafka and the tools around it keep their
// state in. A Streams application's belong to whoever runs it.
func deletable(name string, t *cluster.Topic) error {
	tool := wellknown.Tool(name)
	if isKafkas(name, t) || strings.HasPrefix(name, "__") || tool != "" && tool != wellknown.Streams {
		return fmt.Errorf("%s is a system topic, and topicvet never deletes one", glyph.Quote(name))
	}
	if err := topic.Validate(name); err != nil && t == nil {
		return fmt.Errorf("%s is not a topic name: --delete takes one exact name, not a pattern or a list", glyph.Quote(name))
	}
	return nil
}
