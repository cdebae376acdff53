package plan

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Resume returns what is left to do of a saved plan, given all of a cluster's
// topics. Each topic must be as the plan found it, or as a run of the plan would
// have left it. deletions must name exactly the topics that the plan deletes.
func (s *Saved) Resume(ctx context.Context, client *cluster.Client, all []cluster.Topic, deletions []string) (*Plan, error) {
	if s.ClusterID != client.ID {
		return nil, fmt.Errorf("the plan is for the cluster with id %s, and %s has id %s", glyph.Quote(s.ClusterID), client.Address, glyph.Quote(client.ID))
	}
	live, err := indexTopics(ctx, client, all, namesOf(s.Changes))
	if err != nil {
		return nil, err
	}
	if err := s.matchDeletions(deletions, live); err != nil {
		return nil, err
	}
	p := &Plan{}
	var drifted []string
	for _, c := range s.Changes {
		t := live[c.Topic]
		if drift := c.drift(t); drift != "" {
			drifted = append(drifted, glyph.Quote(c.Topic)+" "+drift)
		} else if rest := c.rest(t); rest != nil {
			p.Changes = append(p.Changes, rest)
		} else {
			p.Unchanged++
		}
	}
	if len(drifted) > 0 {
		return nil, driftError(drifted)
	}
	return p, p.vet(ctx, client, live)
}

// Recheck makes sure, after a wait, that the changes that are ready still hold
// good, and finds their risks again.
func (p *Plan) Recheck(ctx context.Context, client *cluster.Client) error {
	all, err := client.Topics(ctx)
	if err != nil {
		return err
	}
	ready := &Plan{Changes: p.Where((*Change).Ready)}
	live, err := indexTopics(ctx, client, all, namesOf(ready.Changes))
	if err != nil {
		return err
	}
	var drifted []string
	for _, c := range ready.Changes {
		t := live[c.Topic]
		if (t == nil) != (c.Before == nil) || t != nil && !reflect.DeepEqual(stateOf(t), c.Before) {
			drifted = append(drifted, glyph.Quote(c.Topic)+" "+cmp.Or(c.drift(t), "has been changed by something else"))
		} else if t != nil {
			for i, s := range c.Settings {
				c.Settings[i].From = lookUp(t.Effective, s.Key)
			}
		}
	}
	if len(drifted) > 0 {
		return driftError(drifted)
	}
	return ready.vet(ctx, client, live)
}

func driftError(drifted []string) error {
	return refusal("the cluster has changed since the plan was made", drifted, "Nothing was changed. Plan again.")
}

func namesOf(changes []*Change) map[string]bool {
	names := make(map[string]bool, len(changes))
	for _, c := range changes {
		names[c.Topic] = true
	}
	return names
}

func (s *Saved) matchDeletions(named []string, live topics) error {
	var planned, unnamed []string
	for _, c := range filter(s.Changes, func(c *Change) bool { return c.Action == Delete }) {
		if err := deletable(c.Topic, live[c.Topic]); err != nil {
			return err
		}
		planned = append(planned, c.Topic)
		if !slices.Contains(named, c.Topic) {
			unnamed = append(unnamed, glyph.Quote(c.Topic))
		}
	}
	if len(unnamed) > 0 {
		return refusal("the plan deletes topics that the command line does not name", unnamed, "Give --delete NAME for each.")
	}
	for _, name := range named {
		if live[name] != nil && !slices.Contains(planned, name) {
			return fmt.Errorf("the plan does not delete %s: plan again with --delete", glyph.Quote(name))
		}
	}
	return nil
}

// drift says how a topic, nil if absent, has changed other than by the change itself.
func (c *Change) drift(t *cluster.Topic) string {
	switch {
	case t == nil && c.Action == Update:
		return "is gone"
	case t == nil:
	case c.Action == Create:
		if !c.holds(t) {
			return "has been created, and not as planned"
		}
	case stateOf(t).ID != c.Before.ID:
		return "has been deleted and created again"
	case t.Partitions != c.Before.Partitions && t.Partitions != c.Partitions:
		return fmt.Sprintf("has gone from %d to %d partitions", c.Before.Partitions, t.Partitions)
	case t.Replicas != c.Before.Replicas && t.Replicas != c.Replicas:
		return fmt.Sprintf("has gone from %d to %d replicas", c.Before.Replicas, t.Replicas)
	case !sameSettings(t.Overrides, c.Before.Overrides) && !sameSettings(t.Overrides, c.overridesAfter()):
		return "has other settings"
	}
	return ""
}

// rest returns what is still to do, or nil. Of the saved change it keeps only the aim.
func (c *Change) rest(t *cluster.Topic) *Change {
	if c.holds(t) {
		return nil
	}
	rest := &Change{Topic: c.Topic, Action: c.Action, Path: c.Path, Owner: c.Owner, Partitions: c.Partitions, Replicas: c.Replicas}
	if t == nil || !c.settingsHold(t) {
		for _, s := range c.Settings {
			setting := Setting{Key: s.Key, To: s.To}
			if t != nil {
				setting.From = lookUp(t.Effective, s.Key)
			}
			rest.Settings = append(rest.Settings, setting)
		}
	}
	switch c.Action {
	case Update:
		return rest.asUpdateOf(t)
	case Delete:
		rest.Before = stateOf(t)
	}
	return rest
}
