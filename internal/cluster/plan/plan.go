// Package plan works out how a cluster differs from the topics that files
// declare, and makes the changes.
//
// [Declared] gathers what is wanted, and [Make] compares it with the cluster.
// [Saved.Resume] reaches a plan from a saved one. Both end in the same guards
// and the broker's own validation, so nothing that a saved plan says about its
// safety is believed. [Plan.Apply] sends only what passed them.
package plan

import (
	"encoding/base64"
	"maps"
	"slices"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

// Plan is what it takes to bring a cluster in line with its declarations.
type Plan struct {
	// Changes are sorted by topic, with deletions last.
	Changes []*Change
	// Undeclared are the overrides that are left alone.
	Undeclared []Override
	// Unchanged counts the topics that are already as they should be.
	Unchanged int
	// Unpruned counts the topics that keep their overrides only as they are merely listed.
	Unpruned int
	// Absent are the topics to delete that the cluster does not list.
	Absent []string
}

// Override is a setting that a topic has and its declaration does not.
type Override struct {
	Topic string `json:"topic"`
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Action is what a change does to its topic.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// Change is all that is to happen to one topic.
type Change struct {
	Topic  string `json:"topic"`
	Action Action `json:"action"`
	// Path is the file that declares the topic.
	Path string `json:"path,omitempty"`
	// Owner is the tool that manages the topic, if one does.
	Owner string `json:"owner,omitempty"`
	// Before is the topic as it was found, and nil for a creation.
	Before *State `json:"before,omitempty"`
	// Partitions and Replicas are 0 for the broker's default, or for no change.
	Partitions int       `json:"partitions,omitempty"`
	Replicas   int       `json:"replicas,omitempty"`
	Settings   []Setting `json:"settings"`
	Risks      []Risk    `json:"risks"`
	// Problem says why the change is not made.
	Problem string `json:"problem,omitempty"`
	// Outcome is empty until the plan is applied.
	Outcome Outcome `json:"outcome,omitempty"`

	// defaultPartitions is what the broker said that it would choose.
	defaultPartitions int
}

// Setting is a change to one of a topic's settings.
type Setting struct {
	Key string `json:"key"`
	// From is the value in force, whether the topic's own or inherited.
	From *string `json:"from"`
	// To is nil when the override is removed. The topic then has Default, if
	// that is known.
	To      *string `json:"to"`
	Default *string `json:"default,omitempty"`
}

// State is as much of a topic as a plan depends on.
type State struct {
	// ID is as Kafka's tools print it, and empty on a broker too old to have one.
	ID         string            `json:"id"`
	Partitions int               `json:"partitions"`
	Replicas   int               `json:"replicas"`
	Overrides  map[string]string `json:"overrides"`
}

func stateOf(t *cluster.Topic) *State {
	state := &State{Partitions: t.Partitions, Replicas: t.Replicas, Overrides: map[string]string{}}
	maps.Copy(state.Overrides, t.Overrides)
	if t.ID != [16]byte{} {
		state.ID = base64.RawURLEncoding.EncodeToString(t.ID[:])
	}
	return state
}

// overridesAfter returns the overrides that the change leaves its topic with.
func (c *Change) overridesAfter() map[string]string {
	after := map[string]string{}
	if c.Before != nil {
		maps.Copy(after, c.Before.Overrides)
	}
	for _, setting := range c.Settings {
		if setting.To == nil {
			delete(after, setting.Key)
		} else {
			after[setting.Key] = *setting.To
		}
	}
	return after
}

// settingsHold reports whether a topic has the change's settings.
func (c *Change) settingsHold(t *cluster.Topic) bool {
	return !slices.ContainsFunc(c.Settings, func(s Setting) bool {
		value, has := t.Overrides[s.Key]
		return has != (s.To != nil) || has && !topicconfig.Equal(s.Key, value, *s.To)
	})
}

// isSameTopic reports whether a topic, nil if absent, is the one that the plan found.
func (c *Change) isSameTopic(t *cluster.Topic) bool { return t != nil && stateOf(t).ID == c.Before.ID }

// settingsAreAsFound reports whether the values from which the risks were worked out are still in force.
func (c *Change) settingsAreAsFound(t *cluster.Topic) bool {
	return sameSettings(t.Overrides, c.Before.Overrides) && !slices.ContainsFunc(c.Settings, func(s Setting) bool {
		return s.From != nil && !topicconfig.Equal(s.Key, t.Effective[s.Key], *s.From)
	})
}

// holds reports whether a topic, nil if absent, is as the change leaves it.
func (c *Change) holds(t *cluster.Topic) bool {
	if c.Action == Delete {
		return !c.isSameTopic(t)
	}
	return t != nil && c.settingsHold(t) &&
		(c.Partitions == 0 || c.Partitions == t.Partitions) && (c.Replicas == 0 || c.Replicas == t.Replicas)
}

func sameSettings(a, b map[string]string) bool {
	for key, value := range a {
		if other, has := b[key]; !has || !topicconfig.Equal(key, value, other) {
			return false
		}
	}
	return len(a) == len(b)
}

func lookUp(settings map[string]string, key string) *string {
	if value, has := settings[key]; has {
		return &value
	}
	return nil
}

// Where returns the changes that pass a test.
func (p *Plan) Where(test func(*Change) bool) []*Change { return filter(p.Changes, test) }

func filter(changes []*Change, keep func(*Change) bool) []*Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return !keep(c) })
}

// Ready reports whether nothing has stood in the change's way, and it is still to be made.
func (c *Change) Ready() bool { return c.Problem == "" && c.Outcome == "" }
