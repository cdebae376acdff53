package plan

import (
	"context"
	"maps"
	"slices"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

// Options widen a plan beyond what is declared.
type Options struct {
	// Prune removes the overrides that a topic's declaration does not have. A bare name says nothing of them.
	Prune bool
	// Delete are exact names of topics to delete.
	Delete []string
}

// throttles belong to a reassignment that may be under way, and are never pruned.
var throttles = []string{"leader.replication.throttled.replicas", "follower.replication.throttled.replicas"}

// Make compares what is wanted with a cluster, given all of its topics.
func Make(ctx context.Context, client *cluster.Client, all []cluster.Topic, d *Declarations, o Options) (*Plan, error) {
	doomed := slices.Compact(slices.Sorted(slices.Values(o.Delete)))
	needed := map[string]bool{}
	for _, w := range d.wants {
		needed[w.name] = w.weight != ifAbsent
	}
	for _, name := range doomed {
		if at, declared := d.find(name); declared {
			return nil, stillDeclared(name, at)
		}
		needed[name] = true
	}
	live, err := indexTopics(ctx, client, all, needed)
	if err != nil {
		return nil, err
	}
	p := &Plan{}
	for _, w := range d.wants {
		if change := p.compare(&w, live[w.name], o.Prune); change != nil {
			p.Changes = append(p.Changes, change)
		} else {
			p.Unchanged++
		}
	}
	for _, name := range doomed {
		if err := deletable(name, live[name]); err != nil {
			return nil, err
		}
		if live[name] == nil {
			p.Absent = append(p.Absent, name)
		} else {
			p.Changes = append(p.Changes, &Change{Topic: name, Action: Delete, Before: stateOf(live[name])})
		}
	}
	return p, p.vet(ctx, client, live)
}

// topics are a cluster's, by name.
type topics map[string]*cluster.Topic

// indexTopics indexes topics, with the settings of those that are needed.
func indexTopics(ctx context.Context, client *cluster.Client, all []cluster.Topic, needed map[string]bool) (topics, error) {
	live := make(topics, len(all))
	var detailed []cluster.Topic
	for i := range all {
		live[all[i].Name] = &all[i]
		if needed[all[i].Name] {
			detailed = append(detailed, all[i])
		}
	}
	if err := client.WithSettings(ctx, detailed); err != nil {
		return nil, err
	}
	for i := range detailed {
		live[detailed[i].Name] = &detailed[i]
	}
	return live, nil
}

// compare returns nil if the topic is as it is wanted.
func (p *Plan) compare(w *want, t *cluster.Topic, prune bool) *Change {
	c := &Change{Topic: w.name, Action: Create, Path: w.at.File.Path, Owner: w.owner, Partitions: w.partitions, Replicas: w.replicas}
	keys := slices.Sorted(maps.Keys(w.settings))
	if t == nil {
		for _, key := range keys {
			c.Settings = append(c.Settings, Setting{Key: key, To: lookUp(w.settings, key)})
		}
		return c
	}
	if w.weight == ifAbsent {
		return nil
	}
	for _, key := range keys {
		if from := lookUp(t.Effective, key); from == nil || !topicconfig.Equal(key, *from, w.settings[key]) {
			c.Settings = append(c.Settings, Setting{Key: key, From: from, To: lookUp(w.settings, key)})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.Overrides)) {
		switch _, declared := w.settings[key]; {
		case declared || isKafkas(t.Name, t):
		case prune && w.weight != listed && !slices.Contains(throttles, key):
			c.Settings = append(c.Settings, Setting{Key: key, From: lookUp(t.Overrides, key)})
		default:
			p.Undeclared = append(p.Undeclared, Override{t.Name, key, t.Overrides[key]})
		}
	}
	if prune && w.weight == listed && len(t.Overrides) > 0 {
		p.Unpruned++
	}
	return c.asUpdateOf(t)
}

// asUpdateOf drops the counts that a topic already has, and returns nil if no change is left.
func (c *Change) asUpdateOf(t *cluster.Topic) *Change {
	if c.Partitions == t.Partitions {
		c.Partitions = 0
	}
	if c.Replicas == t.Replicas {
		c.Replicas = 0
	}
	if c.Partitions == 0 && c.Replicas == 0 && len(c.Settings) == 0 {
		return nil
	}
	c.Action, c.Before = Update, stateOf(t)
	return c
}
